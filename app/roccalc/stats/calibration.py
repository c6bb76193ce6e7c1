"""Whether predicted probabilities come true, how to mend them, and what acting on them gains."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import special

from roccalc.stats import calibration_line
from roccalc.stats.backtest import Grade
from roccalc.stats.bands import band_ends
from roccalc.stats.estimate import Estimate, Method, proportion
from roccalc.stats.sweep import Floats, Integers, Sweep

Binning = Literal["equal_count", "equal_width"]
Mapping = Callable[[Floats], Floats]
ADDED_MISS = 0.5


@dataclass(frozen=True)
class CalibrationLoss:
    """`log_loss` is null where it is infinite: a probability of exactly 0 or 1 proved wrong."""

    brier: float
    log_loss: float | None


@dataclass(frozen=True)
class Bin:
    lowest: float
    highest: float
    cases: int
    positives: int
    predicted: float
    observed: Estimate


@dataclass(frozen=True)
class Benefit:
    """Net benefit per case of acting on the model, and of acting on everyone."""

    threshold: float
    tp: int
    fp: int
    net_benefit: float
    treat_all: float


def losses(sweep: Sweep, probabilities: Floats) -> CalibrationLoss:
    """`probabilities` has one for each step: the scores themselves, or recalibrated ones."""
    positives, negatives, misses = sweep.positive_steps, sweep.negative_steps, 1 - probabilities
    squares = np.einsum("i,i,i", positives, misses, misses)
    brier = float(squares + np.einsum("i,i,i", negatives, probabilities, probabilities))
    brier /= sweep.total
    loss = 0.0
    for counts, given in ((positives, probabilities), (negatives, misses)):
        happened = counts > 0
        chances = given.compress(happened)
        if chances.min() == 0:
            return CalibrationLoss(brier, None)
        loss -= float(np.einsum("i,i", counts.compress(happened), np.log(chances, out=chances)))
    return CalibrationLoss(brier, loss / sweep.total)


def brier_interval(sweep: Sweep, brier: float, confidence: float) -> Estimate:
    """Wilson's, for the number of cases at which a proportion would vary as much.

    A few confident misses make most of the variance, and a small sample may have none of them.
    So the variance is taken with half such a miss added.
    """
    errors = np.square(sweep.thresholds[1:])
    fourth_powers = np.einsum("i,i,i", sweep.negative_steps, errors, errors)
    np.square(np.subtract(1, sweep.thresholds[1:], out=errors), out=errors)
    fourth_powers += np.einsum("i,i,i", sweep.positive_steps, errors, errors)
    size = sweep.total + ADDED_MISS
    mean = (brier * sweep.total + ADDED_MISS) / size
    variance = (float(fourth_powers) + ADDED_MISS) / size - mean**2
    cases = sweep.total * (mean * (1 - mean) / variance if variance > 1e-15 else 1)
    _, low, high = proportion(brier * cases, cases, confidence).figures
    return Estimate(brier, low, high, Method("effective_wilson"))


def bin_ends(sweep: Sweep, bins: int, binning: Binning) -> Integers:
    if binning == "equal_count":
        return band_ends(sweep, bins)
    return np.union1d(sweep.points_at(np.arange(bins) / bins), [0])


def reliability(
    sweep: Sweep, probabilities: Floats, ends: Integers, confidence: float
) -> list[Bin]:
    """From the lowest probabilities up."""
    predicted = np.add.reduceat(
        probabilities * (sweep.positive_steps + sweep.negative_steps), ends[:-1]
    )
    bins = []
    for start, end, expected in zip(ends[:-1], ends[1:], predicted.tolist(), strict=True):
        before, through = sweep.matrix(start), sweep.matrix(end)
        cases, positives = through.flagged - before.flagged, through.tp - before.tp
        lowest, highest = float(sweep.thresholds[end]), float(sweep.thresholds[start + 1])
        observed = proportion(positives, cases, confidence)
        bins.append(Bin(lowest, highest, cases, positives, expected / cases, observed))
    return bins[::-1]


def expected_error(bins: Sequence[Bin | Grade]) -> float:
    return sum(abs(b.positives - b.predicted * b.cases) for b in bins) / sum(b.cases for b in bins)


def logits(sweep: Sweep) -> calibration_line.Outcomes:
    """Without probabilities of exactly 0 or 1, whose logit is infinite."""
    scores = sweep.thresholds[1:]
    inner = slice(int(scores[0] == 1), len(scores) - int(scores[-1] == 0))
    positives, p = sweep.positive_steps[inner], scores[inner]
    return calibration_line.Outcomes(
        np.log(p / (1 - p)), positives, positives + sweep.negative_steps[inner]
    )


def logistic_mapping(intercept: float, slope: float) -> Mapping:
    def mapped(probabilities: Floats) -> Floats:
        logit = np.nan_to_num(special.logit(probabilities), nan=np.nan, posinf=1e300, neginf=-1e300)
        return np.asarray(special.expit(intercept + np.clip(slope, -1e7, 1e7) * logit))

    return mapped


def isotonic_mapping(sweep: Sweep) -> Mapping:
    """Interpolated between the fitted scores, and level beyond them."""
    from scipy import optimize

    scores, positives = sweep.thresholds[:0:-1], sweep.positive_steps[::-1]
    cases = positives + sweep.negative_steps[::-1]
    fitted = optimize.isotonic_regression(positives / cases, weights=cases)
    corners = np.union1d(fitted.blocks[:-1], fitted.blocks[1:] - 1)
    knots, levels = scores[corners], fitted.x[corners]
    return lambda probabilities: np.interp(probabilities, knots, levels).clip(0, 1)


def benefits(sweep: Sweep, thresholds: Floats) -> list[Benefit]:
    """Vickers and Elkin (2006): a false alarm weighs the threshold's odds against a hit."""
    points, odds = sweep.points_at(thresholds), thresholds / (1 - thresholds)
    model = (sweep.tp[points] - sweep.fp[points] * odds) / sweep.total
    everyone = (sweep.positives - sweep.negatives * odds) / sweep.total
    columns = (thresholds, sweep.tp[points], sweep.fp[points], model, everyone)
    return list(map(Benefit, *(column.tolist() for column in columns)))
