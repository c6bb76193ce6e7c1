"""The ROC curve and its summaries, each a few lines on top of the sweep.

Functions that return arrays give one value for each row of the sweep, so the bootstrap uses the
very code that makes the estimate.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from roccalc.stats.estimate import Estimate, proportion
from roccalc.stats.sweep import STRETCH, Floats, Integers, Sweep, steps_of

TINY = np.finfo(np.float64).tiny


@dataclass(frozen=True)
class Pairs:
    """All pairs of one positive and one negative case, by how the score orders them."""

    concordant: int
    tied: int
    discordant: int
    total: int


@dataclass(frozen=True)
class Point:
    """A point of the ROC curve. A null threshold flags nobody."""

    threshold: float | None
    tp: int
    fp: int
    tpr: float
    fpr: float


@dataclass(frozen=True)
class Optimum:
    """A threshold with the highest Youden's J. A null threshold flags nobody."""

    threshold: float | None
    sensitivity: float
    specificity: float
    j: float


@dataclass(frozen=True)
class Placement:
    """The positives with one score, and the negatives that each of them outranks or ties with."""

    score: float
    positives: int
    outranked: int
    tied: int


@dataclass(frozen=True)
class PartialArea:
    """The area from a false positive rate of 0 up to `max_fpr`, on three scales."""

    max_fpr: float
    raw: float
    mcclish: float
    mean_sensitivity: float


@dataclass(frozen=True)
class Curve:
    """Chosen points of a sweep, as columns."""

    thresholds: Floats
    tp: Integers
    fp: Integers
    fn: Integers
    tn: Integers
    sensitivity: Floats
    specificity: Floats
    fpr: Floats
    j: Floats


def curve(sweep: Sweep, points: Integers | slice = slice(None)) -> Curve:
    positives, negatives = sweep.positives, sweep.negatives
    tp, fp = sweep.tp[points], sweep.fp[points]
    tn = negatives - fp
    return Curve(
        thresholds=sweep.thresholds[points],
        tp=tp,
        fp=fp,
        fn=positives - tp,
        tn=tn,
        sensitivity=tp / positives,
        specificity=tn / negatives,
        fpr=fp / negatives,
        j=scaled_youden(sweep, points) / (positives * negatives),
    )


def area(sweep: Sweep) -> Floats:
    """The AUC: the share of pairs in the right order, a tied pair counting half."""
    doubled = np.einsum("...i,...i", sweep.negative_steps, sweep.tp[..., :-1] + sweep.tp[..., 1:])
    return np.asarray(doubled / (2 * sweep.positives * sweep.negatives))


def count_pairs(sweep: Sweep) -> Pairs:
    concordant = not_discordant = 0
    for tp, fp in sweep.stretches():
        negatives = steps_of(fp)
        concordant += int(np.einsum("i,i", negatives, tp[:-1]))
        not_discordant += int(np.einsum("i,i", negatives, tp[1:]))
    total = sweep.positives * sweep.negatives
    return Pairs(concordant, not_discordant - concordant, total - not_discordant, total)


def average_precision(sweep: Sweep, negative_weight: float = 1) -> Floats:
    """The step sum of precision over sensitivity. Trapezoids would overstate it."""
    total = np.zeros(sweep.tp.shape[:-1])
    for tp, fp in sweep.stretches():
        hits = tp.astype(np.float64)
        total += np.einsum("...i,...i", steps_of(hits), _precisions(hits, fp, negative_weight))
    return np.asarray(total / sweep.positives)


def average_precision_interval(sweep: Sweep, confidence: float) -> Estimate:
    """Wilson's, as for a proportion of the positives, over whom it is a mean."""
    value = float(average_precision(sweep))
    return replace(proportion(value * sweep.positives, sweep.positives, confidence), value=value)


def precisions(sweep: Sweep, negative_weight: float = 1) -> Floats:
    """After each step. Each negative counts `negative_weight` times, for another prevalence."""
    return _precisions(sweep.tp, sweep.fp, negative_weight)


def _precisions(tp: Integers | Floats, fp: Integers, negative_weight: float) -> Floats:
    flagged = fp[..., 1:] * float(negative_weight)
    flagged += tp[..., 1:]
    # A replicate may not have drawn the top scores; such steps weigh nothing.
    np.divide(tp[..., 1:], np.maximum(flagged, TINY, out=flagged), out=flagged)
    return np.asarray(flagged, dtype=np.float64)


def raw_partial_area(sweep: Sweep, max_fpr: float) -> Floats:
    """The area up to `max_fpr`, the curve being interpolated at that limit."""
    # Steps that lie beyond the limit in every row add nothing.
    leftmost = sweep.fp if sweep.fp.ndim == 1 else sweep.fp.min(axis=0)
    end = int(np.searchsorted(leftmost, math.ceil(max_fpr * sweep.negatives))) + 1
    tp, fp = sweep.tp[..., :end], sweep.fp[..., :end]
    widths = np.diff(np.minimum(fp / sweep.negatives, max_fpr))
    share_of_step = widths * sweep.negatives / np.maximum(np.diff(fp), 1)
    heights = tp[..., :-1] + np.diff(tp) * share_of_step / 2
    return np.asarray(np.einsum("...i,...i", widths, heights) / sweep.positives)


def partial_area(sweep: Sweep, max_fpr: float) -> PartialArea:
    """McClish's scale maps chance to 0.5 and perfection to 1; it may fall below 0.5."""
    raw = float(raw_partial_area(sweep, max_fpr))
    chance = max_fpr**2 / 2
    return PartialArea(max_fpr, raw, (1 + (raw - chance) / (max_fpr - chance)) / 2, raw / max_fpr)


def youden_points(sweep: Sweep) -> Integers:
    """Every point with the highest Youden's J, the most sensitive first."""
    highest = 0
    points: list[Integers] = []
    for start in range(0, len(sweep), STRETCH):
        j = scaled_youden(sweep, slice(start, start + STRETCH))
        if (own := j.max()) > highest:
            highest, points = own, []
        if own == highest:
            points.append(start + np.flatnonzero(j == own))
    return np.concatenate(points)[::-1]


def first_youden_threshold(sweep: Sweep) -> Floats:
    """The most sensitive optimum, among the scores that each replicate has drawn.

    That optimum is always the score of some positive case, so other steps are ruled out.
    """
    j = np.where(sweep.positive_steps > 0, scaled_youden(sweep, slice(1, None)), -1)
    return np.asarray(sweep.thresholds[len(sweep) - 1 - np.argmax(j[..., ::-1], axis=-1)])


def evenly_spaced(count: int, most: int) -> Integers:
    """All indices below `count`, or `most` of them from the first to the last."""
    if count <= most:
        return np.arange(count)
    return np.asarray(np.rint(np.arange(most) * ((count - 1) / max(most - 1, 1))), np.int64)


def list_points(sweep: Sweep, points: Integers) -> list[Point]:
    c = curve(sweep, points)
    columns = (c.tp, c.fp, c.sensitivity, c.fpr)
    return list(map(Point, listed_thresholds(c), *(column.tolist() for column in columns)))


def list_optima(sweep: Sweep, points: Integers) -> list[Optimum]:
    c = curve(sweep, points)
    columns = (c.sensitivity, c.specificity, c.j)
    return list(map(Optimum, listed_thresholds(c), *(column.tolist() for column in columns)))


def list_placements(sweep: Sweep) -> list[Placement]:
    steps = np.flatnonzero(sweep.positive_steps)
    c = curve(sweep, steps + 1)
    columns = (c.thresholds, sweep.positive_steps[steps], c.tn, sweep.negative_steps[steps])
    return list(map(Placement, *(column.tolist() for column in columns)))


def listed_thresholds(points: Curve) -> list[float | None]:
    return [None if math.isnan(value) else value for value in points.thresholds.tolist()]


def outline(sweep: Sweep, pieces: int) -> Integers:
    """Points whose connecting line strays at most 1 / (pieces · √2) from the whole curve.

    The curve is cut into pieces of equal length along the axes, and the points on both sides
    of each cut are kept, so a long straight step keeps its corners.
    """
    if len(sweep) <= pieces:
        return np.arange(len(sweep))
    cuts = (np.arange(pieces) * (2 * sweep.positives * sweep.negatives / pieces)).astype(np.int64)
    after = _first_beyond(sweep, cuts)
    return np.unique(np.concatenate([after - 1, after, [len(sweep) - 1]]))


def _first_beyond(sweep: Sweep, ways: Integers) -> Integers:
    """The first points that lie further than these along the chart's two axes, times P · N."""

    def way_to(points: Integers | slice) -> Integers:
        return sweep.tp[points] * sweep.negatives + sweep.fp[points] * sweep.positives

    # Of a long sweep only some points are searched, and the step is then halved.
    step = 1 << (len(sweep) // STRETCH).bit_length()
    last = (np.searchsorted(way_to(slice(None, None, step)), ways, side="right") - 1) * step
    while step := step // 2:
        further = np.minimum(last + step, len(sweep) - 1)
        last = np.where(way_to(further) <= ways, further, last)
    return last + 1


def scaled_youden(sweep: Sweep, points: Integers | slice = slice(None)) -> Integers:
    """J · P · N: an integer, so that equal optima compare equal."""
    j = sweep.tp[..., points] * sweep.negatives
    j -= sweep.fp[..., points] * sweep.positives
    return j
