"""Logistic regression of the outcome on one predictor, from counts at its distinct values."""

from dataclasses import dataclass

import numpy as np
from scipy import optimize

from roccalc.stats.estimate import Estimate, Method, Reason, normal_quantile, symmetric_interval
from roccalc.stats.sweep import Floats, Integers

# The first fit pools the data into this many groups; Newton's method then finishes on all of it.
COARSE_GROUPS = 2_000
MOST_NEWTON_STEPS = 30
# Newton's method converges quadratically, so the error after such a step is near 1e-12.
LAST_STEP = 1e-6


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

    def loss(self, line: Floats) -> float:
        logit = line[0] + line[1] * self.x
        return float(self.cases @ np.logaddexp(0, logit) - self.positives @ logit)

    def derivatives(self, line: Floats) -> tuple[Floats, Floats]:
        """The loss's gradient and Hessian. tanh cannot overflow, as exp could."""
        p = np.tanh(self.x * (line[1] / 2) + line[0] / 2)
        p += 1
        p /= 2
        expected = self.cases * p
        surplus, weights = expected - self.positives, expected * (1 - p)
        weighted = weights * self.x
        cross = weighted.sum()
        hessian = [[weights.sum(), cross], [cross, weighted @ self.x]]
        return np.array([surplus.sum(), surplus @ self.x]), np.array(hessian)


def fit(data: Outcomes, confidence: float, *, is_slope_free: bool) -> Fit:
    if reason := _why_no_fit(data, is_slope_free):
        return _failed(reason)
    free = slice(0, 1 + is_slope_free)
    line = _rough_line(data.pooled(), free)
    for _ in range(MOST_NEWTON_STEPS):
        gradient, hessian = data.derivatives(line)
        if np.linalg.matrix_rank(hessian[free, free]) <= is_slope_free:
            break
        covariance = np.linalg.inv(hessian[free, free])
        step = covariance @ gradient[free]
        line[free] -= step
        if np.abs(step).max() < LAST_STEP * max(1, np.abs(line).max()):
            margins = normal_quantile(confidence) * np.sqrt(np.abs(np.diag(covariance)))
            pairs = zip(line.tolist(), margins.tolist(), strict=False)
            intercept, *slope = (symmetric_interval(value, m, Method("wald")) for value, m in pairs)
            return Fit(intercept, slope[0] if slope else Estimate(1.0))
    return _failed(Reason("no_convergence"))


def _rough_line(data: Outcomes, free: slice) -> Floats:
    """A trust region converges from anywhere, which Newton's method alone does not."""
    size = float(data.cases.sum())

    def line(values: Floats) -> Floats:
        return np.append(values, 1.0)[:2]

    found = optimize.minimize(
        lambda values: data.loss(line(values)) / size,
        np.array([0.0, 1.0])[free],
        jac=lambda values: data.derivatives(line(values))[0][free] / size,
        hess=lambda values: data.derivatives(line(values))[1][free, free] / size,
        method="trust-exact",
        options={"gtol": 1e-8},
    )
    return line(found.x)


def _why_no_fit(data: Outcomes, is_slope_free: bool) -> Reason | None:
    """The likelihood has a maximum only if the classes overlap."""
    positives, negatives = (
        np.flatnonzero(data.positives),
        np.flatnonzero(data.cases - data.positives),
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
