"""Fits that start from pooled data and sum in blocks, against a plain Newton's method."""

import numpy as np
import pytest
from pytest import approx
from scipy import special

from roccalc.stats import calibration, calibration_line
from roccalc.stats.sweep import sweep_scores


def newton(design, labels, offset=0):
    coefficients = np.zeros(design.shape[1])
    for _ in range(30):
        p = special.expit(design @ coefficients + offset)
        covariance = np.linalg.inv(design.T * (p * (1 - p)) @ design)
        coefficients += covariance @ design.T @ (labels - p)
    value, margin = coefficients[-1], 1.959963984540054 * covariance[-1, -1] ** 0.5
    return value, value - margin, value + margin


@pytest.mark.parametrize("lowest", [-9, -22, -690])
def test_the_calibration_line_of_many_probabilities(lowest):
    random = np.random.default_rng(0)
    logits = np.append(random.normal(-1, 1.5, 70_000), lowest)
    labels = random.random(len(logits)) < special.expit(0.3 + 0.8 * logits)
    outcomes = calibration.logits(sweep_scores(labels, special.expit(logits)))
    ones = np.ones((len(logits), 1))
    slope = calibration_line.fit(outcomes, 0.95, is_slope_free=True).slope
    assert slope.figures == approx(newton(np.c_[ones, logits], labels), abs=1e-7)
    intercept = calibration_line.fit(outcomes, 0.95, is_slope_free=False).intercept
    assert intercept.figures == approx(newton(ones, labels, logits), abs=1e-7)
