"""confusion-matrix, mcc, compare-models, odds-ratio and kendall-tau."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn import metrics

from roccalc.calculators import BY_ID
from tests.support import compute, problem

COUNTS = {"tp": 45, "fp": 5, "fn": 10, "tn": 50}


@pytest.mark.parametrize("name", ["confusion-matrix", "mcc"])
@pytest.mark.parametrize(
    ("change", "code", "field"),
    [
        ({"fp": -1}, "not_a_count", "fp"),
        ({"fn": "2,5"}, "not_a_count", "fn"),
        ({"fn": 1.2}, "not_a_count", "fn"),
        ({"tp": "many"}, "not_a_count", "tp"),
        ({"tn": ""}, "empty", "tn"),
        ({"tn": 10**13}, "too_large", "tn"),
        (dict.fromkeys(COUNTS, 0), "empty", "tp"),
    ],
)
def test_bad_counts(name, change, code, field):
    refused = problem(name, **COUNTS | change)
    assert (refused.code, refused.field) == (code, field)


def test_counts_with_thousands_marks():
    result = compute("mcc", tp="1.000", fp="1,200", fn="3 400 000", tn="12.0")
    assert (result.tp, result.fp, result.fn, result.tn) == (1_000, 1_200, 3_400_000, 12)


def test_mcc_worked_example_and_billions():
    result = compute("mcc", **COUNTS)
    assert (result.numerator, round(result.denominator, 2), round(result.mcc.value, 3)) == (
        2200,
        3012.47,
        0.73,
    )
    assert result.swapped_f1.value == approx(100 / 115)
    assert compute("mcc", **{cell: n * 10**10 for cell, n in COUNTS.items()}).mcc.value == approx(
        result.mcc.value
    )
    assert compute("mcc", tp=0, fp=0, fn=3, tn=9).mcc.reason == "none_flagged"


def test_exact_intervals_and_f_beta():
    result = compute("confusion-matrix", **COUNTS, interval="clopper_pearson", beta="0,5")
    assert (result.sensitivity.low, result.sensitivity.high) == approx(
        tuple(stats.binomtest(45, 55).proportion_ci())
    )
    expected = metrics.fbeta_score(
        [1, 0, 1, 0], [1, 1, 0, 0], beta=0.5, sample_weight=list(COUNTS.values())
    )
    assert result.f_beta.value == approx(expected)


def test_predictive_values_at_another_prevalence():
    own = compute("confusion-matrix", tp=80, fn=20, fp=10, tn=90, prevalence="%2").at_prevalence
    assert (own.precision.value, own.npv.value) == approx((16 / (16 + 98), 882 / (882 + 4)))
    assert own.precision.low < own.precision.value < own.precision.high
    assert own.npv.low < own.npv.value < own.npv.high
    assert vars(own.people) == {"tp": 16, "fp": 98, "fn": 4, "tn": 882}
    assert (
        compute("confusion-matrix", **COUNTS, prevalence=0.0001).at_prevalence.people.total
        == 100_000
    )


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcd")), max_size=40))
def test_many_classes_match_scikit_learn(pairs):
    true, called = map(list, zip(*pairs, *zip("dcba", "dcab", strict=True), strict=True))
    result = compute("confusion-matrix", labels=true, predictions=called)
    assert (result.classes, result.matrix) == (
        list("abcd"),
        metrics.confusion_matrix(true, called).tolist(),
    )
    assert result.mcc.value == approx(metrics.matthews_corrcoef(true, called), abs=1e-12)
    assert result.kappa.value == approx(metrics.cohen_kappa_score(true, called), abs=1e-12)
    for kind in ("macro", "weighted"):
        ours = [
            getattr(result, f"{kind}_{name}").value for name in ("precision", "sensitivity", "f1")
        ]
        assert ours == approx(
            metrics.precision_recall_fscore_support(true, called, average=kind)[:3]
        )


def test_a_class_that_is_never_predicted_leaves_mean_precision_undefined():
    result = compute("confusion-matrix", labels="cat dog bird", predictions="cat dog dog")
    assert (result.macro_precision.reason, result.accuracy.value) == (
        "undefined_class",
        approx(2 / 3),
    )


@pytest.mark.parametrize(
    "inputs",
    [
        {
            "labels": "Gerçek\nvar\nvar\nyok\nvar\n\n",
            "predictions": "Tahmin\nVAR\nyok\nyok\nvar\nvar",
        },
        {"table": "predicted,actual\n1,1\n0,1\n0,0\n1,1"},
        {"labels": "y\ty_pred\nyes\tyes\nyes\tno\nno\tno\nyes\tyes"},
        {"table": "y;pred;n\n1;1;2\n1;0;1\n0;0;1\n0;1;0", "count_column": "n"},
    ],
)
def test_labels_and_predictions_win_over_the_counts(inputs):
    result = compute("confusion-matrix", **COUNTS, **inputs)
    assert (result.tp, result.fn, result.fp, result.tn) == (2, 1, 0, 1)


def test_numeric_classes_sort_by_size():
    assert compute("confusion-matrix", labels="10 9 2", predictions="2 9 10").classes == [
        "2",
        "9",
        "10",
    ]


@pytest.mark.parametrize(
    ("inputs", "code"),
    [
        ({"labels": "1 0 1", "predictions": "1 0"}, "length_mismatch"),
        ({"labels": "1 0 1"}, "empty"),
        ({"labels": "a b c", "predictions": "1 0 1"}, "no_common_class"),
        ({"labels": "1 0 1", "predictions": "0.9 0.2 0.7"}, "no_common_class"),
        ({"labels": "a b b", "predictions": "a a b"}, "choose_positive"),
        ({"table": "one,two\n1,1\n0,1\n0,0"}, "choose_columns"),
        ({"labels": list(range(51)), "predictions": list(range(51))}, "too_large"),
        ({"tp": 0, "fn": 0, "fp": 1, "tn": 1, "prevalence": 0.1}, "needs_both_classes"),
    ],
)
def test_confusion_matrix_refusals(inputs, code):
    assert problem("confusion-matrix", **inputs).code == code


def test_the_models_of_the_example():
    result = compute("compare-models", **BY_ID["compare-models"].example)
    assert (result.distinct_leaders, result.swaps["accuracy"]["f1"], result.model_pairs) == (
        3,
        7,
        10,
    )
    for key in result.swaps:
        values = [getattr(model, key).value for model in result.models]
        assert [model.ranks[key] for model in result.models] == stats.rankdata(
            -np.array(values), "min"
        ).tolist()
    by_name = {model.name: model for model in result.models}
    assert len(result.swapped) == 7
    for first, second in ((by_name[a], by_name[b]) for a, b in result.swapped):
        assert first.accuracy.value > second.accuracy.value
        assert first.f1.value < second.f1.value


@pytest.mark.parametrize(
    "heading",
    ["TN;FN;Modell;FP;TP", "RN;FN;Modell;FP;RP", "Doğru negatif;Yanlış negatif;Model;YP;DP"],
)
def test_model_columns_are_found_by_heading(heading):
    result = compute("compare-models", table=f"{heading}\n9;2;a b;1;8\n27;6;c;3;24\n10;10;none;0;0")
    assert (result.models[0].tp, result.models[0].tn, result.leaders["mcc"]) == (8, 9, ["a b", "c"])
    assert [model.ranks["precision"] for model in result.models] == [1, 1, None]
    assert [notice.code for notice in result.notices] == ["different_totals"]


@pytest.mark.parametrize(
    ("rows", "code", "row"),
    [
        ("a,1,2,3,4\nb,1,,3,4", "not_a_count", 3),
        ("a,1,2,3,4\nb,1,2.5,3,4", "not_a_count", 3),
        ("a,1,2,3,4\nb,0,0,0,0", "empty", 3),
        ("a,1,2,3,4\na,4,3,2,1", "name_needed", 3),
        ("a,1,2,3,4", "too_few", None),
        ("\n".join(f"m{i},1,2,3,4" for i in range(51)), "too_large", None),
    ],
)
def test_bad_models(rows, code, row):
    refused = problem("compare-models", table=f"model,tp,fp,fn,tn\n{rows}")
    assert (refused.code, refused.row) == (code, row)


def test_models_without_headings_are_never_guessed():
    assert problem("compare-models", table="a,1,2,3,4\nb,4,3,2,1").code == "choose_columns"


def two_groups(a, b, c, d, **options):
    counts = {
        "exposed_events": a,
        "exposed_non_events": b,
        "control_events": c,
        "control_non_events": d,
    }
    return compute("odds-ratio", **counts, **options)


@given(st.lists(st.integers(0, 12) | st.integers(0, 3_000), min_size=4, max_size=4))
def test_fishers_test_matches_scipy(cells):
    a, b, c, d = cells[0], cells[1] + 1, cells[2] + 1, cells[3]
    expected = stats.fisher_exact([[a, b], [c, d]]).pvalue
    assert two_groups(a, b, c, d).fisher_p == approx(expected, rel=1e-8, abs=1e-280)


def test_fishers_test_with_billions_tends_to_its_limits():
    assert two_groups(3, 10**10, 9, 10**10).fisher_p == approx(stats.binomtest(3, 12).pvalue)
    table = [[10**9, 10**9 + 90_000], [10**9, 10**9]]
    expected = stats.chi2_contingency(np.array(table, dtype=float)).pvalue
    assert two_groups(*table[0], *table[1]).fisher_p == approx(expected, rel=1e-3)


def test_risk_difference_and_number_needed():
    result = two_groups(10, 40, 30, 20)
    exposed, control = (stats.binomtest(k, 50).proportion_ci(method="wilson") for k in (10, 30))
    low = -0.4 - np.hypot(0.2 - exposed.low, control.high - 0.6)
    high = -0.4 + np.hypot(exposed.high - 0.2, 0.6 - control.low)
    assert result.risk_difference.figures == approx((-0.4, low, high))
    assert result.number_needed.figures == approx((2.5, -1 / low, -1 / high))
    assert (result.odds_ratio.value, result.relative_risk.value) == approx((1 / 6, 1 / 3))
    assert (
        result.number_needed.kind,
        two_groups(10, 40, 30, 20, event="good").number_needed.kind,
    ) == ("treat", "harm")


def test_two_groups_without_an_effect_or_without_events():
    assert two_groups(5, 5, 4, 6).number_needed.reason == "includes_no_effect"
    assert two_groups(5, 5, 10, 10).number_needed.reason == "infinite"
    assert two_groups(0, 5, 0, 5).relative_risk.reason == "no_events"
    empty = BY_ID["odds-ratio"].example | {"control_events": 0, "control_non_events": 0}
    assert problem("odds-ratio", **empty).field == "control_events"


@given(st.lists(st.tuples(*[st.integers(0, 4) | st.floats(-9, 9)] * 2), max_size=45))
def test_kendall_matches_pair_counting(points):
    points = [(-10, 10), (10, 11), *points]
    x, y = map(list, zip(*points, strict=True))
    signs = [(np.sign(a - c), np.sign(b - d)) for (a, b), (c, d) in combinations(points, 2)]
    result = compute("kendall-tau", x=x, y=y)
    assert (result.concordant, result.discordant, result.tied_x, result.tied_both) == (
        sum(u * v > 0 for u, v in signs),
        sum(u * v < 0 for u, v in signs),
        sum(u == 0 != v for u, v in signs),
        sum(u == 0 == v for u, v in signs),
    )
    assert result.tau_b.value == approx(stats.kendalltau(x, y).statistic)
    assert result.somers_d.value == approx(
        sum(u * v for u, v in signs) / sum(u != 0 for u, _ in signs)
    )
    method = {"exact": "exact", "normal": "asymptotic"}[result.p_method]
    assert result.p_value == approx(stats.kendalltau(x, y, method=method).pvalue)


@pytest.mark.parametrize(
    "inputs",
    [
        {"x": "Boy\n1,5\n2\n\n3\n4", "y": "Kilo\n1\n3\n9\n2\n4"},
        {"x": "1.5 2\n3 4", "y": "1 3\n2 4"},
        {"x": "1,5\t1\n2\t3\n3\t2\n4\t4"},
        {"table": "id;a;b\n1;1,5;1\n2;2;3\n3;3;2\n4;4;4", "x_column": "a", "y_column": "b"},
    ],
)
def test_kendall_from_lists_or_a_table(inputs):
    assert compute("kendall-tau", **inputs).tau_b.value == approx(4 / 6)


@pytest.mark.parametrize(
    ("x", "y", "code"),
    [
        ("1 2 3", "1 2", "length_mismatch"),
        ("1 NA", "1 2", "too_few"),
        ("1.200; 950", "1 2", "ambiguous_number"),
    ],
)
def test_kendall_refusals(x, y, code):
    assert problem("kendall-tau", x=x, y=y).code == code
