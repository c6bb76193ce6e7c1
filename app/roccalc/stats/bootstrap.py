"""Stratified percentile intervals, by resampling the counts of a sweep. Nothing is sorted again."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from roccalc.stats import roc
from roccalc.stats.estimate import Estimate, Method
from roccalc.stats.sweep import Floats, Integers, Sweep, running_total

# Fixed, so that a shared link always shows the same figures.
SEED = 1982
# A batch of this many numbers stays in the processor's cache.
BATCH_SIZE = 2**16
# One multinomial draw for a step costs about as much as drawing this many single cases.
CASES_PER_MULTINOMIAL_DRAW = 20

Statistic = Callable[[Sweep], Floats]


@dataclass(frozen=True)
class Bootstrap:
    """Percentile intervals. `partial_auc` is on the raw scale."""

    replicates: int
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
    return Bootstrap(replicates, **percentile_intervals(sweep, statistics, replicates, confidence))


def percentile_intervals(
    sweep: Sweep, statistics: Mapping[str, Statistic], replicates: int, confidence: float
) -> dict[str, Estimate]:
    batches = [
        [statistic(batch) for statistic in statistics.values()]
        for batch in resample(sweep, replicates)
    ]
    values = np.concatenate(batches, axis=1)
    # Bounds are values that occurred, never interpolated: a threshold must be an observed score.
    tail = (1 - confidence) / 2
    lows = np.quantile(values, tail, axis=1, method="lower")
    highs = np.quantile(values, 1 - tail, axis=1, method="higher")
    return {
        name: Estimate(float(statistic(sweep)), float(low), float(high), Method("bootstrap"))
        for (name, statistic), low, high in zip(statistics.items(), lows, highs, strict=True)
    }


def resample(sweep: Sweep, replicates: int) -> Iterator[Sweep]:
    """Batches of replicates, each class drawn with replacement at its own size."""
    sweep = _merge_runs_of_negatives(sweep)
    random = np.random.default_rng(SEED)
    draw_positives = _sampler(sweep.positive_steps, random)
    draw_negatives = _sampler(sweep.negative_steps, random)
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


def _sampler(steps: Integers, random: np.random.Generator) -> Callable[[int], Integers]:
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
