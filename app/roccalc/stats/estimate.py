"""A figure with its confidence interval, or the reason why there is none."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NewType

import numpy as np
from numpy.typing import NDArray
from scipy import special

# Codes of the API. A test finds each one that is made, and asks for its words.
Method = NewType("Method", str)
Reason = NewType("Reason", str)
ProportionMethod = Literal["wilson", "clopper_pearson"]

NO_CASES = Reason("no_cases")


@dataclass(frozen=True)
class Estimate:
    """A figure and its interval. `reason` says why the value is absent, or an interval
    that the figure would otherwise have.
    """

    value: float | None
    low: float | None = None
    high: float | None = None
    method: Method | None = None
    reason: Reason | None = None

    @property
    def figures(self) -> tuple[float, float, float]:
        """Value and bounds, for an estimate that is known to have them."""
        if self.value is None or self.low is None or self.high is None:
            raise ValueError(f"No interval: {self.reason}")
        return self.value, self.low, self.high


def normal_quantile(confidence: float) -> float:
    """The z that leaves `confidence` of a standard normal distribution between −z and z."""
    return float(-special.ndtri((1 - confidence) / 2))


def significance_level(confidence: float) -> float:
    """Without the noise of the subtraction."""
    return round(1 - confidence, 15)


def proportion(
    successes: float,
    trials: float,
    confidence: float,
    *,
    if_empty: Reason = NO_CASES,
    method: ProportionMethod = "wilson",
) -> Estimate:
    """A proportion with Wilson's score interval, or Clopper and Pearson's exact one."""
    if trials == 0:
        return Estimate(None, reason=if_empty)
    failures = trials - successes
    if method == "clopper_pearson":
        tail = (1 - confidence) / 2
        low = float(special.betaincinv(successes, failures + 1, tail)) if successes else 0.0
        high = float(special.betainccinv(successes + 1, failures, tail)) if failures else 1.0
        return Estimate(successes / trials, low, high, Method("clopper_pearson"))
    z = normal_quantile(confidence)
    centre = (successes + z * z / 2) / (trials + z * z)
    margin = z * math.sqrt(successes * failures / trials + z * z / 4) / (trials + z * z)
    low = centre - margin if successes else 0.0
    high = centre + margin if failures else 1.0
    return Estimate(successes / trials, low, high, Method("wilson"))


def symmetric_interval(value: float, margin: float, method: Method) -> Estimate:
    return Estimate(value, value - margin, value + margin, method)


def log_interval(ratio: float, log_variance: float, confidence: float) -> Estimate:
    """A positive ratio with the interval that is symmetric on the log scale."""
    if log_variance == 0:
        return Estimate(ratio, reason=Reason("zero_variance"))
    factor = math.exp(normal_quantile(confidence) * math.sqrt(log_variance))
    return Estimate(ratio, ratio / factor, ratio * factor, Method("log"))


def wald(
    value: float,
    centre: float,
    variance: float,
    confidence: float,
    method: Method,
    *,
    lowest: float = 0,
) -> Estimate:
    """`centre` ± z standard errors, from `lowest` to 1, and stretched to hold the value."""
    margin = normal_quantile(confidence) * math.sqrt(variance)
    low, high = max(centre - margin, float(lowest)), min(centre + margin, 1.0)
    return Estimate(value, min(low, value), max(high, value), method)


def padded(table: NDArray[np.float64], confidence: float) -> NDArray[np.float64]:
    """Agresti and Coull's z² added cases, for a square table: half right and half wrong."""
    classes, half = len(table), normal_quantile(confidence) ** 2 / 2
    return table + np.where(np.eye(classes), half / classes, half / (classes * (classes - 1)))


def weighted_sum(
    terms: Sequence[Estimate], weights: Sequence[float], value: float, method: Method
) -> Estimate:
    """The interval for a sum of independent terms, from their own (Newcombe 1998; Zou's MOVER)."""
    reaches = [
        sorted(weight * (end - own) for end in ends)
        for (own, *ends), weight in zip((term.figures for term in terms), weights, strict=True)
    ]
    down, up = (math.hypot(*side) for side in zip(*reaches, strict=True))
    return Estimate(value, value - down, value + up, method)
