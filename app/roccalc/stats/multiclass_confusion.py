"""The measures of a confusion matrix with any number of classes. Rows are the true classes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.confusion import Matrix, Measures, measure
from roccalc.stats.estimate import Estimate, ProportionMethod, proportion
from roccalc.stats.sweep import Integers


@dataclass(frozen=True, kw_only=True)
class ClassMeasures:
    """`per_class` has each class against all others. Weighted means go by true class sizes."""

    per_class: list[Measures]
    accuracy: Estimate
    mcc: Estimate
    kappa: Estimate
    macro_precision: Estimate
    macro_sensitivity: Estimate
    macro_f1: Estimate
    weighted_precision: Estimate
    weighted_sensitivity: Estimate
    weighted_f1: Estimate


def cross_count(
    true: NDArray[np.int16], called: NDArray[np.int16], classes: int, counts: Integers | None
) -> Integers:
    cells = np.bincount(true * classes + called, counts, minlength=classes**2)
    return cells.astype(np.int64).reshape(classes, classes)


def against_the_rest(matrix: Integers, index: int) -> Matrix:
    tp, true, called = (
        int(matrix[index, index]),
        int(matrix[index].sum()),
        int(matrix[:, index].sum()),
    )
    return Matrix(tp=tp, fn=true - tp, fp=called - tp, tn=int(matrix.sum()) - true - called + tp)


def measure_classes(matrix: Integers, confidence: float, method: ProportionMethod) -> ClassMeasures:
    """MCC is Gorodkin's generalisation."""
    each = [measure(against_the_rest(matrix, i), confidence, method) for i in range(len(matrix))]
    total, right = each[0].total, sum(m.tp for m in each)
    by_chance = sum(m.positives * m.flagged for m in each)
    spread = math.prod(
        total**2 - sum(size**2 for size in sizes)
        for sizes in ([m.positives for m in each], [m.flagged for m in each])
    )

    def excess_over(denominator: float) -> Estimate:
        if denominator == 0:
            return Estimate(None, reason="constant")
        return Estimate((right * total - by_chance) / denominator)

    weights = {"macro": [1] * len(each), "weighted": [m.positives for m in each]}
    means = {
        f"{kind}_{name}": mean([getattr(m, name) for m in each], weights[kind])
        for kind in weights
        for name in ("precision", "sensitivity", "f1")
    }
    return ClassMeasures(
        per_class=each,
        accuracy=proportion(right, total, confidence, method=method),
        mcc=excess_over(math.sqrt(spread)),
        kappa=excess_over(total**2 - by_chance),
        **means,
    )


def mean(estimates: Sequence[Estimate], weights: Sequence[int]) -> Estimate:
    """Undefined if any class that counts is: a zero in its place would drag the mean down."""
    total = 0.0
    for estimate, weight in zip(estimates, weights, strict=True):
        if weight and estimate.value is None:
            return Estimate(None, reason="undefined_class")
        total += weight * (estimate.value or 0)
    return Estimate(total / sum(weights))
