"""Every measure of a confusion matrix, from four counts or from labels and predictions."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from roccalc.analysis.result import Result
from roccalc.data.count_table import CountTable
from roccalc.data.dataset import Dataset
from roccalc.data.names import fold, is_plain_number
from roccalc.data.roles import CLASS_LABELS, PREDICTIONS
from roccalc.errors import Message, Problem, Refusal
from roccalc.stats import multiclass_confusion
from roccalc.stats.agreement import kappa
from roccalc.stats.confusion import Matrix, Measures, f_score
from roccalc.stats.estimate import Estimate, ProportionMethod, proportion
from roccalc.stats.multiclass_confusion import against_the_rest, cross_count, mean
from roccalc.stats.prevalence import AtPrevalence, at_prevalence
from roccalc.stats.sweep import Integers


@dataclass(frozen=True, kw_only=True)
class TwoClassResult(Result, Measures):
    """`matrix` has the true `classes` in its rows. Four counts have neither."""

    confidence: float
    classes: list[str] | None = None
    matrix: list[list[int]] | None = None
    dropped: int = 0
    positive: str | None = None
    beta: float
    f_beta: Estimate
    at_prevalence: AtPrevalence | None


@dataclass(frozen=True, kw_only=True)
class MulticlassConfusion(Result):
    """`per_class` has each class against all others. Weighted means go by true class sizes.

    The weighted kappas are null unless the classes have an order.
    """

    confidence: float
    classes: list[str]
    matrix: list[list[int]]
    dropped: int
    per_class: list[Measures]
    accuracy: Estimate
    mcc: Estimate
    kappa: Estimate
    kappa_linear: Estimate | None
    kappa_quadratic: Estimate | None
    macro_precision: Estimate
    macro_sensitivity: Estimate
    macro_f1: Estimate
    weighted_precision: Estimate
    weighted_sensitivity: Estimate
    weighted_f1: Estimate


ConfusionResult = TwoClassResult | MulticlassConfusion


def analyse(
    data: Dataset | CountTable | Matrix,
    *,
    prevalence: float | None,
    beta: float,
    interval: ProportionMethod,
    confidence: float,
) -> ConfusionResult:
    def two_classes(counts: Matrix) -> TwoClassResult:
        if prevalence and not (counts.positives and counts.negatives):
            raise Refusal(Problem("needs_both_classes", field="prevalence"))
        result = TwoClassResult.of(
            counts,
            confidence,
            interval,
            confidence=confidence,
            beta=beta,
            f_beta=f_score(counts, beta, confidence, interval),
            at_prevalence=None,
            notices=[],
        )
        own = at_prevalence(result, prevalence) if prevalence else None
        return replace(result, at_prevalence=own)

    if isinstance(data, Matrix):
        return two_classes(data)
    if isinstance(data, CountTable):
        classes, matrix, dropped = list(data.classes), np.array(data.counts), 0
    else:
        classes = data.classes_in_use(CLASS_LABELS, PREDICTIONS)
        matrix, dropped = _cross_count(data, classes), data.left_out["missing"]
    # Words are sorted by their letters, which is no order; a ready table has its author's.
    is_ordered = isinstance(data, CountTable) or all(
        is_plain_number(fold(data.former_classes.get(name, name))) for name in classes
    )
    unseen = [name for name, size in zip(classes, matrix.sum(axis=1), strict=True) if not size]
    notices = [Message("unseen_prediction", {"value": name}) for name in unseen[:3]]
    if len(classes) == 2:
        return replace(
            two_classes(against_the_rest(matrix, classes.index(str(data.positive)))),
            classes=classes,
            matrix=matrix.tolist(),
            dropped=dropped,
            positive=data.positive,
            notices=notices,
        )
    if prevalence:
        raise Refusal(Problem("needs_both_classes", field="prevalence"))
    each = [
        Measures.of(against_the_rest(matrix, i), confidence, interval) for i in range(len(classes))
    ]
    accuracy = proportion(int(matrix.trace()), int(matrix.sum()), confidence, method=interval)
    macro = partial(mean, matrix, each, confidence=confidence, is_weighted=False)
    weighted = partial(mean, matrix, each, confidence=confidence, is_weighted=True)
    return MulticlassConfusion(
        confidence=confidence,
        classes=classes,
        matrix=matrix.tolist(),
        dropped=dropped,
        per_class=each,
        accuracy=accuracy,
        mcc=multiclass_confusion.mcc(matrix, each, confidence),
        kappa=kappa(matrix, confidence),
        kappa_linear=kappa(matrix, confidence, power=1) if is_ordered else None,
        kappa_quadratic=kappa(matrix, confidence, power=2) if is_ordered else None,
        macro_precision=macro("precision"),
        macro_sensitivity=macro("sensitivity"),
        macro_f1=macro("f1"),
        weighted_precision=weighted("precision"),
        weighted_sensitivity=accuracy,
        weighted_f1=weighted("f1"),
        notices=notices,
    )


def _cross_count(data: Dataset, classes: list[str]) -> Integers:
    """Counted in each column's own codes, then put in the order of `classes`."""
    true, predicted = data.classes(CLASS_LABELS), data.classes(PREDICTIONS)
    size = max(len(true.classes), len(predicted.classes))
    counted = cross_count(data.used(true.codes), data.used(predicted.codes), size, data.counts)
    matrix = np.zeros((len(classes), len(classes)), dtype=np.int64)
    for row, column in np.argwhere(counted):
        place = classes.index(true.classes[row]), classes.index(predicted.classes[column])
        matrix[place] = counted[row, column]
    return matrix
