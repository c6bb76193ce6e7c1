"""Logistic regression of the outcome on the predictions' logit, from counts at its values."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special

from roccalc.stats import logistic
from roccalc.stats.estimate import Estimate, Method, Reason, normal_quantile, symmetric_interval
from roccalc.stats.logistic import Design, Likelihood
from roccalc.stats.sweep import Floats, Integers

# A first fit pools the data into this many groups of equal width.
COARSE_GROUPS = 20_000
# Where the line rises by less across one, that fit has seven digits right, and stands.
NEGLIGIBLE_RISE = 1.5e-3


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

    @cached_property
    def centre(self) -> float:
        return float(np.einsum("i,i", self.x, self.cases) / self.cases.sum())

    @cached_property
    def likelihood(self) -> Likelihood:
        return _likelihood(self.x - self.centre, self.positives, self.cases)

    @cached_property
    def pooled(self) -> Likelihood:
        """Each class stands at its own mean in a group, which leaves only second-order errors."""
        edges = np.linspace(self.x[0], self.x[-1], COARSE_GROUPS, endpoint=False)
        sign = 1 if self.x[0] < self.x[-1] else -1
        starts = np.unique(np.searchsorted(sign * self.x, sign * edges))
        classes = self.positives, self.cases - self.positives
        cases = np.concatenate([np.add.reduceat(each, starts) for each in classes])
        sums = np.concatenate([np.add.reduceat(self.x * each, starts) for each in classes])
        kept = np.flatnonzero(cases)
        means, cases = sums[kept] / cases[kept], cases[kept]
        return _likelihood(means - self.centre, cases * (kept < len(starts)), cases)


def _likelihood(x: Floats, positives: Integers, cases: Integers) -> Likelihood:
    design = Design(np.stack([np.ones(len(x)), x]))
    return Likelihood(design, positives[None] * 1.0, cases[None] * 1.0)


def fit(data: Outcomes, confidence: float, *, is_slope_free: bool) -> Fit:
    if reason := _why_no_fit(data, is_slope_free):
        return _failed(reason)
    start = np.array([special.logit(data.positives.sum() / data.cases.sum()), not is_slope_free])
    if not (found := _maximum(data, start, is_slope_free)):
        return _failed(Reason("no_convergence"))
    uncentre = np.array([[1, -data.centre], [0, 1]])
    covariance = uncentre @ found.covariance @ uncentre.T if is_slope_free else found.covariance
    margins = normal_quantile(confidence) * np.sqrt(np.diag(covariance))
    intercept, slope = (
        symmetric_interval(value, margin, Method("wald"))
        for value, margin in zip(
            (uncentre @ found.coefficients).tolist(), margins.tolist(), strict=True
        )
    )
    return Fit(intercept, slope if is_slope_free else Estimate(1.0))


def _maximum(data: Outcomes, start: Floats, is_slope_free: bool) -> logistic.Fit | None:
    held = () if is_slope_free else (1,)
    if len(data.x) > COARSE_GROUPS and (rough := replace(data.pooled, held=held).fit(start)):
        start = rough.coefficients
        if abs(start[1] * (data.x[0] - data.x[-1])) < NEGLIGIBLE_RISE * COARSE_GROUPS:
            return rough
    return replace(data.likelihood, held=held).fit(start)


def _why_no_fit(data: Outcomes, is_slope_free: bool) -> Reason | None:
    """The likelihood has a maximum only if the classes overlap."""
    positives, negatives = data.positives > 0, data.cases > data.positives
    if not positives.any() or not negatives.any():
        return Reason("no_negatives") if positives.any() else Reason("no_positives")
    if not is_slope_free:
        return None
    if data.x[0] == data.x[-1]:
        return Reason("constant")
    overlap = (
        positives[negatives.argmax() + 1 :].any() and negatives[positives.argmax() + 1 :].any()
    )
    return None if overlap else Reason("separation")


def _failed(reason: Reason) -> Fit:
    return Fit(Estimate(None, reason=reason), Estimate(None, reason=reason))
