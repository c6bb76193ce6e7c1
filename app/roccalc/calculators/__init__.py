"""The calculators. Each has a folder with its record, its report and its own words."""

from functools import cache, reduce
from importlib import import_module
from operator import or_

from roccalc.calculators.shared.record import AnyCalculator
from roccalc.data.roles import can_fill
from roccalc.report.languages import Language
from roccalc.report.messages import SHARED_WORDS
from roccalc.report.phrases import Phrases

# In the order in which the site lists them.
FOLDERS = (
    "roc_auc",
    "markers",
    "combine",
    "threshold",
    "gini_lift",
    "calibration",
    "multiclass_auc",
    "kendall_tau",
    "confusion_matrix",
    "mcc",
    "odds_ratio",
    "compare_tests",
    "compare_curves",
    "compare_models",
    "sample_size",
)
CALCULATORS: tuple[AnyCalculator, ...] = tuple(
    import_module(f"{__name__}.{folder}").CALCULATOR for folder in FOLDERS
)
BY_ID = {calculator.id: calculator for calculator in CALCULATORS}
# A code or a field means the same in every calculator, so one vocabulary serves them all.
WORDS = reduce(or_, (calculator.words for calculator in CALCULATORS), SHARED_WORDS)


@cache
def phrases(language: Language) -> Phrases:
    return Phrases(language, WORDS)


@cache
def takers_of(calculator: AnyCalculator) -> list[AnyCalculator]:
    """The other calculators that can use this one's data."""
    others = (other for other in CALCULATORS if other is not calculator)
    return [other for other in others if can_fill(calculator.roles, other.roles)]
