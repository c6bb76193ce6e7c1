"""What a visitor sees of the figures for new cases, and intervals that hold in odd data."""

import csv
import io

import numpy as np
import pytest

from tests.support import made_up_cases, soup, text_of

LISTS = dict(zip(("labels", "scores"), made_up_cases(80), strict=True))
TYPED = {name: "; ".join(map(str, values)) for name, values in LISTS.items()}


@pytest.mark.parametrize("name", ["roc-auc", "threshold", "compare-curves"])
def test_card_paragraph_and_table_have_the_rates_in_new_cases(client, name):
    reply = client.post(f"/api/v1/{name}", json=LISTS).json
    expected = reply.get("curves", [reply])[0]["in_new_cases"]
    page = soup(client.post(f"/en/{name}/", data=TYPED))
    table = {"roc-auc": "summary", "threshold": "measures", "compare-curves": "curves"}[name]
    download = client.post(f"/en/{name}/export/{table}.csv", json=LISTS).text
    cells = [cell for row in csv.reader(io.StringIO(download)) for cell in row]
    for rate in (expected["sensitivity"], expected["specificity"]):
        assert f"{rate:.1%}" in text_of(page.select_one(".card .in-new-cases"))
        assert f"{rate:.1%}" in text_of(page.select_one("#manuscript")).partition("in new")[2]
        assert repr(rate) in cells


def test_only_the_bootstrap_draws_a_band(client):
    plain, resampled = (
        client.post("/en/roc-auc/export/roc.svg", json=LISTS | more).text
        for more in ({}, {"bootstrap": 100})
    )
    assert "Pointwise" not in plain
    assert "Pointwise 95% CI" in resampled


def intervals(reply):
    if isinstance(reply, dict):
        if reply.get("low") is not None and reply.get("value") is not None:
            yield reply
        reply = list(reply.values())
    for each in reply if isinstance(reply, list) else ():
        yield from intervals(each)


def odd_requests(random):
    size, grades = random.choice([2, 3, 5, 12, 150]), random.choice([1, 2, 5, 1000])
    labels = [0, 1, *(random.random(size - 2) < random.random()).astype(int).tolist()]
    shift = random.choice([-5, 0, 5]) * np.array(labels)
    scores = ((random.integers(grades, size=size) / grades + shift + 5) / 11).tolist()
    level = {"confidence": random.choice([0.5, 0.95, 0.999999])}
    lists = {"labels": labels, "scores": scores, "direction": random.choice(["higher", "lower"])}
    yield "roc-auc", lists | level | {"bootstrap": 20}
    yield "gini-lift", lists | level
    yield "calibration", lists | level
    yield "kendall-tau", {"x": labels, "y": scores} | level
    yield "kendall-tau", {"x": scores, "y": scores} | level
    rule = random.choice(["cost", "youden", "f1", "mcc", "corner", "sensitivity", "specificity"])
    options = {"target": random.choice([0.01, 0.5, 1]), "cost_fp": random.choice([-1, 0, 1e12])}
    options |= {"rule": rule, "step": [None, 0.3][random.integers(2)], "prevalence": 1e-6}
    yield "threshold", lists | level | options
    classes = random.integers(2, 5)
    matrix = random.choice([0, 0, 1, 7, 10**12], (classes, classes)).tolist()
    yield "confusion-matrix", {"matrix": matrix, "positive": "1"} | level


@pytest.mark.parametrize("seed", range(25))
def test_every_interval_holds_its_value(client, seed):
    for name, inputs in odd_requests(np.random.default_rng(seed)):
        reply = client.post(f"/api/v1/{name}", json=inputs)
        if reply.status_code != 200:
            assert reply.json["errors"][0]["code"] in ("not_reached", "empty")
            continue
        # A percentile interval need not hold it.
        for each in intervals(reply.json | {"bootstrap": None}):
            assert each["low"] - 1e-12 <= each["value"] <= each["high"] + 1e-12, (name, inputs)
        if expected := reply.json.get("in_new_cases"):
            assert all(0 <= expected[rate] <= 1 for rate in ("sensitivity", "specificity"))
