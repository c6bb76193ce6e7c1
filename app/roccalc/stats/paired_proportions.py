"""The difference between two proportions that were measured on the same cases."""

import math
from dataclasses import dataclass

from scipy import special

from roccalc.stats.estimate import Estimate, Method, normal_quantile

BISECTIONS = 60


@dataclass(frozen=True)
class PairedDifference:
    """The first minus the second. Of the `cases`, so many were got right by only one of them."""

    difference: Estimate
    p_value: float
    only_first: int
    only_second: int
    cases: int
    p_holm: float | None = None


def compare(only_first: int, only_second: int, cases: int, confidence: float) -> PairedDifference:
    """With Tango's (1998) score interval and the exact McNemar test."""
    z = normal_quantile(confidence)
    low = _lower_bound(only_first, only_second, cases, z)
    high = -_lower_bound(only_second, only_first, cases, z)
    difference = Estimate((only_first - only_second) / cases, low, high, Method("tango"))
    fewer, more = sorted((only_first, only_second))
    p_value = min(2 * float(special.betainc(more, fewer + 1, 0.5)), 1.0) if more else 1.0
    return PairedDifference(difference, p_value, only_first, only_second, cases)


def _lower_bound(first: int, second: int, cases: int, z: float) -> float:
    """The score falls as the difference rises, and has no finite value at −1 to start a secant."""
    low, high = -1.0, (first - second) / cases
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        excess = first - second - cases * middle
        is_rejected = excess > z * _null_deviation(first, second, cases, middle)
        low, high = (middle, high) if is_rejected else (low, middle)
    return low


def _null_deviation(first: int, second: int, cases: int, difference: float) -> float:
    """Of `first − second`, at the likeliest proportions that have this difference."""
    linear = (2 * cases - first + second) * difference - first - second
    root = math.sqrt(max(linear**2 + 8 * cases * second * difference * (1 - difference), 0))
    only_second = (root - linear) / (4 * cases)
    return math.sqrt(max(cases * (2 * only_second + difference * (1 - difference)), 0))
