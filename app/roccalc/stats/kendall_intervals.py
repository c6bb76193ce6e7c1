"""Confidence intervals for Kendall's tau-b and Somers' D."""

import math

import numpy as np

from roccalc.stats.estimate import Estimate, Method, normal_quantile, wald
from roccalc.stats.roc import evenly_spaced
from roccalc.stats.sweep import Floats, Integers

# Times 1 / (n − 4), the variance of Fisher's z of tau.
FIELLER_VARIANCE = 0.437
# A variance needs no more rows than this, and no finer a table.
SAMPLED_ROWS = 20_000
MOST_GRADES = 32


def fieller(tau: float, d: float, cases: int, confidence: float) -> tuple[Estimate, Estimate]:
    """Fieller, Hartley and Pearson (1957). Perfect order counts as half a pair short of it."""
    low, high = -1.0, 1.0
    if cases > 4:
        centre = math.atanh(math.copysign(min(abs(tau), 1 - 1 / math.comb(cases, 2)), tau))
        margin = normal_quantile(confidence) * math.sqrt(FIELLER_VARIANCE / (cases - 4))
        low, high = math.tanh(centre - margin), math.tanh(centre + margin)

    def around(value: float) -> Estimate:
        down, up = max(tau - low, 0), max(high - tau, 0)
        return Estimate(value, max(value - down, -1.0), min(value + up, 1.0), Method("fieller"))

    return around(tau), around(d)


def from_cross_table(
    tau: float, d: float, x: Floats, y: Floats, confidence: float
) -> tuple[Estimate, Estimate]:
    """For many ties: the delta method, on the table with z² cases spread over its cells."""
    extremes = [x.argmin(), x.argmax(), y.argmin(), y.argmax()]
    rows = np.union1d(evenly_spaced(len(x), SAMPLED_ROWS), extremes)
    of_x, of_y = _grades(x[rows]), _grades(y[rows])
    table = np.zeros((of_x.max() + 1, of_y.max() + 1))
    np.add.at(table, (of_x, of_y), len(x) / len(rows))
    padded = table + normal_quantile(confidence) ** 2 / table.size

    def interval(value: float, share_of_y: float) -> Estimate:
        (plain, _), (moved, variance) = (_coefficient(t, share_of_y) for t in (table, padded))
        method = Method("adjusted_wald")
        return wald(value, value + moved - plain, variance, confidence, method, lowest=-1)

    return interval(tau, 0.5), interval(d, 0)


def _grades(values: Floats) -> Integers:
    """A value that many share has a grade to itself."""
    edges = np.unique(values)
    if len(edges) > MOST_GRADES:
        edges = np.sort(values)[evenly_spaced(len(values), MOST_GRADES)]
    places = np.searchsorted(edges, values) + np.searchsorted(edges, values, side="right")
    return np.unique(places, return_inverse=True)[1]


def _coefficient(table: Floats, share_of_y: float) -> tuple[float, float]:
    """Value and variance of the surplus of concordant pairs over a geometric mean of two counts:
    the pairs that x orders, and those that y does.
    """
    down, across = (np.sign(np.subtract.outer(range(n), range(n))) for n in table.shape)
    surplus = down @ table @ across.T
    other_x, other_y = table.sum() - table.sum(axis=1, keepdims=True), table.sum() - table.sum(0)
    by_x, by_y = float((table * other_x).sum()), float((table * other_y).sum())
    scale = by_x ** (1 - share_of_y) * by_y**share_of_y
    value = float(np.vdot(table, surplus) / scale)
    growth = (1 - share_of_y) * other_x / by_x + share_of_y * other_y / by_y
    return value, 4 * float(np.vdot(table, (surplus / scale - value * growth) ** 2))
