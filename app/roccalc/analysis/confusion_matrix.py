"""Every measure of a confusion matrix, from four counts or from labels and predictions."""

from dataclasses import dataclass, replace

import numpy as np

from roccalc.analysis.result import Result
from roccalc.data.dataset import Dataset
from roccalc.data.roles import CLASS_LABELS, PREDICTIONS
from roccalc.errors import Message, Problem, Refusal
from roccalc.stats import multiclass_confusion
from roccalc.stats.confusion import Matrix, Measures, f_score
from roccalc.stats.estimate import Estimate, ProportionMethod, proportion
from roccalc.stats.multiclass_confusion import against_the_rest, cross_count, mean
from roccalc.stats.prevalence import AtPrevalence, at_prevalence
from roccalc.stats.sweep import Integers


@dataclass(frozen=True, kw_only=True)
class TwoClassResult(Result, Measures):
    """`matrix` has the true classes in its rows, sorted. From four counts, both are null."""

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
    """`per_class` has each class against all others. Weighted means go by true class sizes."""

    confidence: float
    classes: list[str]
    matrix: list[list[int]]
    dropped: int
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


ConfusionResult = TwoClassResult | MulticlassConfusion


def analyse(
    data: Dataset | Matrix,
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
            f_beta=f_score(counts, beta),
            at_prevalence=None,
            notices=[],
        )
        own = at_prevalence(result, prevalence) if prevalence else None
        return replace(result, at_prevalence=own)

    if isinstance(data, Matrix):
        return two_classes(data)
    classes = data.classes_in_use(CLASS_LABELS, PREDICTIONS)
    matrix, dropped = _cross_count(data, classes), data.left_out["missing"]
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
    equally, by_size = [1] * len(each), [m.positives for m in each]
    return MulticlassConfusion(
        confidence=confidence,
        classes=classes,
        matrix=matrix.tolist(),
        dropped=dropped,
        per_class=each,
        accuracy=proportion(int(matrix.trace()), int(matrix.sum()), confidence, method=interval),
        mcc=multiclass_confusion.mcc(each),
        kappa=multiclass_confusion.kappa(each),
        macro_precision=mean([m.precision for m in each], equally),
        macro_sensitivity=mean([m.sensitivity for m in each], equally),
        macro_f1=mean([m.f1 for m in each], equally),
        weighted_precision=mean([m.precision for m in each], by_size),
        weighted_sensitivity=mean([m.sensitivity for m in each], by_size),
        weighted_f1=mean([m.f1 for m in each], by_size),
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
