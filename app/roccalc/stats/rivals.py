"""Which of many candidates a replicate chooses among, so that resampling stays cheap."""

from dataclasses import dataclass, replace

import numpy as np

from roccalc.stats.sweep import Integers
from roccalc.stats.thresholds import Candidates, Criterion

ALL_COMPETE_UP_TO = 100
MOST_TRIED_IN_A_STRETCH = 40


@dataclass(frozen=True)
class Spacing:
    """So many rivals on each side of the choice, and one from each of so many stretches.

    The former lie at geometric distances, up to `reach` times the size of the class.
    """

    each_side: int
    stretches: int
    reach: float = 1


def select_rivals(
    c: Candidates, criterion: Criterion, chosen: int, spacing: Spacing, negatives_count: bool
) -> Integers:
    """The most sensitive first.

    Under most rules, an observed score that adds only negatives is no better than the one before.
    """
    last = len(c.tp) - 1
    if last <= ALL_COMPETE_UP_TO:
        flagged = c.tp + c.fp if negatives_count else c.tp
        return np.union1d(np.flatnonzero(flagged[:-1] != flagged[1:]), [0, chosen, last])
    points = [_with_hits(c, _counts_around(c.tp[chosen], c.positives, spacing))]
    if negatives_count or c.negatives < c.positives:
        close = replace(spacing, each_side=2 * spacing.each_side) if negatives_count else spacing
        points.append(_with_alarms(c, _counts_around(c.fp[chosen], c.negatives, close)))
    if min(c.positives, c.negatives) > ALL_COMPETE_UP_TO:
        points.append(_peaks(c, criterion, spacing.stretches))
    return np.union1d(np.concatenate(points), [0, chosen, last])


def _peaks(c: Candidates, criterion: Criterion, stretches: int) -> Integers:
    """The best in each stretch of the smaller class. A distant one may win many replicates."""
    size = min(c.positives, c.negatives)
    points_at = _with_hits if size == c.positives else _with_alarms
    tried = min(size // stretches + 1, MOST_TRIED_IN_A_STRETCH)
    points = points_at(c, np.linspace(0, size, stretches * tried).round().astype(np.int64))
    merit = np.nan_to_num(criterion.merit(c.take(points)), nan=-np.inf).reshape(stretches, tried)
    return np.asarray(points[np.arange(stretches) * tried + merit.argmax(axis=1)])


def _with_hits(c: Candidates, counts: Integers) -> Integers:
    """The strictest candidates that flag so many positives. Counts fall along the candidates."""
    return (len(c.tp) - 1 - np.searchsorted(c.tp[::-1], counts)).clip(0)


def _with_alarms(c: Candidates, counts: Integers) -> Integers:
    """The most lenient candidates that flag no more negatives."""
    return (len(c.fp) - np.searchsorted(c.fp[::-1], counts, side="right")).clip(max=len(c.fp) - 1)


def _counts_around(count: int, size: int, spacing: Spacing) -> Integers:
    if size <= ALL_COMPETE_UP_TO:
        return np.arange(size + 1)
    distances = np.geomspace(1, size * spacing.reach, spacing.each_side).round().astype(np.int64)
    return np.concatenate([count - distances, [count], count + distances]).clip(0, size)
