from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics

from tests.support import compute, made_up_cases, problem

rows = st.lists(st.tuples(st.integers(0, 1), st.integers(2, 9)), max_size=20).map(
    lambda some: [(1, 6), (0, 4), *some]
)
prices = st.fixed_dictionaries(
    {
        cell: st.sampled_from(["0", "1", "0.1", "0.3", "-2", "6"])
        for cell in ("tp", "fp", "fn", "tn")
    }
)


def counted(cases, threshold, direction="higher"):
    def is_flagged(score):
        return threshold is not None and (
            score >= threshold if direction == "higher" else score <= threshold
        )

    kinds = {"tp": (1, True), "fp": (0, True), "fn": (1, False), "tn": (0, False)}
    return {cell: sum((y, is_flagged(s)) == kind for y, s in cases) for cell, kind in kinds.items()}


def merit(rule, c, costs):
    """Exact, and None where the threshold does not qualify."""
    se, sp = Fraction(c["tp"]) / (c["tp"] + c["fn"]), Fraction(c["tn"]) / (c["tn"] + c["fp"])
    cross, called = c["tp"] * c["tn"] - c["fp"] * c["fn"], (c["tp"] + c["fp"]) * (c["tn"] + c["fn"])
    return {
        "cost": -sum(c[cell] * Fraction(costs[cell]) for cell in c),
        "youden": se + sp,
        "f1": Fraction(2 * c["tp"]) / (2 * c["tp"] + c["fp"] + c["fn"]),
        "mcc": Fraction(cross * abs(cross)) / called if called else None,
        "corner": -((1 - se) ** 2 + (1 - sp) ** 2),
        "sensitivity": (sp, se) if se >= Fraction(7, 10) else None,
        "specificity": (se, sp) if sp >= Fraction(7, 10) else None,
    }[rule]


def optima(cases, rule, costs, direction, weight=1):
    merits = {}
    for threshold in [*sorted({s for _, s in cases}, reverse=direction == "lower"), None]:
        c = counted(cases, threshold, direction)
        merits[threshold] = merit(rule, c | {"fp": c["fp"] * weight, "tn": c["tn"] * weight}, costs)
    best = max(value for value in merits.values() if value is not None)
    return [threshold for threshold, value in merits.items() if value == best]


def decide(cases, costs, **options):
    labels, scores = map(list, zip(*cases, strict=True))
    return compute(
        "threshold",
        labels=labels,
        scores=scores,
        **{f"cost_{c}": v for c, v in costs.items()},
        **options,
    )


@pytest.mark.parametrize(
    "rule", ["cost", "youden", "f1", "mcc", "corner", "sensitivity", "specificity"]
)
@given(rows, prices, st.sampled_from(["higher", "lower"]))
def test_every_rule_finds_all_optima_of_trying_everything(rule, cases, costs, direction):
    result = decide(cases, costs, rule=rule, target=0.7, direction=direction, prevalence=0.1)
    assert result.optima == optima(cases, rule, costs, direction)
    counts = counted(cases, result.chosen.threshold, direction)
    assert {cell: getattr(result.chosen, cell) for cell in counts} == counts
    assert result.chosen.cost == approx(float(-merit("cost", counts, costs)), abs=1e-9)
    weight = Fraction(9 * result.cases.positives, result.cases.negatives)
    assert result.at_prevalence.chosen.threshold == optima(cases, rule, costs, direction, weight)[0]


@given(rows, rows, prices)
def test_the_choice_is_made_on_validation_data_alone(cases, validation, costs):
    table = "y,p\n" + "\n".join(f"{y},{s}" for y, s in validation)
    columns = {"validation_label_column": "y", "validation_score_column": "p"}
    result = decide(cases, costs, validation=table, threshold=5, **columns)
    chosen, hindsight = (optima(each, "cost", costs, "higher")[0] for each in (validation, cases))
    cost = {t: float(-merit("cost", counted(cases, t), costs)) for t in (chosen, hindsight, 5)}
    assert (result.chosen.threshold, result.hindsight.threshold) == (chosen, hindsight)
    assert (result.optimism, result.saving) == approx(
        (cost[chosen] - cost[hindsight], cost[5] - cost[chosen]), abs=1e-9
    )
    assert "chosen_on_same_data" not in [notice.code for notice in result.notices]


@pytest.mark.parametrize(
    ("scores", "options", "thresholds", "flagged"),
    [
        ("0.3 0.7", {"step": "0,1"}, [k / 10 for k in range(1, 10)], [2, 2, 2, 1, 1, 1, 1, 0, 0]),
        ("-3 12", {"step": 5}, [-5, 0, 5, 10, 15], [2, 1, 1, 1, 0]),
        ("3 7", {}, [3, 7, None], [2, 1, 0]),
        ("3 7", {"direction": "lower"}, [None, 3, 7], [0, 1, 2]),
    ],
)
def test_the_sweep_ascends_through_exact_candidates(scores, options, thresholds, flagged):
    sweep = compute("threshold", labels="0 1", scores=scores, **options).sweep
    assert ([row.threshold for row in sweep], [row.flagged for row in sweep]) == (
        thresholds,
        flagged,
    )


def test_another_prevalence_matches_weighted_scikit_learn():
    labels, scores = map(np.array, made_up_cases(300, digits=2))
    result = compute(
        "threshold", labels=labels.tolist(), scores=scores.tolist(), prevalence=0.03, cost_fn=9
    )
    weights = np.where(labels, 0.03 / labels.mean(), 0.97 / (1 - labels.mean()))
    other = result.at_prevalence
    assert other.average_precision == approx(
        metrics.average_precision_score(labels, scores, sample_weight=weights)
    )
    flagged = scores >= other.chosen.threshold
    assert other.chosen.precision.value == approx(
        metrics.precision_score(labels, flagged, sample_weight=weights)
    )
    assert other.chosen.cost == approx(weights @ np.where(labels, 9 * ~flagged, flagged))


DATA = {"labels": "0 1 0 1", "scores": "0.1 0.4 0.5 0.9"}


@pytest.mark.parametrize(
    ("options", "code", "field"),
    [
        ({"rule": "sensitivity"}, "empty", "target"),
        ({"step": 1e-9}, "too_large", "step"),
        ({"step": 1}, "too_few", "step"),
        ({"step": 0}, "out_of_range", "step"),
        ({"step": 0.5, "rule": "sensitivity", "target": 1}, "not_reached", "step"),
        ({"cost_fn": "1.200"}, "ambiguous_number", "cost_fn"),
        ({"cost_fn": 1e300}, "out_of_range", "cost_fn"),
        ({"scores": "1.100; 1.400; 1.500; 1.900", "step": 100}, "ambiguous_number", "scores"),
        ({"validation": "1,0.5\n0,x\n0,0.2\n1,0.7"}, "not_a_number", "validation"),
    ],
)
def test_refusals(options, code, field):
    refused = problem("threshold", **DATA | options)
    assert (refused.code, refused.field) == (code, field)


def test_validation_data_follows_the_main_datas_columns_and_positive_class():
    main = {"table": "y,a,b\nbad,1,9\ngood,2,1\ngood,5,3", "score_column": "b", "label_column": "y"}
    validation = "b,y,a\n7,bad,0\n2,good,8\n4,good,9"
    assert compute("threshold", **main, validation=validation, positive="bad").chosen.threshold == 7


def test_a_question_about_validation_data_is_answered_in_its_own_field():
    inputs = DATA | {"validation": "bad,0.7\ngood,0.2\ngood,0.3"}
    answer = problem("threshold", **inputs).answers[0]
    assert (answer.field, answer.value) == ("validation_positive", "bad")
    assert compute("threshold", **inputs, validation_positive="bad").chosen.threshold == 0.7
    swapped = DATA | {"positive": "0", "validation": "yes,0.7\nno,0.2\nno,0.3"}
    assert problem("threshold", **swapped).code == "choose_positive"
