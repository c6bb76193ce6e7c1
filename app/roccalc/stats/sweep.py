"""The one sort: how many cases of each class are flagged at every threshold."""

import operator
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from roccalc.stats import tagged
from roccalc.stats.confusion import Matrix

Direction = Literal["higher", "lower"]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Number = TypeVar("Number", np.int64, np.float64)

# With fewer distinct rows than this share, equal ones are counted as soon as they are sorted.
FEW_DISTINCT = 0.25
# Arrays of so many steps stay in the processor's cache.
STRETCH = 2**15


@dataclass(frozen=True)
class Sweep:
    """Counts at each distinct score, from the strictest threshold to the most lenient.

    Point 0 flags nobody, and its threshold is NaN. Steps lie between neighbouring points.
    `tp` and `fp` may have one row for each bootstrap replicate; all rows share the class sizes.
    """

    thresholds: Floats
    tp: Integers
    fp: Integers
    direction: Direction
    # For the scores that only hold the rank of a word.
    words: Mapping[float, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.thresholds)

    @cached_property
    def positives(self) -> int:
        return int(self.tp.flat[-1])

    @cached_property
    def negatives(self) -> int:
        return int(self.fp.flat[-1])

    @cached_property
    def positive_steps(self) -> Integers:
        """How many positives have each distinct score."""
        return steps_of(self.tp)

    @cached_property
    def negative_steps(self) -> Integers:
        """How many negatives have each distinct score."""
        return steps_of(self.fp)

    @property
    def total(self) -> int:
        return self.positives + self.negatives

    @property
    def holds_probabilities(self) -> bool:
        low, high = self.score_range
        return low >= 0 and high <= 1

    @property
    def score_range(self) -> tuple[float, float]:
        first, last = float(self.thresholds[1]), float(self.thresholds[-1])
        return min(first, last), max(first, last)

    def stretches(self) -> Iterator[tuple[Integers, Integers]]:
        """`tp` and `fp` in pieces, for sums over the steps. Each starts at the end of the last."""
        for start in range(0, len(self) - 1, STRETCH):
            points = slice(start, start + STRETCH + 1)
            yield self.tp[..., points], self.fp[..., points]

    def take(self, points: Integers) -> "Sweep":
        """The sweep through these points only, which must include the first and the last."""
        return replace(
            self, thresholds=self.thresholds[points], tp=self.tp[points], fp=self.fp[points]
        )

    def point_at(self, threshold: float) -> int:
        """The point that flags the same cases as `threshold` does."""
        flags = operator.ge if self.direction == "higher" else operator.le
        return bisect_left(self.thresholds, True, 1, key=lambda s: not flags(s, threshold)) - 1

    def points_at(self, thresholds: Floats) -> Integers:
        """`point_at` for many thresholds; fastest when they are sorted."""
        sign = -1.0 if self.direction == "higher" else 1.0
        return np.searchsorted(sign * self.thresholds[1:], sign * thresholds, side="right")

    def matrix(self, point: int) -> Matrix:
        tp, fp = int(self.tp[point]), int(self.fp[point])
        return Matrix(tp=tp, fp=fp, fn=self.positives - tp, tn=self.negatives - fp)


def is_flagged(scores: Floats, threshold: float, direction: Direction) -> Flags:
    """A score equal to the threshold is flagged in either direction."""
    return scores >= threshold if direction == "higher" else scores <= threshold


def sweep_scores(
    is_positive: Flags,
    scores: Floats,
    direction: Direction = "higher",
    counts: Integers | None = None,
) -> Sweep:
    """Sweep finite scores of both classes. `counts` gives each row a frequency above zero."""
    sign = -1.0 if direction == "higher" else 1.0
    scores, is_positive, counts = _in_order(is_positive, scores, sign, counts)

    # Entry i of these arrays describes the first i rows; a point is where a run of ties ends.
    thresholds = np.empty(len(scores) + 1)
    thresholds[0] = np.nan
    np.add(scores, 0.0, out=thresholds[1:])  # turns −0.0 into 0.0
    del scores
    tp = running_total(is_positive if counts is None else counts * is_positive)
    fp = np.arange(len(tp)) if counts is None else running_total(counts)
    fp -= tp
    rows = Sweep(thresholds, tp, fp, direction)
    ends_run = np.append(thresholds[:-1] != thresholds[1:], True)
    return rows if ends_run.all() else rows.take(np.flatnonzero(ends_run))


def steps_of(totals: NDArray[Number]) -> NDArray[Number]:
    """The reverse of `running_total`."""
    return np.subtract(totals[..., 1:], totals[..., :-1])


def running_total(steps: Integers | Flags) -> Integers:
    """Cumulative sums along the last axis, after a leading zero."""
    totals = np.zeros((*steps.shape[:-1], steps.shape[-1] + 1), dtype=np.int64)
    totals[..., 1:] = steps
    return np.cumsum(totals, axis=-1, out=totals)


def _in_order(
    is_positive: Flags, scores: Floats, sign: float, counts: Integers | None
) -> tuple[Floats, Flags, Integers | None]:
    """By rising `sign * scores`. Many equal rows may become one with a count."""
    if counts is None:
        with suppress(FloatingPointError):  # scores that span over 300 powers of ten
            return _by_tags(is_positive, scores, sign * tagged.scale_below_one(scores))
    order = np.argsort(sign * scores)
    return scores[order], is_positive[order], None if counts is None else counts[order]


def _by_tags(
    is_positive: Flags, scores: Floats, scale: float
) -> tuple[Floats, Flags, Integers | None]:
    keys = tagged.tag(scores, is_positive, scale)
    tagged.sort(keys)
    ends_run = np.append(keys[:-1] != keys[1:], True)
    if np.count_nonzero(ends_run) >= FEW_DISTINCT * len(keys):
        return *tagged.untag(keys, scale), None
    ends = np.flatnonzero(ends_run)
    return *tagged.untag(keys[ends], scale), np.diff(ends, prepend=-1)
