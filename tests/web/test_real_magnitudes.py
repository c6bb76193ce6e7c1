"""Rare events and long headings on the page."""

import json

import numpy as np
import pytest

from roccalc.calculators import BY_ID, phrases
from roccalc.report.description import Report
from roccalc.report.languages import LANGUAGES
from tests.support import compute, form_fields, text_of
from tests.web.test_models_pages import page

# One case in 500 is positive, and the highest scores are those of negative cases.
RARE = {"labels": " ".join(["0"] * 10 + ["1"] * 2 + ["0"] * 988)}
RISKS = np.linspace(0.004, 0.0001, 1_000).round(7)


@pytest.mark.parametrize(("direction", "sign"), [("higher", 1), ("lower", -1)])
def test_with_nobody_flagged_the_readout_starts_at_the_strictest_threshold(client, direction, sign):
    scores = " ".join(f"{sign * risk:.7f}" for risk in RISKS)
    shown = page(client, "threshold", RARE | {"scores": scores, "direction": direction})
    assert "raise the cost" in text_of(shown.select_one("#no-threshold"))
    readout = json.loads(shown.select_one("[data-readout]")["data-readout"])
    assert readout["texts"]["flagged"][readout["start"]] == "1"


def test_treating_all_stops_paying_at_the_prevalence():
    result = compute("calibration", **RARE, scores=RISKS.tolist())
    report = Report(BY_ID["calibration"].description, result, phrases(LANGUAGES["en"]))
    chart = report.chart("decision")
    [line] = [line for line in chart.lines if line.label == "Treat all"]
    drawn = np.maximum(line.y, chart.y.low)
    assert np.interp(0, drawn[::-1], line.x[::-1]) == pytest.approx(2 / 1_000, rel=0.01)


def test_a_long_name_gives_way_to_its_figures(client):
    name = "model_probability_with_a_long_name_v2"
    table = f"y,{name},b\n1,9,1\n1,4,3\n0,5,7\n0,2,2"
    shown = page(client, "markers", {"table": table, "score_columns": [name, "b"]})
    halo = shown.select_one("#chart-forest .halo")
    assert float(halo["x"]) + float(halo["width"]) <= 402
    assert "_v2: 0.750 (" in halo.find_next("text").text


def test_folds_are_not_ticked_as_a_marker(client):
    rows = (f"{k % 2},{k % 7 / 10},{k % 5 / 10},{k % 4},ward {k % 3}" for k in range(40))
    shown = page(client, "markers", {"table": "\n".join(["y_true,a,b,fold,site", *rows])})
    assert form_fields(shown)["score_columns"] == ["a", "b"]
