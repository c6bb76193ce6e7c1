"""Stratified percentile intervals, by resampling the counts of a sweep. Nothing is sorted again."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from roccalc.stats import roc
from roccalc.stats.estimate import Estimate, Method, proportion
from roccalc.stats.sweep import Floats, Integers, Sweep, running_total

# Fixed, so that a shared link always shows the same figures.
SEED = 1982
# A batch of this many numbers stays in the processor's cache.
BATCH_SIZE = 2**16
# One multinomial draw for a step costs about as much as drawing this many single cases.
CASES_PER_MULTINOMIAL_DRAW = 20
# The band has a point at each multiple of 1 / BAND_STEPS between the false positive rates 0 and 1.
BAND_STEPS = 100

Statistic = Callable[[Sweep], Floats]


@dataclass(frozen=True)
class BandPoint:
    """The curve's sensitivity at one false positive rate, with its pointwise interval."""

    fpr: float
    sensitivity: float
    low: float
    high: float


@dataclass(frozen=True)
class Bootstrap:
    """Percentile intervals. `partial_auc` is on the raw scale."""

    replicates: int
    band: list[BandPoint]
    auc: Estimate
    average_precision: Estimate
    best_threshold: Estimate
    partial_auc: Estimate | None = None


def bootstrap(
    sweep: Sweep, replicates: int, confidence: float, max_fpr: float | None = None
) -> Bootstrap:
    statistics: dict[str, Statistic] = {
        "auc": roc.area,
        "average_precision": roc.average_precision,
        "best_threshold": roc.first_youden_threshold,
    }
    if max_fpr is not None:
        statistics["partial_auc"] = partial(roc.raw_partial_area, max_fpr=max_fpr)
    *values, heights = replicate(sweep, [*statistics.values(), _heights], replicates)
    intervals = {
        name: Estimate(float(statistic(sweep)), *percentiles(each, confidence), Method("bootstrap"))
        for (name, statistic), each in zip(statistics.items(), values, strict=True)
    }
    return Bootstrap(replicates, _band(sweep, heights, confidence), **intervals)


def percentiles(values: Floats, confidence: float) -> tuple[float, float]:
    """Values that occurred, never interpolated: a threshold must be an observed score."""
    ordered, tail = np.sort(values), (1 - confidence) / 2
    last = len(ordered) - 1
    return float(ordered[math.floor(last * tail)]), float(ordered[math.ceil(last * (1 - tail))])


def percentiles_or_wilson(
    rates: Floats, wilson: Estimate, confidence: float
) -> tuple[float, float]:
    """The wider on each side. Near 0 and 1 the replicates hardly vary, or not at all."""
    (low, high), (_, wilson_low, wilson_high) = percentiles(rates, confidence), wilson.figures
    return min(low, wilson_low), max(high, wilson_high)


def replicate(sweep: Sweep, statistics: Sequence[Statistic], replicates: int) -> list[Floats]:
    batches = [[each(batch) for each in statistics] for batch in resample(sweep, replicates)]
    return [np.concatenate(values) for values in zip(*batches, strict=True)]


def _heights(sweep: Sweep) -> Floats:
    """Each row's sensitivities along the band. The rows are laid end to end, for one look-up."""
    tp, fp = np.atleast_2d(sweep.tp, sweep.fp)
    starts = np.arange(len(tp))[:, None] * (sweep.negatives + 1)
    at = np.arange(1, BAND_STEPS) * sweep.negatives / BAND_STEPS
    return np.asarray(np.interp(at + starts, (fp + starts).ravel(), tp.ravel()) / sweep.positives)


def _band(sweep: Sweep, heights: Floats, confidence: float) -> list[BandPoint]:
    points = []
    for step, (own, rates) in enumerate(
        zip(_heights(sweep)[0].tolist(), heights.T, strict=True), 1
    ):
        wilson = proportion(own * sweep.positives, sweep.positives, confidence)
        bounds = percentiles_or_wilson(rates, wilson, confidence)
        points.append(BandPoint(step / BAND_STEPS, own, *bounds))
    return points


def resample(sweep: Sweep, replicates: int) -> Iterator[Sweep]:
    """Batches of replicates, each class drawn with replacement at its own size."""
    sweep = _merge_runs_of_negatives(sweep)
    random = np.random.default_rng(SEED)
    draw_positives = sampler(sweep.positive_steps, random)
    draw_negatives = sampler(sweep.negative_steps, random)
    work = min(sweep.total, CASES_PER_MULTINOMIAL_DRAW * len(sweep))
    batch = max(BATCH_SIZE // work, 1)
    for done in range(0, replicates, batch):
        rows = min(batch, replicates - done)
        tp, fp = running_total(draw_positives(rows)), running_total(draw_negatives(rows))
        yield Sweep(sweep.thresholds, tp, fp, sweep.direction)


def _merge_runs_of_negatives(sweep: Sweep) -> Sweep:
    """Points inside a level stretch of the curve change no statistic, in any replicate."""
    rises = sweep.positive_steps > 0
    return sweep.take(np.flatnonzero(np.concatenate([[True], rises[:-1] | rises[1:], [True]])))


def sampler(steps: Integers, random: np.random.Generator) -> Callable[[int], Integers]:
    """A function that redraws one class's counts at each step, for a number of replicates."""
    size, width = int(steps.sum()), len(steps)
    if size > CASES_PER_MULTINOMIAL_DRAW * width:
        return lambda rows: random.multinomial(size, steps / size, rows)

    step_of_case = np.repeat(np.arange(width), steps)

    def draw(rows: int) -> Integers:
        cells = step_of_case.take(random.integers(size, size=(rows, size)))
        cells += np.arange(rows)[:, None] * width
        return np.bincount(cells.ravel(), minlength=rows * width).reshape(rows, width)

    return draw
