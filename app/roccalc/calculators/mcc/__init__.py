"""The Matthews correlation coefficient, step by step, beside accuracy and F1."""

from datetime import date

from roccalc.analysis import mcc
from roccalc.analysis.mcc import MccResult
from roccalc.calculators.mcc.report import DESCRIPTION
from roccalc.calculators.shared.counts import CountOptions
from roccalc.calculators.shared.fields import Confidence
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.report.languages import N_


class MccOptions(CountOptions):
    """All four counts are needed."""

    confidence: Confidence = 0.95


def _analyse(study: Study[MccOptions]) -> MccResult:
    return mcc.analyse(study.options.counts, confidence=study.options.confidence)


CALCULATOR = Calculator(
    id="mcc",
    title=N_("MCC calculator"),
    summary=N_(
        "Enter a confusion matrix or 2×2 diagnostic table to get the Matthews correlation "
        "coefficient step by step, beside accuracy and the F1 score."
    ),
    starts_from="counts",
    article_date=date(2027, 1, 2),
    options=MccOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    example={"tp": "45", "fp": "5", "fn": "10", "tn": "50"},
    related=("confusion-matrix", "compare-models", "threshold", "roc-auc"),
)
