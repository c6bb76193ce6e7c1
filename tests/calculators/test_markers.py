import numpy as np
import polars as pl
import pytest

import roccalc
from roccalc.calculators import BY_ID
from tests.support import compute, form_fields, problem, soup, text_of

CHOSEN = {"label_column": "y", "score_columns": ["crp", "albumin", "age"]}


def test_each_marker_on_its_own_rows_agrees_with_r(study, r_says):
    result = compute(
        "markers",
        table=study,
        **CHOSEN,
        lower_columns=["albumin"],
        reference_column="crp",
        auc_interval="delong",
    )
    for marker in result.markers:
        expected = r_says["markers"][marker.name]
        assert (marker.cases.total, marker.cases.dropped) == (expected["n"], 150 - expected["n"])
        assert marker.auc.figures == pytest.approx(expected["auc"])
        assert marker.p_value == pytest.approx(expected["p_value"])
        for side in ("positives", "negatives"):
            s = getattr(marker.summary, side)
            assert [s.q1, s.median, s.q3, s.mean, s.sd] == pytest.approx(expected[side])
        against = marker.against_reference and marker.against_reference.p_value
        assert against == pytest.approx(expected["against_crp"])


def test_a_marker_has_the_figures_of_the_roc_page(study):
    [_, _, age] = compute("markers", table=study, **CHOSEN).markers
    alone = compute(table=study, label_column="y", score_column="age")
    assert (age.auc, age.in_new_cases) == (alone.auc, alone.in_new_cases)
    assert age.at_threshold.threshold == alone.at_threshold.threshold


@pytest.mark.parametrize("given", [["", None, "56,5"], ["AGE=56.5"], [None, None, 56.5]])
def test_a_cut_off_goes_by_place_or_by_name(study, given):
    crp, _, age = compute("markers", table=study, **CHOSEN, thresholds=given).markers
    flagged = study.filter(pl.col("age") >= 56.5)["y"]
    assert (age.at_threshold.tp, age.at_threshold.flagged) == (flagged.sum(), len(flagged))
    assert (age.threshold_source, age.in_new_cases) == ("given", None)
    assert crp.threshold_source == "youden"


@pytest.mark.parametrize(
    ("inputs", "key"),
    [
        ({"thresholds": [1, 2, 3, 4]}, "length_mismatch.columns"),
        ({"thresholds": ["age=old"]}, "not_a_number.single"),
        ({"thresholds": ["site=1"]}, "not_in_use"),
        ({"thresholds": [[1]]}, "wrong_type"),
        ({"reference_column": "site"}, "not_in_use"),
    ],
)
def test_options_that_fit_no_marker_are_refused(study, inputs, key):
    assert problem("markers", table=study, **CHOSEN, **inputs).key == key


def test_counts_stand_for_repeated_rows():
    random = np.random.default_rng(1)
    rows = pl.DataFrame({"y": [0, 1] * 15, "a": random.integers(9, size=30) / 4 + 0.1})
    counts = random.integers(0, 6, 30)
    grouped = compute("markers", table=rows.with_columns(n=counts), count_column="n")
    [listed] = compute("markers", table=rows[np.repeat(np.arange(30), counts)]).markers
    assert grouped.markers[0].summary == listed.summary


def test_markers_without_a_common_row_are_still_compared_with_the_outcome(client):
    table = "y;a;b\n1;5;\n0;2;\n1;4;\n0;4;\n1;;9\n0;;3\n1;;\n0;;1"
    inputs = {"table": table, "label_column": "y", "reference_column": "a"}
    result = compute("markers", **inputs)
    assert [m.auc.value for m in result.markers] == [0.875, 1]
    assert (result.cases.total, result.cases.dropped) == (7, 1)
    assert result.markers[1].against_reference.difference.reason == "no_shared_cases"
    link = client.post("/api/v1/links", json={"calculator": "markers", "inputs": inputs}).json
    assert "7 cases" in text_of(soup(client.get(link["url"])).select_one("#reading"))


def test_a_marker_that_one_class_lacks_is_named():
    refused = problem("markers", table="y;a;b\n1;5;1\n0;2;\n1;4;3\n0;3;", label_column="y")
    assert (refused.key, refused.details) == ("one_class.marker", {"name": "b", "value": "0"})


def test_limits_and_words_have_quartiles_but_no_mean():
    table = "y;a;b\n1;5;high\n1;7;low\n1;9;high\n0;<1;low\n0;<1;low\n0;4;medium"
    found = roccalc.markers(table, label_column="y", score_columns=["a", "b"])
    a, b = (marker.summary for marker in found.markers)
    assert (a.positives.mean, a.negatives.mean, b.positives.mean) == (7, None, None)
    assert "high (low–high)" in str(found)


def test_a_mark_in_doubt_is_asked_about_as_the_medians_depend_on_it():
    table = "y;a\n1;1.200\n0;1.100\n1;2.300\n0;1.050"
    assert compute(table=table).auc.value == 1
    assert problem("markers", table=table).code == "ambiguous_number"


def test_one_click_reverses_all_markers_that_run_the_other_way(client):
    table = "y;a;b;c\n1;1;9;2\n0;5;1;7\n1;2;8;3\n0;6;2;9"
    page = soup(client.post("/en/markers/", data={"table": table}))
    assert page.select_one("#doubtful")
    click = {"set": page.select_one('[data-code="auc_below_half"] button')["value"]}
    fields = form_fields(soup(client.post("/en/markers/", data=form_fields(page) | click)))
    reply = client.post("/en/markers/export/result.json", data=fields).json
    assert [marker["auc"]["value"] for marker in reply["markers"]] == [1, 1, 1]


def test_a_typed_cut_off_stays_with_its_marker_when_the_columns_change(client, study):
    def step(page, **changes):
        return soup(client.post("/de/markers/", data=form_fields(page) | changes))

    page = soup(client.post("/de/markers/", data={"table": study.write_csv(), **CHOSEN}))
    page = step(
        page, **{"thresholds.age": "56,5", "thresholds.crp": "3"}, set="reference_column=crp"
    )
    page = step(page, score_columns=["albumin", "age"])
    reply = client.post("/de/markers/export/result.json", data=form_fields(page)).json
    assert [m["threshold_source"] for m in reply["markers"]] == ["youden", "given"]
    assert (reply["markers"][1]["at_threshold"]["threshold"], reply["reference_column"]) == (
        56.5,
        None,
    )


def test_a_hundred_markers_are_the_limit():
    columns = {f"m{i}": [1.5, 2.5, 0.5, 3.5] for i in range(101)}
    table = pl.DataFrame({"y": [0, 1, 0, 1], **columns})
    names = list(columns)
    assert (
        len(compute("markers", table=table, label_column="y", score_columns=names[1:]).markers)
        == 100
    )
    assert (
        problem("markers", table=table, label_column="y", score_columns=names).key
        == "too_large.markers"
    )


def test_the_example_as_the_article_tells_it():
    alpha, beta, _ = compute("markers", **BY_ID["markers"].example).markers
    assert (alpha.cases.total, beta.cases.total, alpha.at_threshold.tp) == (22, 20, 9)
    assert round(alpha.in_new_cases.sensitivity, 2) == 0.68


def test_a_mistyped_cut_off_can_be_mended_where_it_is_refused(client):
    page = soup(client.post("/en/markers/", data=BY_ID["markers"].example))
    page = soup(client.post("/en/markers/", data=form_fields(page) | {"thresholds.Beta": "6O"}))
    assert form_fields(page)["thresholds.Beta"] == ["6O"]
    page = soup(client.post("/en/markers/", data=form_fields(page) | {"thresholds.Beta": "60"}))
    assert "≥ 60" in text_of(page.select_one("#accuracy"))


def test_cohorts_that_arrive_from_combine_are_said_to_be_pooled(client, study):
    cohorts = {"table": study.write_csv(), "cohort_column": "quick", "derivation": "1", **CHOSEN}
    fields = form_fields(soup(client.post("/en/combine/", data=cohorts)))
    assert soup(client.post("/en/markers/", data=fields)).select_one("#both-cohorts")
