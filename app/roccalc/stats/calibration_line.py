"""Logistic regression of the outcome on the predictions' logit, from counts at its values."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from roccalc.stats.estimate import Estimate, Method, Reason, normal_quantile, symmetric_interval
from roccalc.stats.logistic import Design, Likelihood
from roccalc.stats.sweep import Floats, Integers

# A first fit pools the data into this many groups, which leaves few steps for all of it.
COARSE_GROUPS = 20_000


@dataclass(frozen=True)
class Fit:
    """With Wald intervals. Where the slope was held at 1, it has none."""

    intercept: Estimate
    slope: Estimate


@dataclass(frozen=True)
class Outcomes:
    """How many cases and positives there are at each `x`, which is sorted."""

    x: Floats
    positives: Integers
    cases: Integers

    def pooled(self) -> "Outcomes":
        starts = np.arange(0, len(self.x), -(-len(self.x) // COARSE_GROUPS))
        positives, cases = (np.add.reduceat(n, starts) for n in (self.positives, self.cases))
        return Outcomes(np.add.reduceat(self.x * self.cases, starts) / cases, positives, cases)

    def likelihood(self, centre: float, *, is_slope_free: bool) -> Likelihood:
        design = Design(np.stack([np.ones(len(self.x)), self.x - centre]))
        positives, cases = (n[None].astype(np.float64) for n in (self.positives, self.cases))
        return Likelihood(design, positives, cases, held=() if is_slope_free else (1,))


def fit(data: Outcomes, confidence: float, *, is_slope_free: bool) -> Fit:
    if reason := _why_no_fit(data, is_slope_free):
        return _failed(reason)
    centre = float(np.average(data.x, weights=data.cases))
    start = np.array([special.logit(data.positives.sum() / data.cases.sum()), not is_slope_free])
    if len(data.x) > COARSE_GROUPS:
        rough = data.pooled().likelihood(centre, is_slope_free=is_slope_free).fit(start)
        start = rough.coefficients if rough else start
    if not (found := data.likelihood(centre, is_slope_free=is_slope_free).fit(start)):
        return _failed(Reason("no_convergence"))
    uncentre = np.array([[1, -centre], [0, 1]])
    covariance = uncentre @ found.covariance @ uncentre.T if is_slope_free else found.covariance
    margins = normal_quantile(confidence) * np.sqrt(np.diag(covariance))
    intercept, slope = (
        symmetric_interval(value, margin, Method("wald"))
        for value, margin in zip(
            (uncentre @ found.coefficients).tolist(), margins.tolist(), strict=True
        )
    )
    return Fit(intercept, slope if is_slope_free else Estimate(1.0))


def _why_no_fit(data: Outcomes, is_slope_free: bool) -> Reason | None:
    """The likelihood has a maximum only if the classes overlap."""
    positives, negatives = (
        np.flatnonzero(data.positives > 0),
        np.flatnonzero(data.cases > data.positives),
    )
    if not len(positives) or not len(negatives):
        return Reason("no_negatives") if len(positives) else Reason("no_positives")
    if not is_slope_free:
        return None
    if data.x[0] == data.x[-1]:
        return Reason("constant")
    return (
        Reason("separation")
        if positives[-1] <= negatives[0] or negatives[-1] <= positives[0]
        else None
    )


def _failed(reason: Reason) -> Fit:
    return Fit(Estimate(None, reason=reason), Estimate(None, reason=reason))
