"""Yes/no tests or classifiers on the same cases, with McNemar tests of their differences."""

from datetime import date

from roccalc.analysis import compare_tests
from roccalc.calculators.compare_tests.report import DESCRIPTION
from roccalc.calculators.compare_tests.words import WORDS
from roccalc.calculators.shared.fields import Confidence
from roccalc.calculators.shared.options import Options
from roccalc.calculators.shared.record import Calculator
from roccalc.data.roles import FREQUENCIES, LABELS, TESTS
from roccalc.report.languages import N_

# The truth, two results, and how many made-up cases have them.
EXAMPLE = (
    *(("1; 1; 1", 11), ("1; 1; 0", 2), ("1; 0; 1", 4), ("1; 0; 0", 1)),
    *(("0; 0; 0", 13), ("0; 0; 1", 9), ("0; 1; 0", 1), ("0; 1; 1", 2)),
)


class TestsOptions(Options):
    """One column is the truth, and each of `prediction_columns` holds a test's results."""

    confidence: Confidence = 0.95


CALCULATOR = Calculator(
    id="compare-tests",
    title=N_("Compare yes/no tests (McNemar)"),
    summary=N_(
        "Paste the diagnosis and the results of two or more tests or classifiers on the same "
        "cases to see whether their sensitivity, specificity or accuracy differs."
    ),
    starts_from="study",
    article_date=date(2027, 1, 4),
    roles=(LABELS, TESTS, FREQUENCIES),
    options=TestsOptions,
    analyse=lambda study: compare_tests.analyse(study.data, confidence=study.options.confidence),
    description=DESCRIPTION,
    words=WORDS,
    example={
        "table": "\n".join(
            ["Gold; Alpha; Beta", *(row for row, cases in EXAMPLE for _ in range(cases))]
        )
    },
    related=("confusion-matrix", "compare-curves", "markers", "sample-size"),
)
