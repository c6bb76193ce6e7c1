"""Several confusion matrices, and how their ranking turns with the measure."""

from datetime import date

from pydantic import Field

from roccalc.analysis import compare_models
from roccalc.analysis.compare_models import FN, FP, MODELS, TN, TP, ModelsResult
from roccalc.calculators.compare_models.report import DESCRIPTION
from roccalc.calculators.compare_models.words import WORDS
from roccalc.calculators.shared.options import Options
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.report.languages import N_
from roccalc.stats.ranking import Measure


class ModelsOptions(Options):
    """The table has one row for each model. Columns headed TP, FP, FN and TN need no naming."""

    first_measure: Measure = Field("accuracy", description="With `second_measure`, for `swapped`.")
    second_measure: Measure = Field("f1", description="With `first_measure`, for `swapped`.")


def _analyse(study: Study[ModelsOptions]) -> ModelsResult:
    options = study.options
    return compare_models.analyse(
        study.data, first_measure=options.first_measure, second_measure=options.second_measure
    )


CALCULATOR = Calculator(
    id="compare-models",
    title=N_("Model ranking calculator"),
    summary=N_(
        "Paste the confusion matrices of several models and see how their ranking depends "
        "on the measure."
    ),
    starts_from="models",
    article_date=date(2027, 1, 2),
    roles=(MODELS, TP, FP, FN, TN),
    options=ModelsOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "table": "Model; TP; FP; FN; TN\nAlpha; 23; 12; 38; 179\nBeta; 17; 8; 44; 183\n"
        "Gamma; 32; 26; 29; 165\nDelta; 35; 42; 26; 149\nEpsilon; 38; 36; 23; 155"
    },
    related=("compare-curves", "compare-tests", "confusion-matrix", "threshold"),
)
