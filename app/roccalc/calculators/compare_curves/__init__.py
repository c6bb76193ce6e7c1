"""Several ROC curves on one figure, with tests of their differences and a table for a paper."""

from datetime import date

from pydantic import Field

from roccalc.analysis import compare_curves
from roccalc.analysis.compare_curves import CurvesResult
from roccalc.calculators.compare_curves.report import DESCRIPTION
from roccalc.calculators.compare_curves.words import WORDS
from roccalc.calculators.shared.auc_interval import AucOptions
from roccalc.calculators.shared.costs import CostOptions
from roccalc.calculators.shared.fields import Confidence, MaxFpr, Threshold
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.data.roles import FOLDS, FREQUENCIES, GROUPS, LABELS, SCORES
from roccalc.report.languages import N_


class CurvesOptions(AucOptions, CostOptions):
    """Without `score_columns`, all columns but the labels are scores."""

    threshold: Threshold = Field(
        None, description="One for all curves. By default each model's own best, in all groups."
    )
    max_fpr: MaxFpr = None
    confidence: Confidence = 0.95


def _analyse(study: Study[CurvesOptions]) -> CurvesResult:
    options = study.options
    return compare_curves.analyse(
        study.data,
        threshold=options.threshold,
        costs=options.costs,
        max_fpr=options.max_fpr,
        confidence=options.confidence,
        auc_interval=options.auc_interval,
    )


CALCULATOR = Calculator(
    id="compare-curves",
    title=N_("ROC curve comparison"),
    summary=N_(
        "Paste true classes or diagnoses with several scores or markers to get their ROC "
        "curves on one figure, DeLong tests of the differences, and results by cost, by fold "
        "and by group."
    ),
    starts_from="models",
    article_date=date(2027, 1, 4),
    roles=(LABELS, SCORES, GROUPS, FOLDS, FREQUENCIES),
    options=CurvesOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "table": "Status; Alpha; Beta; Gamma\n"
        "1; 9.1; 64; 4\n1; 8.4; 71; 3\n1; 7.9; 48; 5\n1; 7.2; 58; 2\n1; 6.8; 39; 4\n"
        "1; 6.5; 66; 1\n1; 5.9; 52; 3\n1; 5.6; 45; 2\n1; 4.8; 61; 5\n1; 4.1; 35; 3\n"
        "0; 6.1; 55; 2\n0; 5.2; 42; 4\n0; 4.6; 60; 1\n0; 4.3; 31; 3\n0; 3.9; 47; 2\n"
        "0; 3.5; 37; 5\n0; 3.2; 50; 1\n0; 2.8; 28; 3\n0; 2.4; 44; 2\n0; 1.7; 33; 4"
    },
    related=("roc-auc", "threshold", "compare-tests", "sample-size"),
    passes_on={"compare-tests": lambda study, result: compare_curves.as_tests(study.data, result)},
)
