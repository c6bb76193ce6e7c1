import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import norm

from roccalc.stats.auc_intervals import estimate_area, hanley_mcneil, newcombe
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import sweep_scores
from roccalc.stats.verdict import Verdict, judge
from tests.support import compute

sizes = st.integers(1, 5_000)
areas = st.integers(0, 1000).map(lambda thousandths: thousandths / 1000)


@given(areas, sizes, sizes, st.sampled_from([0.5, 0.9, 0.95, 0.9999]))
def test_newcombe_bounds_are_the_edge_of_the_defining_set(auc, p, n, confidence):
    t = np.linspace(0, 1, 20_001)
    variance = t * (1 - t) * (1 + ((p + n) / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t))) / (p * n)
    inside = t[(t - auc) ** 2 <= norm.ppf((1 + confidence) / 2) ** 2 * variance + 1e-18]
    interval = newcombe(auc, p, n, confidence)
    assert [interval.low, interval.high] == approx([inside.min(), inside.max()], abs=6e-5)


@given(areas, sizes, sizes)
def test_hanley_mcneil_matches_the_published_formula(a, p, n):
    q1, q2 = a / (2 - a), 2 * a**2 / (1 + a)
    variance = (a * (1 - a) + (p - 1) * (q1 - a**2) + (n - 1) * (q2 - a**2)) / (p * n)
    interval = hanley_mcneil(a, p, n, 0.95)
    assert interval.se**2 == approx(variance, abs=1e-15)
    assert 0 <= interval.low <= a <= interval.high <= 1


def area_with(positives, negatives, misranked):
    """`misranked` positives score below every negative, and the others above."""
    labels = np.repeat([True, False, True], [misranked, negatives, positives - misranked])
    return estimate_area(sweep_scores(labels, np.arange(len(labels), dtype=float)), 0.95)


@pytest.mark.parametrize(
    ("positives", "negatives", "misranked", "method"),
    [
        (29, 500, 10, "newcombe"),
        (500, 29, 200, "newcombe"),
        (30, 30, 10, "delong"),
        (50, 70, 4, "newcombe"),
        (50, 70, 5, "delong"),
        (50, 70, 45, "delong"),
        (50, 70, 46, "newcombe"),
        (100, 100, 0, "newcombe"),
    ],
)
def test_which_interval_leads(positives, negatives, misranked, method):
    assert area_with(positives, negatives, misranked).preferred.method == method


def test_delong_has_no_bounds_without_variance_or_with_a_single_case():
    constant = estimate_area(sweep_scores(np.arange(99) % 3 == 0, np.full(99, 0.1)), 0.95)
    assert (constant.delong.low, constant.delong.reason) == (None, "zero_variance")
    assert constant.preferred.method == "newcombe"
    assert (area_with(1, 5, 0).delong.se, area_with(1, 5, 0).delong.reason) == (None, "single_case")


def test_verdict_weighs_the_interval():
    assert judge(Estimate(0.9, 0.59, 1)) == Verdict("excellent", "near_chance", "excellent", False)
    assert judge(Estimate(0.49, 0.3, 0.7)) == Verdict("below_chance", "below_chance", "fair", True)


@pytest.mark.parametrize(("auc", "width", "ratio"), [(0.7, 0.15, 1), (0.85, 0.05, 4)])
def test_the_sample_size_for_a_width_is_the_smallest_that_reaches_it(auc, width, ratio):
    positives = compute("sample-size", auc=auc, width=width, ratio=ratio).for_width.positives
    enough, too_few = (hanley_mcneil(auc, p, p * ratio, 0.95) for p in (positives, positives - 1))
    assert enough.high - enough.low <= width < too_few.high - too_few.low
