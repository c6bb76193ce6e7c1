"""The Matthews correlation coefficient, step by step, beside accuracy and F1."""

import math
from dataclasses import dataclass

from roccalc.analysis.result import Result
from roccalc.stats.confusion import Matrix, Measures, f_score
from roccalc.stats.estimate import Estimate


@dataclass(frozen=True, kw_only=True)
class MccResult(Result, Matrix):
    """`majority_accuracy` is that of always predicting the larger class."""

    confidence: float
    mcc: Estimate
    numerator: int
    denominator: float
    accuracy: Estimate
    f1: Estimate
    # With the other class as the positive one. The MCC and accuracy stay as they are.
    swapped_f1: Estimate
    majority_accuracy: float


def analyse(m: Matrix, *, confidence: float) -> MccResult:
    measures = Measures.of(m, confidence)
    return MccResult(
        tp=m.tp,
        fp=m.fp,
        fn=m.fn,
        tn=m.tn,
        confidence=confidence,
        mcc=measures.mcc,
        numerator=m.determinant,
        denominator=math.sqrt(m.margin_product),
        accuracy=measures.accuracy,
        f1=measures.f1,
        swapped_f1=f_score(Matrix(tp=m.tn, fp=m.fn, fn=m.fp, tn=m.tp), 1, confidence),
        majority_accuracy=max(m.positives, m.negatives) / m.total,
        notices=[],
    )
