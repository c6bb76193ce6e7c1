"""Whether predicted probabilities come true, their recalibration, and the decision curve."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

import numpy as np
import polars as pl
from pydantic import Field

from roccalc.calculators import scored
from roccalc.calculators.fields import AS_COUNT, AS_PROPORTION, Confidence
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Internal, Result
from roccalc.calculators.settled import Settled, spell_options
from roccalc.calculators.validation import ValidationInputs, about_validation, settle_validation
from roccalc.errors import Message, Refusal
from roccalc.reading.cases import ScoredCases
from roccalc.report import risk_views, tables
from roccalc.report.charts import Chart
from roccalc.report.languages import N_, Language
from roccalc.report.terms import RECALIBRATIONS, Phrases
from roccalc.stats import calibration, logistic
from roccalc.stats.calibration import Benefit, Bin, Binning, CalibrationLoss, Mapping
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Integers, Sweep

DECISION_THRESHOLDS = np.arange(1, 100) / 100


class CalibrationInputs(ValidationInputs):
    """The scores are probabilities of the positive class."""

    threshold: Annotated[float, Field(gt=0, lt=1), AS_PROPORTION] = Field(
        0.5, description="For the net benefit."
    )
    bins: Annotated[int, Field(ge=2, le=50), AS_COUNT] = 10
    binning: Binning = "equal_count"
    confidence: Confidence = 0.95


@dataclass(frozen=True)
class Recalibration(CalibrationLoss):
    """Learned on the validation data alone, and judged on the main data."""

    reliability: list[Bin]
    mapping: Internal[Mapping]


@dataclass(frozen=True, kw_only=True)
class CalibrationResult(Result, CalibrationLoss):
    """`intercept` holds the slope at 1. `baseline_brier` is that of the prevalence alone."""

    cases: scored.Cases
    validation_cases: scored.Cases | None
    confidence: float
    baseline_brier: float
    mean_predicted: float
    observed: float
    slope: Estimate
    intercept: Estimate
    expected_calibration_error: float
    binning: Binning
    reliability: list[Bin]
    at_threshold: Benefit
    decision_curve: list[Benefit]
    recalibrated: dict[str, Recalibration] | None
    data: Internal[ScoredCases]
    validation: Internal[ScoredCases | None]


def compute(inputs: CalibrationInputs) -> CalibrationResult:
    data = inputs.read()
    _require_probabilities(data)
    validation, confidence = inputs.read_validation(data), inputs.confidence
    sweep = scored.sweep_cases(data, "higher")
    probabilities, logits = sweep.thresholds[1:], calibration.logits(sweep)
    ends = calibration.bin_ends(sweep, inputs.bins, inputs.binning)
    bins = calibration.reliability(sweep, probabilities, ends, confidence)
    errors = calibration.errors(sweep, probabilities)
    recalibrated = _recalibrate(validation, sweep, ends, confidence) if validation else None

    notices = []
    if certain := sweep.total - int(logits.cases.sum()):
        notices.append(Message("certain_probabilities", {"count": certain}))
    if errors.log_loss is None:
        notices.append(Message("infinite_log_loss"))
    if recalibrated and "logistic" not in recalibrated:
        notices.append(Message("no_logistic_recalibration"))
    if (
        recalibrated
        and np.isin(recalibrated["isotonic"].mapping(probabilities[[0, -1]]), (0, 1)).any()
    ):
        notices.append(Message("isotonic_certainty"))
    observed = sweep.positives / sweep.total
    return CalibrationResult(
        **vars(errors),
        cases=scored.describe(data, None),
        validation_cases=scored.describe(validation, None) if validation else None,
        confidence=confidence,
        baseline_brier=observed * (1 - observed),
        mean_predicted=sum(b.predicted * b.cases for b in bins) / sweep.total,
        observed=observed,
        slope=logistic.fit(logits, confidence, is_slope_free=True).slope,
        intercept=logistic.fit(logits, confidence, is_slope_free=False).intercept,
        expected_calibration_error=calibration.expected_error(bins),
        binning=inputs.binning,
        reliability=bins,
        at_threshold=calibration.benefits(sweep, np.array([inputs.threshold]))[0],
        decision_curve=calibration.benefits(sweep, DECISION_THRESHOLDS),
        recalibrated=recalibrated,
        data=data,
        validation=validation,
        notices=notices,
        picker=data.rows.source.picker,
    )


def _require_probabilities(data: ScoredCases) -> None:
    """Also settles a mark in doubt: as thousands, no such number would be a probability."""
    is_wrong = (data.numbers.values < 0) | (data.numbers.values > 1)
    if is_wrong.any():
        refusal = data.numbers.column.refuse(
            "out_of_range", int(is_wrong.argmax()), variant="probability"
        )
        raise Refusal(*refusal.problems, picker=data.rows.source.picker)


def _recalibrate(
    validation: ScoredCases, main: Sweep, ends: Integers, confidence: float
) -> dict[str, Recalibration]:
    try:
        _require_probabilities(validation)
    except Refusal as refusal:
        raise about_validation(refusal) from None
    learned_on, mappings = scored.sweep_cases(validation, "higher"), {}
    line = logistic.fit(calibration.logits(learned_on), confidence, is_slope_free=True)
    if line.intercept.value is not None and line.slope.value is not None:
        mappings["logistic"] = calibration.logistic_mapping(line.intercept.value, line.slope.value)
    mappings["isotonic"] = calibration.isotonic_mapping(learned_on)

    def judged(mapping: Mapping) -> Recalibration:
        mended = mapping(main.thresholds[1:])
        bins = calibration.reliability(main, mended, ends, confidence)
        return Recalibration(
            **vars(calibration.errors(main, mended)), reliability=bins, mapping=mapping
        )

    return {name: judged(mapping) for name, mapping in mappings.items()}


def _settle(inputs: CalibrationInputs, result: CalibrationResult) -> Settled:
    options = spell_options(
        **inputs.model_dump(include={"threshold", "bins", "binning", "confidence"})
    )
    return scored.settle_cases(result.data) | settle_validation(result.validation) | options


def _headline(result: CalibrationResult, language: Language) -> tuple[str, str, str]:
    _ = language.gettext
    slope = f"{_('Calibration slope')} {Phrases(language).value(result.slope)}"
    return _("Brier score"), language.formats.fixed(result.brier), slope


def _reliability_chart(result: CalibrationResult, language: Language) -> Chart:
    mended = {
        language.gettext(RECALIBRATIONS[name]): r.reliability
        for name, r in (result.recalibrated or {}).items()
    }
    return risk_views.reliability_chart(
        result.reliability, Phrases(language).ci(result.confidence), mended, language
    )


def _summary_table(result: CalibrationResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    rows = [
        (_("Calibration slope"), result.slope),
        (_("Calibration intercept"), result.intercept),
        (_("Expected calibration error"), Estimate(result.expected_calibration_error)),
    ]
    mended = {f" ({_(RECALIBRATIONS[name])})": r for name, r in (result.recalibrated or {}).items()}
    each: dict[str, CalibrationLoss] = {"": result, **mended}
    for suffix, errors in each.items():
        loss = Estimate(errors.log_loss, reason="certain_miss" if errors.log_loss is None else None)
        rows += [
            (_("Brier score") + suffix, Estimate(errors.brier)),
            (_("Log loss") + suffix, loss),
        ]
    return tables.estimates_table(rows, result.confidence, language)


def _probabilities_table(result: CalibrationResult, language: Language) -> pl.DataFrame:
    """Every row in its own order, so that the new columns can be pasted beside the data."""
    _, data = language.gettext, result.data
    columns = {
        _("True labels"): data.classes.as_series().cast(pl.String),
        _("Predicted probability"): data.numbers.as_series(),
    }
    for name, recalibration in (result.recalibrated or {}).items():
        mended = np.where(
            data.numbers.is_present, recalibration.mapping(data.numbers.values), np.nan
        )
        columns[_(RECALIBRATIONS[name])] = pl.Series(mended, nan_to_null=True)
    return pl.DataFrame(columns)


CALCULATOR = Calculator(
    id="calibration",
    title=N_("Calibration calculator"),
    summary=N_(
        "Paste outcomes and predicted probabilities to see whether they come true: reliability "
        "chart, Brier score, slope and intercept, recalibration and the decision curve."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 2),
    inputs=CalibrationInputs,
    result=CalibrationResult,
    compute=compute,
    example={
        "labels": "0; 0; 1; 0; 0; 0; 1; 0; 0; 1; 1; 0; 1; 0; 1; 1; 1; 0; 1; 1",
        "scores": "0.05; 0.08; 0.1; 0.12; 0.15; 0.22; 0.28; 0.3; 0.35; 0.4; "
        "0.55; 0.6; 0.65; 0.72; 0.78; 0.85; 0.88; 0.9; 0.93; 0.96",
        "bins": "4",
    },
    settle=_settle,
    headline=_headline,
    charts={
        "reliability": View(N_("Reliability chart"), _reliability_chart),
        "decision": View(
            N_("Decision curve"),
            lambda r, language: risk_views.decision_chart(
                r.decision_curve, r.at_threshold, language
            ),
        ),
    },
    tables={
        "summary": View(N_("All measures"), _summary_table),
        "reliability": View(
            N_("Reliability table"),
            lambda r, language: risk_views.reliability_table(r.reliability, r.confidence, language),
        ),
        "decision": View(
            N_("Net benefit"),
            lambda r, language: risk_views.benefit_table(r.decision_curve, language),
        ),
        "probabilities": View(
            N_("Recalibrated probabilities"), _probabilities_table, lambda r: r.recalibrated
        ),
    },
    related=("threshold", "roc-auc", "gini-lift", "compare-curves"),
    passes_data_to=("threshold", "roc-auc", "gini-lift", "compare-curves"),
)
