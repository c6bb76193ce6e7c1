"""The Matthews correlation coefficient, step by step, beside accuracy and F1."""

import math
from dataclasses import dataclass
from datetime import date

import polars as pl

from roccalc.calculators.counts import CountInputs, settle_counts
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Result
from roccalc.report import count_views, tables
from roccalc.report.languages import N_, Language
from roccalc.report.terms import Phrases
from roccalc.stats.confusion import Matrix, measure
from roccalc.stats.estimate import Estimate


class MccInputs(CountInputs):
    """All four counts are needed."""


@dataclass(frozen=True, kw_only=True)
class MccResult(Result, Matrix):
    """`majority_accuracy` is that of always calling the larger class."""

    mcc: Estimate
    numerator: int
    denominator: float
    accuracy: Estimate
    f1: Estimate
    # With the other class as the positive one. The MCC and accuracy stay as they are.
    swapped_f1: Estimate
    majority_accuracy: float


def compute(inputs: MccInputs) -> MccResult:
    m = inputs.matrix()
    measures = measure(m, 0.95)
    return MccResult(
        **vars(m),
        mcc=measures.mcc,
        numerator=m.determinant,
        denominator=math.sqrt(m.margin_product),
        accuracy=Estimate(measures.accuracy.value),
        f1=measures.f1,
        swapped_f1=measure(Matrix(tp=m.tn, fp=m.fn, fn=m.fp, tn=m.tp), 0.95).f1,
        majority_accuracy=max(m.positives, m.negatives) / m.total,
        notices=[],
    )


def _table(result: MccResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    rows = {
        _("MCC"): result.mcc,
        _("Numerator"): Estimate(float(result.numerator)),
        _("Denominator"): Estimate(result.denominator),
        _("Accuracy"): result.accuracy,
        _("F1 score"): result.f1,
    }
    return tables.estimates_table(rows.items(), None, language)


CALCULATOR = Calculator(
    id="mcc",
    title=N_("MCC calculator"),
    summary=N_(
        "Enter four counts to get the Matthews correlation coefficient step by step, "
        "beside accuracy and the F1 score."
    ),
    starts_from="counts",
    article_date=date(2027, 1, 2),
    inputs=MccInputs,
    result=MccResult,
    compute=compute,
    example={"tp": "45", "fp": "5", "fn": "10", "tn": "50"},
    settle=lambda inputs, result: settle_counts(result),
    headline=lambda result, language: Phrases(language).headline("MCC", result.mcc),
    charts={
        "scale": View(
            N_("The scale from −1 to +1"),
            lambda result, language: count_views.mcc_scale(result.mcc, language),
        )
    },
    tables={"measures": View(N_("MCC and its parts"), _table)},
    related=("confusion-matrix", "compare-models", "threshold", "roc-auc"),
)
