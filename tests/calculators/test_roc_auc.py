import pytest
from pytest import approx

from tests.support import EXAMPLE, compute, made_up_cases, problem


def notices(**inputs):
    return [notice.code for notice in compute(**inputs).notices]


def test_the_example_as_the_article_tells_it():
    result = compute(**EXAMPLE)
    assert (result.pairs.concordant, result.pairs.total) == (24, 25)
    assert (result.auc.value, result.gini.value) == approx((0.96, 0.92))
    assert (result.auc.method, round(result.auc.low, 3)) == ("newcombe", 0.592)
    assert result.p_value == approx(4 / 252)
    assert [(b.threshold, b.sensitivity, b.specificity) for b in result.best] == [
        (0.6, 1, 0.8),
        (0.75, 0.8, 1),
    ]


@pytest.mark.parametrize(
    ("scores", "direction", "threshold", "source"),
    [
        ("0 0.2 0.3 1", "higher", 0.5, "probability"),
        ("0 0.2 0.3 1.5", "higher", 0.3, "youden"),
        ("4 3 -2 -5", "lower", -2, "youden"),
    ],
)
def test_the_automatic_threshold(scores, direction, threshold, source):
    at = compute(labels="0 0 1 1", scores=scores, direction=direction).at_threshold
    assert (at.threshold, at.source) == (threshold, source)


def test_a_threshold_of_zero_is_a_threshold():
    assert compute(labels="0 1 1", scores="-1 0 5", threshold=0).at_threshold.source == "given"


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        (EXAMPLE, []),
        (EXAMPLE | {"threshold": "0.75"}, ["chosen_on_same_data"]),
        (EXAMPLE | {"threshold": "0.95"}, ["threshold_outside_scores"]),
        (EXAMPLE | {"direction": "lower"}, ["auc_below_half"]),
        ({"labels": "0 0 1 1", "scores": "1 2 3 4"}, ["chosen_on_same_data"]),
        ({"labels": "0 0 1 1", "scores": "0 0 0 1"}, ["two_valued_scores"]),
        ({"labels": "0 1", "scores": "7 7"}, ["constant_scores", "chosen_on_same_data"]),
    ],
)
def test_notices(inputs, expected):
    assert notices(**inputs) == expected


def test_each_remedy_removes_its_notice():
    for inputs in (EXAMPLE | {"direction": "lower"}, EXAMPLE | {"threshold": "7"}):
        notice = compute(**inputs).notices[0]
        remedy = notice.answers[0]
        assert notice.code not in notices(**inputs | {remedy.field: remedy.value})


def test_long_lists_are_whole_in_a_result_and_bounded_in_a_reply(client):
    inputs = {"labels": [0, 1] * 1_500, "scores": list(range(3_000))}
    result, reply = compute(**inputs), client.post("/api/v1/roc-auc", json=inputs).json
    assert (len(result.best), len(reply["best"]), reply["best_total"]) == (1_500, 1_000, 1_500)
    assert (len(result.points), len(reply["points"]), reply["points_total"]) == (
        3_001,
        1_000,
        3_001,
    )
    assert [reply["points"][end]["threshold"] for end in (0, -1)] == [None, 0]
    assert [best["threshold"] for best in reply["best"]] == list(range(1, 2_000, 2))


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        ("confidence", 1, "out_of_range"),
        ("confidence", "95", "out_of_range"),
        ("confidence", "high", "not_a_number"),
        ("max_fpr", 0, "out_of_range"),
        ("max_fpr", "1,5", "out_of_range"),
        ("bootstrap", "10.001", "out_of_range"),
        ("bootstrap", "2,5", "not_a_count"),
        ("bootstrap", -1, "not_a_count"),
        ("threshold", "NA", "not_a_number"),
        ("threshold", float("inf"), "not_a_number"),
        ("threshold", True, "wrong_type"),
        ("direction", "up", "not_a_choice"),
        ("scores", 5, "wrong_type"),
        ("treshold", "", "unknown_field"),
    ],
)
def test_bad_options(field, value, code):
    refused = problem(**EXAMPLE | {field: value})
    assert (refused.code, refused.field) == (code, field)


def test_options_as_people_type_them():
    result = compute(**EXAMPLE, confidence="%90", max_fpr="0,2", bootstrap="2.000", threshold=" ")
    assert (result.confidence, result.partial_auc.max_fpr) == (0.9, 0.2)
    assert (result.bootstrap.replicates, result.at_threshold.threshold) == (2_000, 0.5)


def test_too_much_resampling_is_refused_with_what_would_do():
    labels, scores = made_up_cases(25_000)
    refused = problem(labels=labels, scores=scores, bootstrap=10_000)
    assert (refused.code, refused.field, refused.details["most"]) == (
        "too_large",
        "bootstrap",
        8_000,
    )


@pytest.mark.parametrize(("threshold", "highest"), [("2", "0.98766"), ("0.98766", "0.987656789")])
def test_the_range_that_a_threshold_misses_has_no_idle_digits(client, threshold, highest):
    inputs = {
        "labels": "1 0 1 0",
        "scores": "0.987656789 0.5 0.7 0.123456789",
        "threshold": threshold,
    }
    [notice] = client.post("/api/v1/roc-auc", json=inputs).json["notices"]
    assert f"from 0.12346 to {highest}." in notice["message"]
