"""Score intervals at a zero cell, against the likeliest table under the bound, found by search."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from roccalc.stats.ratios import odds_ratio, risk_ratio
from tests.support import compute, soup, text_of

NO_EVENT_IN_THE_SECOND = [((8, 2), (0, 9)), ((1, 30), (0, 4)), ((3, 0), (0, 50)), ((20, 0), (0, 5))]


def pearson(groups, risks_of, highest):
    events, sizes = np.array([(a, a + b) for a, b in groups]).T
    best = optimize.minimize_scalar(
        lambda risk: -stats.binom.logpmf(events, sizes, risks_of(risk)).sum(),
        bounds=(0, highest),
        options={"xatol": 1e-12},
    )
    risks = np.array(risks_of(best.x))
    return ((events - sizes * risks) ** 2 / (sizes * risks * (1 - risks))).sum()


@pytest.mark.parametrize("groups", NO_EVENT_IN_THE_SECOND)
@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_koopmans_bound(groups, confidence):
    ratio = risk_ratio(*groups, confidence)
    assert (ratio.value, ratio.high, ratio.reason) == (None, None, "infinite")
    found = pearson(groups, lambda p: (ratio.low * p, p), min(1, 1 / ratio.low))
    assert found == approx(stats.chi2.ppf(confidence, 1), rel=1e-4)
    assert risk_ratio(*groups[::-1], confidence).figures == (0, 0, approx(1 / ratio.low))


@pytest.mark.parametrize("groups", [*NO_EVENT_IN_THE_SECOND, ((7, 0), (40, 151))])
def test_cornfields_bound(groups):
    low = odds_ratio(*groups, 0.95).low
    found = pearson(groups, lambda p: (low * p / (1 - p + low * p), p), 1)
    assert found == approx(stats.chi2.ppf(0.95, 1), rel=1e-4)
    assert odds_ratio(*groups[::-1], 0.95).figures == (0, 0, approx(1 / low))


@pytest.mark.parametrize("ratio", [risk_ratio, odds_ratio])
def test_the_bound_holds_at_the_largest_counts(ratio):
    for first in ((10**15, 1), (1, 10**15), (10**15, 0), (1, 0)):
        for rest in (1, 10**15):
            assert 0 < ratio(first, (0, rest), 0.999).low < math.inf


def test_the_page_shows_the_one_bound_and_names_its_method(client):
    counts = {"tp": 8, "fp": 0, "fn": 2, "tn": 10}
    low = compute("confusion-matrix", **counts).lr_positive.low
    text = text_of(soup(client.post("/en/confusion-matrix/", data=counts)))
    assert f"∞ (95% CI {low:.2f}–∞)" in text
    assert "Score method (LR+); Log method (LR−)" in text
