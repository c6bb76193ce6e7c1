"""The credit analyst's view of a score: Gini, KS, bands and lift. The bad case is the event."""

from datetime import date

from roccalc.analysis import gini_lift
from roccalc.analysis.gini_lift import GiniResult
from roccalc.calculators.gini_lift.report import DESCRIPTION
from roccalc.calculators.gini_lift.words import WORDS
from roccalc.calculators.shared.auc_interval import AucOptions
from roccalc.calculators.shared.fields import Confidence
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.data.roles import FREQUENCIES, GRADES, LABELS, SCORE
from roccalc.report.languages import N_


class GiniOptions(AucOptions):
    """`positive` is the bad class. Where high points are safe, `direction` is `lower`."""

    confidence: Confidence = 0.95


def _analyse(study: Study[GiniOptions]) -> GiniResult:
    options = study.options
    return gini_lift.analyse(
        study.data,
        study.derivation,
        confidence=options.confidence,
        auc_interval=options.auc_interval,
    )


CALCULATOR = Calculator(
    id="gini-lift",
    title=N_("Gini, KS and lift calculator"),
    summary=N_(
        "Paste good and bad outcomes with their points to validate a scorecard: Gini with its "
        "interval, KS, lift, and its stability (PSI) against the development sample."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 4),
    roles=(LABELS, SCORE, GRADES, FREQUENCIES),
    takes_derivation_data=True,
    options=GiniOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "labels": "1; 1; 1; 0; 1; 0; 0; 1; 0; 0; 0; 0; 1; 0; 0; 0; 0; 0; 0; 0",
        "scores": "412; 438; 455; 471; 486; 502; 517; 529; 544; 558; "
        "571; 583; 596; 610; 627; 641; 658; 674; 692; 715",
        "direction": "lower",
    },
    related=("roc-auc", "threshold", "calibration", "compare-curves"),
)
