"""Cohen's kappa, plain and weighted, with the interval of Fleiss, Cohen and Everitt (1969)."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from roccalc.stats.estimate import Estimate, Method, Reason, padded, wald

Table = NDArray[np.float64]
# A variance below this is rounding noise.
NO_VARIANCE = 1e-28


def kappa(counts: ArrayLike, confidence: float, power: int = 0) -> Estimate:
    """A disagreement weighs its distance in classes to this power: 1 is linear, 2 quadratic."""
    table = np.asarray(counts, dtype=np.float64)
    distances = np.abs(np.subtract.outer(np.arange(len(table)), np.arange(len(table))))
    weights = np.sign(distances) * distances.astype(np.float64) ** power
    value, variance = _kappa_and_variance(table, weights)
    if math.isnan(value):
        return Estimate(None, reason=Reason("constant"))
    if variance > NO_VARIANCE:
        return wald(value, value, variance, confidence, Method("fleiss"), lowest=-1)
    # With perfect agreement, their interval would have no width.
    centre, variance = _kappa_and_variance(padded(table, confidence), weights)
    return wald(value, centre, variance, confidence, Method("adjusted_wald"), lowest=-1)


def _kappa_and_variance(table: Table, weights: Table) -> tuple[float, float]:
    """From disagreements, whose sums have no terms that cancel."""
    total, true, predicted = table.sum(), table.sum(axis=1), table.sum(axis=0)
    by_row, by_column = weights @ predicted, true @ weights
    by_chance = float(true @ by_row)
    if by_chance == 0:
        return math.nan, math.nan
    observed = float(total * np.vdot(weights, table))
    influence = observed / by_chance * (by_row[:, None] + by_column) - total * weights
    influence -= np.vdot(influence, table) / total
    return (by_chance - observed) / by_chance, float(np.vdot(influence**2, table)) / by_chance**2
