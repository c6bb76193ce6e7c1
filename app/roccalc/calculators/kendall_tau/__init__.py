"""Kendall's rank correlation of two variables."""

from datetime import date

from roccalc.analysis import kendall_tau
from roccalc.analysis.kendall_tau import KendallResult, X, Y
from roccalc.calculators.kendall_tau.report import DESCRIPTION
from roccalc.calculators.kendall_tau.words import WORDS
from roccalc.calculators.shared.fields import Confidence
from roccalc.calculators.shared.options import Options
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.report.languages import N_


class KendallOptions(Options):
    """Two numbers for each case."""

    confidence: Confidence = 0.95


def _analyse(study: Study[KendallOptions]) -> KendallResult:
    return kendall_tau.analyse(study.data, confidence=study.options.confidence)


CALCULATOR = Calculator(
    id="kendall-tau",
    title=N_("Kendall’s tau calculator"),
    summary=N_(
        "Paste two columns of numbers to get Kendall’s tau-b with its p-value, the pair counts "
        "and a scatter plot."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 2),
    roles=(X, Y),
    options=KendallOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={"x": "1; 2; 3; 4; 5; 6; 7; 8", "y": "2.5; 1.5; 4; 3; 5.5; 5.5; 8; 7"},
    related=("roc-auc", "gini-lift", "mcc", "odds-ratio"),
)
