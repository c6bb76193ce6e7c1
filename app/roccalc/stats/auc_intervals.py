"""Three confidence intervals for the AUC, and the rule for which of them is preferred."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from roccalc.stats.estimate import Estimate, Method, Reason, normal_quantile
from roccalc.stats.roc import Pairs, count_pairs
from roccalc.stats.sweep import Floats, Sweep, steps_of

# Below either figure DeLong's interval covers the true AUC too seldom; see docs/methods.md.
DELONG_SMALLEST_CLASS = 30
DELONG_FEWEST_MISRANKED = 5
# Newcombe's bounds are found by bisection, to one part in this many. SciPy's root finders would
# cost every start 20 MB.
BISECTION_STEPS = 2**53

AucInterval = Literal["auto", "delong", "newcombe", "hanley_mcneil"]


@dataclass(frozen=True)
class NormalEstimate(Estimate):
    """An AUC whose interval is ± z standard errors, clipped to 0..1."""

    se: float | None = None


@dataclass(frozen=True)
class Area:
    """`shown` has the interval that was asked for, which for DeLong's may be none."""

    value: float
    pairs: Pairs
    delong: NormalEstimate
    hanley_mcneil: NormalEstimate
    newcombe: Estimate
    preferred: Estimate
    shown: Estimate

    @property
    def bounded(self) -> Estimate:
        """For what cannot do without an interval."""
        return self.preferred if self.shown.low is None else self.shown


def estimate_area(sweep: Sweep, confidence: float, interval: AucInterval = "auto") -> Area:
    pairs = count_pairs(sweep)
    auc = (2 * pairs.concordant + pairs.tied) / (2 * pairs.total)
    by_delong = delong(sweep, auc, confidence)
    by_hanley_mcneil = hanley_mcneil(auc, sweep.positives, sweep.negatives, confidence)
    by_newcombe = newcombe(auc, sweep.positives, sweep.negatives, confidence)
    preferred = _preferred(sweep, pairs, by_delong, by_newcombe)
    named = {"delong": by_delong, "hanley_mcneil": by_hanley_mcneil, "newcombe": by_newcombe}
    asked = named.get(interval, preferred)
    shown = Estimate(auc, asked.low, asked.high, asked.method, asked.reason)
    return Area(auc, pairs, by_delong, by_hanley_mcneil, by_newcombe, preferred, shown)


def delong(sweep: Sweep, auc: float, confidence: float) -> NormalEstimate:
    """DeLong, DeLong and Clarke-Pearson (1988), from the placements at each distinct score."""
    if min(sweep.positives, sweep.negatives) < 2:
        return NormalEstimate(auc, method=Method("delong"), reason=Reason("single_case"))
    variance = 0.0
    for counts in sweep.stretches():
        tp, fp = (each.astype(np.float64) for each in counts)
        variance += _placement_variance(tp, sweep.positives, fp, sweep.negatives, 1 - auc)
        variance += _placement_variance(fp, sweep.negatives, tp, sweep.positives, auc)
    if variance == 0:
        return NormalEstimate(auc, method=Method("delong"), reason=Reason("zero_variance"), se=0.0)
    return _normal_interval(auc, variance, confidence, Method("delong"))


def hanley_mcneil(auc: float, positives: int, negatives: int, confidence: float) -> NormalEstimate:
    """Hanley and McNeil (1982), with Q1 = A / (2 − A) and Q2 = 2A² / (1 + A)."""
    variance = hanley_mcneil_variance(auc, positives, negatives)
    return _normal_interval(auc, variance, confidence, Method("hanley_mcneil"))


def hanley_mcneil_variance(auc: float, positives: float, negatives: float) -> float:
    return _exponential_variance(auc, positives, negatives) / (positives * negatives)


def newcombe(auc: float, positives: float, negatives: float, confidence: float) -> Estimate:
    """Newcombe (2006), method 5: a score interval, which has width even at an AUC of 0 or 1."""
    z = normal_quantile(confidence)
    mean_size = (positives + negatives) / 2

    def lower_bound(observed: float) -> float:
        def excess(theta: float) -> float:
            variance = _exponential_variance(theta, mean_size, mean_size) / (positives * negatives)
            return observed - theta - z * math.sqrt(variance)

        # θ = 1 is itself a root when the AUC is 1, so the search stops just short of it.
        below = range(int(observed * BISECTION_STEPS))
        return (
            bisect_left(below, True, key=lambda k: excess(k / BISECTION_STEPS) <= 0)
            / BISECTION_STEPS
        )

    return Estimate(auc, lower_bound(auc), 1 - lower_bound(1 - auc), Method("newcombe"))


def _preferred(sweep: Sweep, pairs: Pairs, by_delong: Estimate, by_newcombe: Estimate) -> Estimate:
    """DeLong's interval, which journals expect, wherever it can be trusted; else Newcombe's."""
    smaller_class = min(sweep.positives, sweep.negatives)
    # smaller_class · min(A, 1 − A), in half pairs, so that the boundary is exact.
    misranked = smaller_class * (2 * min(pairs.concordant, pairs.discordant) + pairs.tied)
    if (
        smaller_class < DELONG_SMALLEST_CLASS
        or misranked < DELONG_FEWEST_MISRANKED * 2 * pairs.total
        or by_delong.low is None
    ):
        return by_newcombe
    return by_delong


def gini(auc: Estimate) -> Estimate:
    """2 · AUC − 1, with the interval rescaled in the same way."""
    value, low, high = (None if x is None else 2 * x - 1 for x in (auc.value, auc.low, auc.high))
    return replace(auc, value=value, low=low, high=high)


def _placement_variance(
    flagged: Floats, size: int, others_flagged: Floats, others: int, mean: float
) -> float:
    """What a stretch of steps adds to the variance of one class's mean placement.

    A case's placement is the share of the other class that is flagged before it, ties half.
    """
    deviations = others_flagged[:-1] + others_flagged[1:]
    deviations -= 2 * others * mean
    squares = float(np.einsum("i,i", np.square(deviations, out=deviations), steps_of(flagged)))
    return squares / (2 * others) ** 2 / (size - 1) / size


def _exponential_variance(auc: float, positives: float, negatives: float) -> float:
    """P · N times the AUC's variance if scores are exponential; factored so it is never < 0."""
    spread = 1 + (positives - 1) * (1 - auc) / (2 - auc) + (negatives - 1) * auc / (1 + auc)
    return auc * (1 - auc) * spread


def _normal_interval(
    auc: float, variance: float, confidence: float, method: Method
) -> NormalEstimate:
    se = math.sqrt(variance)
    margin = normal_quantile(confidence) * se
    return NormalEstimate(auc, max(auc - margin, 0.0), min(auc + margin, 1.0), method, se=se)
