"""The measures of a confusion matrix with any number of classes. Rows are the true classes."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate, Reason
from roccalc.stats.sweep import Integers


def cross_count(
    true: NDArray[np.int16], predicted: NDArray[np.int16], classes: int, counts: Integers | None
) -> Integers:
    cell_type = np.min_scalar_type(-(classes**2))
    cells = np.bincount(true.astype(cell_type) * classes + predicted, counts, minlength=classes**2)
    return cells.astype(np.int64).reshape(classes, classes)


def against_the_rest(matrix: Integers, index: int) -> Matrix:
    tp, true, predicted = (
        int(matrix[index, index]),
        int(matrix[index].sum()),
        int(matrix[:, index].sum()),
    )
    return Matrix(
        tp=tp, fn=true - tp, fp=predicted - tp, tn=int(matrix.sum()) - true - predicted + tp
    )


def mcc(each: Sequence[Measures]) -> Estimate:
    """Gorodkin's generalisation, from each class against the rest."""
    total = each[0].total
    spread = math.prod(
        total**2 - sum(size**2 for size in sizes)
        for sizes in ([m.positives for m in each], [m.flagged for m in each])
    )
    return _excess_over_chance(each, math.sqrt(spread))


def kappa(each: Sequence[Measures]) -> Estimate:
    return _excess_over_chance(each, each[0].total ** 2 - _by_chance(each))


def mean(estimates: Sequence[Estimate], weights: Sequence[int]) -> Estimate:
    """Undefined if any class that counts is: a zero in its place would drag the mean down."""
    total = 0.0
    for estimate, weight in zip(estimates, weights, strict=True):
        if weight and estimate.value is None:
            return Estimate(None, reason=Reason("undefined_class"))
        total += weight * (estimate.value or 0)
    return Estimate(total / sum(weights))


def _by_chance(each: Sequence[Measures]) -> int:
    return sum(m.positives * m.flagged for m in each)


def _excess_over_chance(each: Sequence[Measures], denominator: float) -> Estimate:
    if denominator == 0:
        return Estimate(None, reason=Reason("constant"))
    return Estimate((sum(m.tp for m in each) * each[0].total - _by_chance(each)) / denominator)
