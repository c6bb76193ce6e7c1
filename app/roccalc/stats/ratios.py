"""Ratios of two groups' risks or odds: log intervals, and score intervals where a cell is zero.

No half is added to an empty cell. The ratio is then 0 or infinite, and so is one of its bounds.
"""

import math
from bisect import bisect_left
from collections.abc import Callable

from roccalc.stats.estimate import Estimate, Method, Reason, log_interval, normal_quantile

BISECTION_STEPS = 2**44
# How many of a group's cases have the event, and how many do not.
Group = tuple[int, int]


def risk_ratio(first: Group, second: Group, confidence: float) -> Estimate | None:
    """With Katz's interval, or Koopman's. None for 0 / 0."""
    (a, b), (c, d) = first, second
    numerator, denominator = a * (c + d), c * (a + b)
    if not numerator or not denominator:
        return _with_a_zero(numerator, denominator, first, second, confidence, _koopman)
    variance = (1 / a - 1 / (a + b)) + (1 / c - 1 / (c + d))
    return log_interval(numerator / denominator, variance, confidence)


def odds_ratio(first: Group, second: Group, confidence: float) -> Estimate | None:
    """With Woolf's interval, or Cornfield's. None for 0 / 0."""
    (a, b), (c, d) = first, second
    if not a * d or not b * c:
        return _with_a_zero(a * d, b * c, first, second, confidence, _cornfield)
    return log_interval(a * d / (b * c), 1 / a + 1 / c + 1 / b + 1 / d, confidence)


def _with_a_zero(
    numerator: int,
    denominator: int,
    first: Group,
    second: Group,
    confidence: float,
    lowest: Callable[[Group, Group, float], float],
) -> Estimate | None:
    """`lowest` gives an infinite ratio's lower bound: where Pearson's chi-square reaches z²."""
    limit, method = normal_quantile(confidence) ** 2, Method("score")
    if numerator:
        return Estimate(None, lowest(first, second, limit), None, method, Reason("infinite"))
    return Estimate(0.0, 0.0, 1 / lowest(second, first, limit), method) if denominator else None


def _koopman(first: Group, second: Group, limit: float) -> float:
    """The second group has no event. The likeliest risks under a ratio then solve a quadratic."""
    events, size = first[0], sum(first)
    spread = math.sqrt((events - limit) ** 2 + 4 * limit * events * first[1] / size)
    # The second group's size times its odds, which is also its part of the chi-square.
    part = 2 * limit * events / (events + limit + spread)
    first_risk = (events - part) / (size - part) if first[1] else min(size / limit, 1)
    return first_risk * (sum(second) + part) / part


def _cornfield(first: Group, second: Group, limit: float) -> float:
    """Cases move off the diagonal, which keeps the margins, until the table differs enough."""
    (a, b), (c, d) = first, second
    unit = min(a, d, limit) / BISECTION_STEPS

    def is_rejected(steps: int) -> bool:
        e = steps * unit
        return e * e * (1 / (a - e) + 1 / (b + e) + 1 / (c + e) + 1 / (d - e)) >= limit

    moved = unit * bisect_left(range(BISECTION_STEPS), True, 1, key=is_rejected)
    return (a - moved) * (d - moved) / ((b + moved) * (c + moved))
