"""The measures of a confusion matrix with any number of classes. Rows are the true classes."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.confusion import COMPLEX_STEP, Matrix, Measures
from roccalc.stats.estimate import Estimate, Method, Reason, padded, wald
from roccalc.stats.sweep import Integers

Averaged = Literal["precision", "sensitivity", "f1"]
# A column for each class, and a row for each derivative.
Margin = NDArray[np.complex128]
# A measure in terms of the diagonal, the row sums and the column sums.
Formula = Callable[[Margin, Margin, Margin], Margin]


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


def mcc(matrix: Integers, each: Sequence[Measures], confidence: float) -> Estimate:
    """Gorodkin's generalisation, from each class against the rest."""
    total = each[0].total
    spread = math.prod(
        total**2 - sum(size**2 for size in sizes)
        for sizes in ([m.positives for m in each], [m.flagged for m in each])
    )
    if spread == 0:
        return Estimate(None, reason=Reason("constant"))
    excess = sum(m.tp * total - m.positives * m.flagged for m in each)
    return _adjusted_wald(excess / math.sqrt(spread), _mcc, matrix, confidence, lowest=-1)


def mean(
    matrix: Integers,
    each: Sequence[Measures],
    measure: Averaged,
    confidence: float,
    *,
    is_weighted: bool,
) -> Estimate:
    """Undefined if any class that counts is: a zero in its place would drag the mean down."""
    weights = [m.positives if is_weighted else 1 for m in each]
    values = [getattr(m, measure).value if w else 0 for m, w in zip(each, weights, strict=True)]
    if None in values:
        return Estimate(None, reason=Reason("undefined_class"))

    def formula(hits: Margin, true: Margin, predicted: Margin) -> Margin:
        out_of = {"sensitivity": true, "precision": predicted, "f1": (true + predicted) / 2}
        shares = true / true.sum(axis=1, keepdims=True) if is_weighted else 1 / len(each)
        return np.asarray((hits / out_of[measure] * shares).sum(axis=1))

    return _adjusted_wald(float(np.average(values, weights=weights)), formula, matrix, confidence)


def _mcc(hits: Margin, true: Margin, predicted: Margin) -> Margin:
    rows, columns = true.sum(axis=1), predicted.sum(axis=1)
    excess = hits.sum(axis=1) * rows - (true * predicted).sum(axis=1)
    spread = (rows**2 - (true**2).sum(axis=1)) * (columns**2 - (predicted**2).sum(axis=1))
    return np.asarray(excess / np.sqrt(spread))


def _adjusted_wald(
    value: float, formula: Formula, matrix: Integers, confidence: float, lowest: float = 0
) -> Estimate:
    """The delta method, on the table with z² cases added."""
    table = padded(matrix.astype(np.float64), confidence)
    classes = len(table)
    margins = np.concatenate([table.diagonal(), table.sum(axis=1), table.sum(axis=0)])
    nudged = formula(*np.split(margins + 1j * COMPLEX_STEP * np.eye(3 * classes), 3, axis=1))
    by_hit, by_row, by_column = np.split(nudged.imag / COMPLEX_STEP, 3)
    variance = float(np.vdot((np.diag(by_hit) + by_row[:, None] + by_column) ** 2, table))
    centre = float(nudged[0].real)
    return wald(value, centre, variance, confidence, Method("adjusted_wald"), lowest=lowest)
