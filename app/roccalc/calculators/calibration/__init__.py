"""Whether predicted probabilities come true, their recalibration, and the decision curve."""

from datetime import date
from typing import Annotated

from pydantic import Field

from roccalc.analysis import calibration
from roccalc.analysis.calibration import CalibrationResult
from roccalc.calculators.calibration.report import DESCRIPTION
from roccalc.calculators.calibration.words import WORDS
from roccalc.calculators.shared.fields import AS_COUNT, AS_DECIMAL, Confidence, Trait
from roccalc.calculators.shared.options import Options
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.data.roles import FREQUENCIES, GRADES, LABELS, PROBABILITY
from roccalc.report.languages import N_
from roccalc.stats.calibration import Binning


class CalibrationOptions(Options):
    """The scores are probabilities of the positive class; with `direction=lower`, of the other."""

    threshold: Annotated[float | None, Field(gt=0, lt=1), AS_DECIMAL, Trait.PROPORTION] = Field(
        None, description="For the net benefit; 0.5 by default."
    )
    bins: Annotated[int, Field(ge=2, le=50), AS_COUNT] = Field(10, description="How many groups.")
    binning: Binning = Field("equal_count", description="What the groups have in common.")
    confidence: Confidence = 0.95


def _analyse(study: Study[CalibrationOptions]) -> CalibrationResult:
    options = study.options
    return calibration.analyse(
        study.data,
        study.derivation,
        threshold=options.threshold,
        bins=options.bins,
        binning=options.binning,
        confidence=options.confidence,
    )


CALCULATOR = Calculator(
    id="calibration",
    title=N_("Calibration calculator"),
    summary=N_(
        "Paste outcomes and predicted probabilities to see whether they come true: "
        "calibration plot, Brier score, slope and intercept, recalibration, the "
        "decision curve, and a back-test of rating grades."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 4),
    roles=(LABELS, PROBABILITY, GRADES, FREQUENCIES),
    takes_derivation_data=True,
    options=CalibrationOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "labels": "0; 0; 1; 0; 0; 0; 1; 0; 0; 1; 1; 0; 1; 0; 1; 1; 1; 0; 1; 1",
        "scores": "0.05; 0.08; 0.1; 0.12; 0.15; 0.22; 0.28; 0.3; 0.35; 0.4; "
        "0.55; 0.6; 0.65; 0.72; 0.78; 0.85; 0.88; 0.9; 0.93; 0.96",
        "bins": "4",
    },
    related=("threshold", "roc-auc", "gini-lift", "compare-curves"),
)
