import numpy as np
import pytest
from scipy import special

from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.curve_tests import paired_tests
from roccalc.stats.sweep import sweep_scores
from tests.support import compute, problem

ACCURACY = {"goal": "accuracy", "prevalence": "20%", "width": 0.1}


def test_buderers_total_is_the_larger_of_the_two():
    """By hand: 1.96² × 0.9 × 0.1 / 0.05² = 138.3, and 1.96² × 0.85 × 0.15 / 0.05² = 195.9."""
    both = compute("sample-size", **ACCURACY, sensitivity=0.9, specificity=0.85)
    assert [(aim.cases, aim.total) for aim in both.aims.values()] == [(139, 692), (196, 245)]
    assert (both.total, both.positives, both.negatives) == (692, 138, 554)
    assert compute("sample-size", **ACCURACY, specificity=0.85).total == 245


@pytest.mark.parametrize(
    ("first", "second", "correlation", "ratio"), [(0.7, 0.8, 0.5, 1), (0.9, 0.8, 0, 3)]
)
def test_the_planned_comparison_has_its_power_in_simulation(first, second, correlation, ratio):
    inputs = {"auc": first, "second_auc": second, "correlation": correlation, "ratio": ratio}
    plan = compute("sample-size", goal="comparison", **inputs)
    random, labels = np.random.default_rng(0), np.arange(plan.total) < plan.positives
    shifts = np.sqrt(2) * special.ndtri([first, second])

    def rejects():
        spread = [[1, correlation], [correlation, 1]]
        scores = list(
            random.multivariate_normal([0, 0], spread, plan.total).T + np.outer(shifts, labels)
        )
        sweeps = [sweep_scores(labels, each) for each in scores]
        areas = [estimate_area(sweep, 0.95) for sweep in sweeps]
        [test], _ = paired_tests(labels, scores, None, sweeps, areas, 0.95)
        return test.p_value < 0.05

    assert np.mean([rejects() for _ in range(800)]) == pytest.approx(0.8, abs=0.04)


def test_fields_of_another_goal_play_no_part():
    assert compute("sample-size", auc=0.7, sensitivity="junk").total == 62
    assert compute("sample-size", **ACCURACY, specificity=0.85, auc=7, power="x").total == 245


@pytest.mark.parametrize(
    ("inputs", "code", "field"),
    [
        ({}, "empty", "auc"),
        (ACCURACY, "empty", "sensitivity"),
        ({"goal": "comparison", "auc": 0.8, "second_auc": 0.7}, "empty", "correlation"),
        (
            {"goal": "comparison", "auc": 0.8, "second_auc": 0.8, "correlation": 0},
            "same_aucs",
            "second_auc",
        ),
    ],
)
def test_what_a_goal_lacks_is_named(inputs, code, field):
    refused = problem("sample-size", **inputs)
    assert (refused.code, refused.field) == (code, field)
