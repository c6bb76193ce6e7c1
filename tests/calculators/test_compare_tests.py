import numpy as np
import polars as pl
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from roccalc.calculators import BY_ID
from roccalc.stats.paired_proportions import compare
from tests.support import compute, problem

CHOSEN = {"label_column": "y", "prediction_columns": ["quick", "slow"]}


def worded(name, positive, negative):
    return pl.col(name).replace_strict({1: positive, 0: negative})


def test_differences_agree_with_r(study, r_says):
    [pair] = compute("compare-tests", table=study, **CHOSEN).pairs
    for measure, (low, high, p_value) in r_says["tests"].items():
        found = getattr(pair, measure)
        assert found.difference.figures[1:] == pytest.approx((low, high), abs=1e-5)
        assert found.p_value == pytest.approx(p_value)
    assert pair.kappa.value == pytest.approx(cohen_kappa_score(study["quick"], study["slow"]))


@pytest.mark.parametrize(
    ("first", "second", "cases"), [(0, 0, 9), (5, 0, 5), (0, 3, 40), (4, 4, 8)]
)
def test_empty_cells_still_give_an_interval(first, second, cases):
    found = compare(first, second, cases, 0.95)
    value, low, high = found.difference.figures
    assert -1 <= low <= value <= high <= 1
    assert high - low > 0.1
    expected = stats.binomtest(first, first + second).pvalue if first + second else 1
    assert found.p_value == pytest.approx(expected)


def test_holm_runs_over_the_pairs_of_each_measure(study):
    inputs = CHOSEN | {"prediction_columns": ["quick", "slow", "rash"]}
    each = sorted(
        (p.specificity for p in compute("compare-tests", table=study, **inputs).pairs),
        key=lambda d: d.p_value,
    )
    multiplied = np.multiply([d.p_value for d in each], [3, 2, 1])
    assert [d.p_holm for d in each] == pytest.approx(np.maximum.accumulate(multiplied))


@pytest.mark.parametrize(
    ("columns", "answers"),
    [
        ([worded("y", "hasta", "sağlam"), worded("quick", "Pozitif", "negatif")], {}),
        (
            [worded("y", "a", "b"), worded("quick", "A", "b"), worded("slow", "+", "-")],
            {"positive": "a"},
        ),
        ([worded("slow", "2", "1"), worded("quick", "yes", "no")], {"predicted_positive": "2"}),
    ],
)
def test_each_test_may_have_words_of_its_own(study, columns, answers):
    plain = compute("compare-tests", table=study, **CHOSEN)
    found = compute("compare-tests", table=study.with_columns(columns), **CHOSEN, **answers)
    assert (found.tests, found.pairs) == (plain.tests, plain.pairs)


def test_codes_that_are_not_the_truths_are_asked_about(study):
    asked = problem("compare-tests", table=study.with_columns(worded("slow", 2, 1)), **CHOSEN)
    assert (asked.code, asked.column, asked.choices) == (
        "choose_predicted_positive",
        "slow",
        ("1", "2"),
    )


def test_indeterminate_results_are_left_out_of_all_tests_and_counted():
    table = "gold;a;b\n1;1;pos\n1;1;neg\n1;0;unclear\n0;0;neg\n0;1;neg\n0;0;pos"
    sides = {"predicted_positive": "pos", "predicted_negative": "neg"}
    result = compute(
        "compare-tests", table=table, label_column="gold", prediction_columns=["a", "b"], **sides
    )
    assert [(test.tp, test.fn, test.total) for test in result.tests] == [(2, 0, 5), (1, 1, 5)]
    assert ("other_classes", 1) in [(remark.code, remark.count) for remark in result.reading]


def test_counts_stand_for_repeated_rows(study):
    grouped = study.group_by("y", "quick", "slow").len()
    found = compute("compare-tests", table=grouped, **CHOSEN, count_column="len")
    assert found.pairs == compute("compare-tests", table=study, **CHOSEN).pairs


@pytest.mark.parametrize(
    ("columns", "code"), [(["quick"], "one_test"), (["quick", "albumin"], "not_yes_or_no")]
)
def test_other_data_are_sent_to_their_calculator(study, columns, code):
    assert (
        problem("compare-tests", table=study, label_column="y", prediction_columns=columns).code
        == code
    )


def test_the_truth_is_never_taken_by_its_place(study):
    assert (
        problem("compare-tests", table=study.select("quick", "slow", "rash")).code
        == "choose_columns"
    )


def test_the_example_as_the_article_tells_it():
    [pair] = compute("compare-tests", **BY_ID["compare-tests"].example).pairs
    assert (pair.specificity.only_first, pair.specificity.only_second) == (9, 1)
    assert [round(d.p_value, 3) for d in (pair.specificity, pair.accuracy)] == [0.021, 0.21]
