"""Cases in subsets, such as folds or segments: a sweep for each, and how far they differ."""

import statistics
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise, permutations
from math import comb

import numpy as np
from numpy.typing import NDArray

from roccalc.stats import roc
from roccalc.stats.estimate import Estimate, Method, Reason, proportion, weighted_sum
from roccalc.stats.sweep import Direction, Flags, Floats, Integers, Sweep, sweep_scores


class Subsets:
    """The rows are sorted by subset once, for any number of score columns."""

    def __init__(
        self,
        codes: NDArray[np.int16],
        names: list[str],
        is_positive: Flags,
        counts: Integers | None,
    ) -> None:
        self._order = np.argsort(codes, kind="stable")
        self._is_positive = is_positive.take(self._order)
        self._counts = None if counts is None else counts.take(self._order)
        starts = np.searchsorted(codes.take(self._order), np.arange(len(names) + 1, dtype=np.int16))
        spans = zip(names, pairwise(starts.tolist()), strict=True)
        self._rows = {name: slice(start, end) for name, (start, end) in spans if start < end}

    def sweeps(self, scores: Floats, direction: Direction) -> Iterator[tuple[str, Sweep]]:
        """One at a time, so that they need not all be held. A sweep may lack a class."""
        for name, rows in self._rows.items():
            counts = None if self._counts is None else self._counts[rows]
            own = scores.take(self._order[rows])
            yield name, sweep_scores(self._is_positive[rows], own, direction, counts)


@dataclass(frozen=True)
class Fold:
    """`auc` is null where the fold has only one class."""

    name: str
    cases: int
    positives: int
    auc: float | None

    @classmethod
    def of(cls, name: str, sweep: Sweep) -> "Fold":
        auc = float(roc.area(sweep)) if sweep.positives and sweep.negatives else None
        return cls(name, sweep.total, sweep.positives, auc)


@dataclass(frozen=True)
class Folds:
    """The mean and the sample standard deviation are of the folds that have an AUC."""

    each: list[Fold]
    mean: float | None
    sd: float | None

    @classmethod
    def of(cls, each: list[Fold]) -> "Folds":
        aucs = [fold.auc for fold in each if fold.auc is not None]
        mean = statistics.fmean(aucs) if aucs else None
        return cls(each, mean, statistics.stdev(aucs) if len(aucs) > 1 else None)


@dataclass(frozen=True)
class Gap(Estimate):
    """The highest of the groups' rates minus the lowest, and the groups that have them."""

    highest: str | None = None
    lowest: str | None = None


def widest_gap(counts: Mapping[str, tuple[int, int]], confidence: float) -> Gap:
    """From each group's successes and trials.

    The widest of many gaps flatters. So Newcombe's intervals are taken for all pairs at once,
    by Bonferroni's rule, and the gap lies between their highest lower and highest upper bound.
    """
    rates = {name: hits / trials for name, (hits, trials) in counts.items() if trials}
    if len(rates) < 2:
        return Gap(None, reason=Reason("one_group"))
    level, method = 1 - (1 - confidence) / comb(len(rates), 2), Method("newcombe_bonferroni")
    each = {name: proportion(*counts[name], level) for name in rates}
    differences = [
        weighted_sum([each[a], each[b]], [1, -1], rates[a] - rates[b], method).figures
        for a, b in permutations(rates, 2)
    ]
    value, low, high = map(max, zip(*differences, strict=True))
    highest, *_, lowest = sorted(rates, key=lambda name: -rates[name])
    return Gap(value, max(low, 0.0), high, method, None, highest, lowest)
