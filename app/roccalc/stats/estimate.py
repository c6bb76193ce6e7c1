"""A figure with its confidence interval, or the reason why there is none."""

import math
from dataclasses import dataclass
from typing import Literal, NewType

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


def proportion(
    successes: int,
    trials: int,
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
