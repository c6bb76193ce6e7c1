"""Tests of whether several AUCs differ: on the same cases, or in independent groups."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy import special

from roccalc.stats.auc_intervals import Area
from roccalc.stats.estimate import Estimate, Method, Reason, normal_quantile, symmetric_interval
from roccalc.stats.placements import Placements, class_placements
from roccalc.stats.sweep import Flags, Floats, Integers, Sweep

# Directions in which the differences vary less than this, relatively, are rounding noise.
RANK_TOLERANCE = 1e-10


@dataclass(frozen=True)
class PairTest:
    """The first AUC minus the second. Without a p-value, the difference's `reason` says why."""

    difference: Estimate
    p_value: float | None
    se: float | None = None
    statistic: float | None = None


@dataclass(frozen=True)
class OverallTest:
    """Whether all AUCs are equal. The degrees of freedom are the covariance's rank."""

    chi_square: float | None
    degrees_of_freedom: int
    p_value: float | None


Tests = tuple[list[PairTest], OverallTest]


def paired_tests(
    is_positive: Flags,
    scores: Sequence[Floats],
    counts: Integers | None,
    sweeps: Sequence[Sweep],
    areas: Sequence[Area],
    confidence: float,
) -> Tests:
    """DeLong, DeLong and Clarke-Pearson (1988), for each pair in the order of `combinations`."""
    each = [class_placements(s, is_positive, x) for s, x in zip(sweeps, scores, strict=True)]
    return tests_of_placements(is_positive, each, counts, areas, confidence)


def tests_of_placements(
    is_positive: Flags,
    each: Sequence[tuple[Placements, Placements]],
    counts: Integers | None,
    areas: Sequence[Area],
    confidence: float,
) -> Tests:
    """`paired_tests`, for a caller that cannot hold all the sweeps at once."""
    aucs = np.array([area.value for area in areas])
    if areas[0].delong.se is None:
        return _untestable(aucs)
    weights = (None, None) if counts is None else (counts[is_positive], counts[~is_positive])
    sizes = [
        len(own) if w is None else int(w.sum()) for own, w in zip(each[0], weights, strict=True)
    ]

    # From the differences themselves: variances and covariances of near copies would cancel.
    variances = np.zeros((len(aucs), len(aucs)))
    for i, j in combinations(range(len(aucs)), 2):
        variances[i, j] = variances[j, i] = sum(
            _variance_of_mean(np.subtract(first, second, dtype=np.float64), weight)
            / (2 * others) ** 2
            for first, second, weight, others in zip(
                each[i], each[j], weights, sizes[::-1], strict=True
            )
        )
    tests = [
        _test(aucs[i] - aucs[j], variances[i, j], confidence)
        for i, j in combinations(range(len(aucs)), 2)
    ]
    return tests, _overall(aucs, variances)


def independent_tests(sweeps: Sequence[Sweep], areas: Sequence[Area], confidence: float) -> Tests:
    """As pROC does it: DeLong's variances in Welch's t-test. Two groups have that test alone."""
    aucs = np.array([area.value for area in areas])
    if any(area.delong.se is None for area in areas):
        return _untestable(aucs)
    own = np.array([area.delong.se for area in areas]) ** 2
    variances = (own[:, None] + own) * (1 - np.eye(len(own)))
    shares = own**2 / [sweep.total - 1 for sweep in sweeps]
    tests = [
        _test(aucs[i] - aucs[j], variances[i, j], confidence, welch_share=shares[i] + shares[j])
        for i, j in combinations(range(len(aucs)), 2)
    ]
    overall = _overall(aucs, variances)
    return tests, replace(overall, p_value=tests[0].p_value) if len(tests) == 1 else overall


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's step-down correction, over the tests that have a p-value."""
    defined = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for smaller, (p, index) in enumerate(defined):
        adjusted[index] = highest = max(highest, min(p * (len(defined) - smaller), 1.0))
    return adjusted


def _variance_of_mean(values: Floats, weights: Integers | None) -> float:
    size = len(values) if weights is None else int(weights.sum())
    if values[0] == values[-1] and np.ptp(values) == 0:
        return 0.0
    values -= (values.sum() if weights is None else values @ weights) / size
    return float(values @ (values if weights is None else values * weights)) / (size - 1) / size


def _test(
    difference: float, variance: float, confidence: float, welch_share: float = 0
) -> PairTest:
    difference, se = float(difference), math.sqrt(variance)
    if se == 0:
        return PairTest(
            Estimate(difference, reason=Reason("zero_variance")), None if difference else 1.0
        )
    statistic = difference / se
    if welch_share:
        freedom = variance**2 / welch_share
        margin = float(special.stdtrit(freedom, (1 + confidence) / 2)) * se
        interval, tail = (
            symmetric_interval(difference, margin, Method("welch")),
            special.stdtr(freedom, -abs(statistic)),
        )
    else:
        margin = normal_quantile(confidence) * se
        interval, tail = (
            symmetric_interval(difference, margin, Method("delong")),
            special.ndtr(-abs(statistic)),
        )
    return PairTest(interval, float(2 * tail), se, statistic)


def _overall(aucs: Floats, variances: Floats) -> OverallTest:
    """`variances` has the variance of each pair's difference, which fixes all covariances."""
    differences, to_first = aucs[0] - aucs[1:], variances[0, 1:]
    covariance = (to_first[:, None] + to_first - variances[1:, 1:]) / 2
    spreads, directions = np.linalg.eigh(covariance)
    varies = spreads > RANK_TOLERANCE * spreads.max()
    along = differences @ directions
    if np.abs(along[~varies]).max(initial=0) > 1e-7:  # a difference that has no variance
        return OverallTest(None, int(varies.sum()), None)
    chi_square, rank = float((along[varies] ** 2 / spreads[varies]).sum()), int(varies.sum())
    return OverallTest(chi_square, rank, float(special.chdtrc(rank, chi_square)) if rank else 1.0)


def _untestable(aucs: Floats) -> Tests:
    differences = (
        Estimate(a - b, reason=Reason("single_case")) for a, b in combinations(aucs.tolist(), 2)
    )
    return [PairTest(difference, None) for difference in differences], OverallTest(None, 0, None)
