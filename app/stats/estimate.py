"""A figure with its confidence interval, or the reason why there is none."""

import math
from dataclasses import dataclass
from typing import Literal

from scipy import special

Method = Literal["bootstrap", "delong", "hanley_mcneil", "log", "newcombe", "wilson"]
Reason = Literal[
    "infinite",
    "no_cases",
    "no_positives",
    "no_negatives",
    "none_flagged",
    "all_flagged",
    "zero_cell",
    "zero_variance",
    "single_case",
]


@dataclass(frozen=True)
class Estimate:
    """A figure and its interval. `reason` says why the value, or else the interval, is absent."""

    value: float | None
    low: float | None = None
    high: float | None = None
    method: Method | None = None
    reason: Reason | None = None


def normal_quantile(confidence: float) -> float:
    """The z that leaves `confidence` of a standard normal distribution between −z and z."""
    return float(-special.ndtri((1 - confidence) / 2))


def proportion(successes: int, trials: int, confidence: float, *, if_empty: Reason) -> Estimate:
    """A proportion with Wilson's score interval."""
    if trials == 0:
        return Estimate(None, reason=if_empty)
    z = normal_quantile(confidence)
    failures = trials - successes
    centre = (successes + z * z / 2) / (trials + z * z)
    margin = z * math.sqrt(successes * failures / trials + z * z / 4) / (trials + z * z)
    low = centre - margin if successes else 0.0
    high = centre + margin if failures else 1.0
    return Estimate(successes / trials, low, high, "wilson")


def log_interval(ratio: float, log_variance: float, confidence: float) -> Estimate:
    """A positive ratio with the interval that is symmetric on the log scale."""
    if log_variance == 0:
        return Estimate(ratio, reason="zero_variance")
    factor = math.exp(normal_quantile(confidence) * math.sqrt(log_variance))
    return Estimate(ratio, ratio / factor, ratio * factor, "log")
