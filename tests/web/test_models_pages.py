"""Models and scorecards on the page and in its files: each part where the data call for it."""

import pytest

from roccalc.calculators import BY_ID
from tests.calculators.test_models import MODELS, predictions
from tests.calculators.test_scorecards import COUNTS, NOW, THEN
from tests.support import form_fields, soup, text_of

TABLE = MODELS | {"table": predictions().write_csv()}
ONE = TABLE | {"score_columns": ["a"]}
RATED = COUNTS | {"table": NOW.write_csv(), "grade_column": "grade"}
SCORED = {"table": predictions().select("y", "a").write_csv()}
NOBODY = {"cost_fp": "1000", "cost_tp": "2"}
NEW_PARTS = {"cheapest", "probabilities", "folds", "segments", "gaps", "grades", "stability"}
STUDIES = {
    "markers": ("compare-curves", dict(BY_ID["compare-curves"].example), "best", ""),
    "probabilities": ("compare-curves", TABLE | {"threshold": "0.3"}, "best", "probabilities"),
    "everything": (
        "compare-curves",
        TABLE | {"fold_column": "fold", "group_column": "region", "cost_fn": "9"},
        "lowest-cost",
        "cheapest probabilities folds segments gaps",
    ),
    "groups": (
        "compare-curves",
        ONE | {"group_column": "region"},
        "sensitivity-gap",
        "segments gaps",
    ),
    "nobody flagged": (
        "compare-curves",
        ONE | NOBODY | {"group_column": "region"},
        "sensitivity-gap",
        "cheapest segments gaps",
    ),
    "one group": (
        "compare-curves",
        ONE | {"table": predictions().filter(region="west").write_csv(), "group_column": "region"},
        "best",
        "",
    ),
    "precision": ("threshold", SCORED | {"rule": "precision", "target": "60%"}, "rate", ""),
    "capacity": ("threshold", SCORED | {"rule": "capacity", "capacity": "25"}, "chosen", ""),
    "points": ("gini-lift", dict(BY_ID["gini-lift"].example), "gini", ""),
    "stability": (
        "gini-lift",
        RATED | {"validation": THEN.write_csv()},
        "gini",
        "grades stability",
    ),
    "empty band": (
        "gini-lift",
        RATED | {"table": NOW.head(3).write_csv(), "validation": THEN.write_csv()},
        "gini",
        "grades stability",
    ),
    "back-test": ("calibration", RATED, "underestimated", "grades"),
}


def page(client, calculator, fields, language="en"):
    return soup(client.post(f"/{language}/{calculator}/", data=fields))


def press(client, shown, button):
    pressed = shown.select_one(button)
    fields = form_fields(shown) | {pressed["name"]: pressed["value"]}
    return soup(client.post(pressed["formaction"].partition("#")[0], data=fields))


@pytest.mark.parametrize("name", STUDIES)
def test_a_page_leads_with_one_answer_and_has_the_parts_that_its_data_call_for(client, name):
    calculator, fields, leading, parts = STUDIES[name]
    shown = page(client, calculator, fields, "de")
    assert [card["id"] for card in shown.select("#result .leading")] == [leading]
    assert {card["id"] for card in shown.select("#result .card")} & NEW_PARTS == set(parts.split())
    assert soup(client.post(f"/tr/{calculator}/embed/", data=fields)).select_one("#result .chart")
    for file in ("report.docx", "tables.xlsx"):
        assert client.post(f"/tr/{calculator}/export/{file}", data=fields).status_code == 200


def test_with_costs_the_only_cut_offs_on_show_are_those_that_earn_them(client):
    fields = TABLE | {"cost_fn": "9"}
    reply = client.post("/api/v1/compare-curves", json=fields).json["curves"][0]
    text = text_of(page(client, "compare-curves", fields).select_one("#result"))
    assert f"≥ {reply['cheapest']['threshold']}" in text
    assert "Youden" not in text


def test_groups_are_no_rivals(client):
    assert not page(client, "compare-curves", STUDIES["groups"][1]).select("#result .best")


def test_default_rates_spread_over_the_plot(client):
    chart = page(client, "calibration", RATED).select_one("#chart-reliability")
    assert {"0.01%", "0.1%", "1%", "10%"} <= {label.text for label in chart.select("text")}


@pytest.mark.parametrize(
    ("calculator", "field"), [("calibration", "grade"), ("compare-curves", "fold")]
)
def test_the_picker_suggests_grades_and_folds(client, calculator, field):
    table = NOW if field == "grade" else predictions()
    fields = form_fields(page(client, calculator, {"table": table.write_csv()}))
    assert fields[f"{field}_column"] == [field]
    assert field not in fields.get("score_columns", []) + fields.get("score_column", [])


def test_calibration_suggests_the_probabilities_and_not_the_points(client):
    table = "bad,points,pd\n1,473,0.6\n0,540,0.1\n0,486,0.5\n1,510,0.3"
    shown = page(client, "calibration", {"table": table})
    assert shown.select_one("#score_column [selected]")["value"] == "pd"


def yes_or_no():
    frame = predictions()
    return frame.select(
        y_true=frame["y"], a=(frame["a"] > 0.3).cast(int), b=(frame["b"] < 0.3).cast(int) * 5
    )


def test_model_ranking_offers_the_calculator_for_a_table_of_predictions(client):
    scores = page(
        client, "compare-models", {"table": predictions().select("y", "a", "b").write_csv()}
    )
    assert press(client, scores, "#go-to-compare-curves").select_one("#result #difference")
    classes = page(client, "compare-models", {"table": yes_or_no().write_csv()})
    assert classes.select_one("#question .primary")["id"] == "go-to-compare-tests"


def test_yes_or_no_scores_go_on_to_mcnemars_test_with_their_directions(client):
    frame = yes_or_no()
    fields = MODELS | {"table": frame.write_csv(), "label_column": "y_true", "lower_columns": "b"}
    tests = press(client, page(client, "compare-curves", fields), "#pass-to-compare-tests")
    exported = client.post("/en/compare-tests/export/result.json", data=form_fields(tests)).json
    positives = frame.filter(y_true=1)
    assert [test["tp"] for test in exported["tests"]] == [
        positives["a"].sum(),
        (positives["b"] == 0).sum(),
    ]
