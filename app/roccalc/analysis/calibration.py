"""Whether predicted probabilities come true, their recalibration, and the decision curve."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from roccalc.analysis import scored
from roccalc.analysis.result import Internal, Result
from roccalc.data.dataset import ClassColumn, Dataset
from roccalc.data.names import in_natural_order
from roccalc.data.roles import GRADES, LABELS, PROBABILITY
from roccalc.errors import Doubt, Message
from roccalc.stats import calibration, calibration_line
from roccalc.stats.backtest import Grade, HosmerLemeshow, back_test, hosmer_lemeshow
from roccalc.stats.calibration import Benefit, Bin, Binning, Mapping
from roccalc.stats.estimate import Estimate, significance_level
from roccalc.stats.sweep import Floats, Integers, Sweep, sweep_scores

DECISION_THRESHOLDS = np.arange(1, 100) / 100
# For rare events, most of the curve's course lies below the first of those.
LOW_THRESHOLDS = np.geomspace(1e-5, 0.01, 60, endpoint=False)


@dataclass(frozen=True, kw_only=True)
class Recalibration:
    """Learned on the derivation data alone, and judged on the main data."""

    brier: float
    log_loss: float | None
    reliability: list[Bin]
    mapping: Internal[Mapping]


@dataclass(frozen=True, kw_only=True)
class CalibrationResult(Result):
    """`intercept` holds the slope at 1. `baseline_brier` is that of the prevalence alone.

    `log_loss` is null where it is infinite: a probability of exactly 0 or 1 proved wrong.
    `grades` run from the lowest predicted rate up. `underestimated` names those whose `jeffreys_p`
    is below `alpha`, which is 1 − `confidence`, and `all_grades` tests the cases as one grade.
    """

    cases: scored.Cases
    validation_cases: scored.Cases | None
    confidence: float
    brier: float
    brier_interval: Estimate
    log_loss: float | None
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
    grades: list[Grade] | None
    all_grades: Grade | None
    underestimated: list[str] | None
    hosmer_lemeshow: HosmerLemeshow | None
    alpha: float
    is_threshold_given: Internal[bool]
    low_decision_curve: Internal[list[Benefit]]
    # Of every row, gaps included.
    labels: Internal[ClassColumn]
    probabilities: Internal[Floats]

    @property
    def reports_net_benefit(self) -> bool:
        """A back-test treats nobody, unless a threshold was asked for."""
        return self.is_threshold_given or not self.grades


def analyse(
    data: Dataset,
    derivation: Dataset | None,
    *,
    threshold: float | None,
    bins: int,
    binning: Binning,
    confidence: float,
) -> CalibrationResult:
    sweep, direction = _sweep(data), data.numbers(PROBABILITY).direction
    probabilities, logits = sweep.thresholds[1:], calibration.logits(sweep)
    ends = calibration.bin_ends(sweep, bins, binning)
    reliability = calibration.reliability(sweep, probabilities, ends, confidence)
    loss = calibration.losses(sweep, probabilities)
    slope = calibration_line.fit(logits, confidence, is_slope_free=True).slope
    recalibrated = _recalibrate(_sweep(derivation), sweep, ends, confidence) if derivation else None

    notices: list[Message] = []
    if (slope.value or 0) < 0 or (slope.reason == "separation" and not sweep.tp[1]):
        notices.append(Doubt("negative_slope", answers=(scored.reversal(direction),)))
    if certain := sweep.total - int(logits.cases.sum()):
        notices.append(Message("certain_probabilities", {"count": certain}))
    if loss.log_loss is None:
        notices.append(Message("infinite_log_loss"))
    if recalibrated:
        notices += _recalibration_notices(recalibrated, probabilities)

    observed, alpha = sweep.positives / sweep.total, significance_level(confidence)
    grades = _grades(data, confidence) if GRADES in data else None
    stated_direction = direction if direction == "lower" else None
    return CalibrationResult(
        cases=scored.describe(data, stated_direction),
        validation_cases=scored.describe(derivation, stated_direction) if derivation else None,
        confidence=confidence,
        brier=loss.brier,
        brier_interval=calibration.brier_interval(sweep, loss.brier, confidence),
        log_loss=loss.log_loss,
        baseline_brier=observed * (1 - observed),
        mean_predicted=sum(b.predicted * b.cases for b in reliability) / sweep.total,
        observed=observed,
        slope=slope,
        intercept=calibration_line.fit(logits, confidence, is_slope_free=False).intercept,
        expected_calibration_error=calibration.expected_error(grades or reliability),
        binning=binning,
        reliability=reliability,
        at_threshold=calibration.benefits(sweep, np.array([threshold or 0.5]))[0],
        decision_curve=calibration.benefits(sweep, DECISION_THRESHOLDS),
        low_decision_curve=calibration.benefits(sweep, LOW_THRESHOLDS),
        recalibrated=recalibrated,
        grades=grades,
        all_grades=back_test("", sweep, confidence) if grades else None,
        underestimated=[g.name for g in grades if g.jeffreys_p < alpha] if grades else None,
        hosmer_lemeshow=hosmer_lemeshow(grades) if grades else None,
        alpha=alpha,
        notices=notices,
        is_threshold_given=threshold is not None,
        labels=data.classes(LABELS),
        probabilities=_of_the_positive_class(data),
    )


def _of_the_positive_class(data: Dataset) -> Floats:
    """Where lower scores are positive, they are the other class's probabilities."""
    column = data.numbers(PROBABILITY)
    # Rounded, as 1 − 0.9 would fall short of the threshold 0.1.
    return column.values if column.direction == "higher" else (1 - column.values).round(15)


def _sweep(data: Dataset) -> Sweep:
    probabilities = data.used(_of_the_positive_class(data))
    return sweep_scores(data.is_positive, probabilities, counts=data.counts)


def _grades(data: Dataset, confidence: float) -> list[Grade]:
    sweeps = scored.subsets(data, GRADES).sweeps(data.used(_of_the_positive_class(data)), "higher")
    by_name = {name: back_test(name, sweep, confidence) for name, sweep in sweeps}
    return sorted((by_name[name] for name in in_natural_order(by_name)), key=lambda g: g.predicted)


def _recalibrate(
    learned_on: Sweep, main: Sweep, ends: Integers, confidence: float
) -> dict[str, Recalibration]:
    mappings = {}
    line = calibration_line.fit(calibration.logits(learned_on), confidence, is_slope_free=True)
    if line.intercept.value is not None and line.slope.value is not None:
        mappings["logistic"] = calibration.logistic_mapping(line.intercept.value, line.slope.value)
    mappings["isotonic"] = calibration.isotonic_mapping(learned_on)

    def judged(mapping: Mapping) -> Recalibration:
        mended = mapping(main.thresholds[1:])
        loss = calibration.losses(main, mended)
        return Recalibration(
            brier=loss.brier,
            log_loss=loss.log_loss,
            reliability=calibration.reliability(main, mended, ends, confidence),
            mapping=mapping,
        )

    return {name: judged(mapping) for name, mapping in mappings.items()}


def _recalibration_notices(
    recalibrated: dict[str, Recalibration], probabilities: Floats
) -> Iterator[Message]:
    if "logistic" not in recalibrated:
        yield Message("no_logistic_recalibration")
    if np.isin(recalibrated["isotonic"].mapping(probabilities[[0, -1]]), (0, 1)).any():
        yield Message("isotonic_certainty")
