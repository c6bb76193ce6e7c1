"""AUCs for more than two classes: each against the rest, their means, and Hand and Till's."""

from datetime import date

from roccalc.analysis import multiclass_auc
from roccalc.analysis.multiclass_auc import MulticlassResult
from roccalc.calculators.multiclass_auc.report import DESCRIPTION
from roccalc.calculators.shared.auc_interval import AucOptions
from roccalc.calculators.shared.fields import Confidence
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.data.roles import CLASS_LABELS, CLASS_SCORES, FREQUENCIES
from roccalc.report.languages import N_


class MulticlassOptions(AucOptions):
    """The table has the true labels and, headed by each class's name, that class's scores."""

    confidence: Confidence = 0.95


def _analyse(study: Study[MulticlassOptions]) -> MulticlassResult:
    return multiclass_auc.analyse(
        study.data, confidence=study.options.confidence, auc_interval=study.options.auc_interval
    )


CALCULATOR = Calculator(
    id="multiclass-auc",
    title=N_("Multiclass AUC calculator"),
    summary=N_(
        "Paste true classes with one column of scores for each class to get every class’s AUC, "
        "their means, and Hand and Till’s measure."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 2),
    roles=(CLASS_LABELS, CLASS_SCORES, FREQUENCIES),
    options=MulticlassOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    example={
        "table": "y; A; B; C\n"
        "A; 0.7; 0.2; 0.1\nA; 0.6; 0.1; 0.3\nA; 0.5; 0.4; 0.1\nA; 0.3; 0.5; 0.2\nA; 0.8; 0.1; 0.1\n"
        "B; 0.2; 0.6; 0.2\nB; 0.4; 0.4; 0.2\nB; 0.1; 0.7; 0.2\nB; 0.3; 0.2; 0.5\n"
        "C; 0.1; 0.2; 0.7\nC; 0.2; 0.5; 0.3\nC; 0.4; 0.2; 0.4"
    },
    related=("roc-auc", "confusion-matrix", "compare-curves", "sample-size"),
)
