import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from scipy.stats import contingency
from sklearn import metrics

from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate

counts = st.integers(1, 300)


@given(counts, counts, counts, counts)
def test_values_match_scikit_learn(tp, fp, fn, tn):
    measures = Measures.of(Matrix(tp=tp, fp=fp, fn=fn, tn=tn), 0.95)
    oracles = {
        "accuracy": metrics.accuracy_score,
        "balanced_accuracy": metrics.balanced_accuracy_score,
        "f1": metrics.f1_score,
        "kappa": metrics.cohen_kappa_score,
        "mcc": metrics.matthews_corrcoef,
    }
    for name, oracle in oracles.items():
        expected = oracle([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn])
        assert getattr(measures, name).value == approx(expected, abs=1e-12)


@given(counts, counts, counts, counts)
def test_intervals_match_scipy(tp, fp, fn, tn):
    m = Measures.of(Matrix(tp=tp, fp=fp, fn=fn, tn=tn), 0.9)
    shares = [
        (m.sensitivity, tp, fn),
        (m.specificity, tn, fp),
        (m.precision, tp, fp),
        (m.npv, tn, fn),
    ]
    for ours, hits, misses in shares:
        expected = stats.binomtest(hits, hits + misses).proportion_ci(0.9, "wilson")
        assert (ours.value, ours.low, ours.high) == approx((hits / (hits + misses), *expected))
    for ours, theirs in [
        (m.lr_positive, contingency.relative_risk(tp, tp + fn, fp, fp + tn)),
        (m.lr_negative, contingency.relative_risk(fn, tp + fn, tn, fp + tn)),
        (m.diagnostic_odds_ratio, contingency.odds_ratio([[tp, fp], [fn, tn]], kind="sample")),
    ]:
        assert (ours.low, ours.high) == approx(tuple(theirs.confidence_interval(0.9)))


@pytest.mark.parametrize(
    ("cells", "name", "expected"),
    [
        ((0, 0, 6, 9), "precision", Estimate(None, reason="none_flagged")),
        ((0, 0, 6, 9), "mcc", Estimate(None, reason="none_flagged")),
        ((0, 0, 6, 9), "f1", Estimate(0.0, 0.0, approx(0.5615, abs=1e-4), "wilson")),
        ((0, 0, 6, 9), "lr_positive", Estimate(None, reason="none_flagged")),
        ((6, 9, 0, 0), "npv", Estimate(None, reason="all_flagged")),
        ((0, 3, 0, 9), "sensitivity", Estimate(None, reason="no_positives")),
    ],
)
def test_an_empty_cell_is_never_papered_over(cells, name, expected):
    matrix = Matrix(**dict(zip(("tp", "fp", "fn", "tn"), cells, strict=True)))
    assert getattr(Measures.of(matrix, 0.95), name) == expected


@given(st.lists(st.sampled_from([0, 0, 1, 7, 10**15]), min_size=4, max_size=4).filter(any))
def test_every_measure_is_finite_or_has_a_reason(cells):
    matrix = Matrix(**dict(zip(("tp", "fp", "fn", "tn"), cells, strict=True)))
    for estimate in vars(Measures.of(matrix, 0.95)).values():
        if isinstance(estimate, Estimate):
            assert estimate.reason if estimate.value is None else math.isfinite(estimate.value)
