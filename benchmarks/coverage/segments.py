"""Studies of a model in several groups, and of a rating system in its grades."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from benchmarks.coverage.tally import LEVEL, Finding, Simulation, covers, rejects
from roccalc.stats.backtest import back_test, hosmer_lemeshow
from roccalc.stats.subsets import widest_gap
from roccalc.stats.sweep import Sweep


@dataclass(frozen=True)
class Groups:
    """Their true rates rise evenly from 0.7 by `gap`."""

    count: int
    smallest: float
    gap: float

    def __str__(self) -> str:
        return f"{self.count} groups from {self.smallest} cases, gap {self.gap}"


@dataclass(frozen=True)
class Rating:
    """Seven grades of equal size, whose rates of default double from `safest`."""

    cases: int
    safest: float

    def __str__(self) -> str:
        return f"grades of {self.cases:,} cases, rates from {self.safest}"

    @property
    def rates(self) -> list[float]:
        return [self.safest * 2**grade for grade in range(7)]

    @property
    def smallest(self) -> float:
        return self.cases * self.safest


def grades(rating: Rating, random: np.random.Generator) -> Iterator[Finding]:
    """The predicted rates are the true ones."""
    tested = []
    for rate in rating.rates:
        defaults = random.binomial(rating.cases, rate)
        tp, fp = np.array([[0, defaults], [0, rating.cases - defaults]])
        grade = back_test("", Sweep(np.array([np.nan, rate]), tp, fp, "higher"), LEVEL)
        tested.append(grade)
        yield covers("Observed rate in a grade or bin", grade.observed, rate)
        yield rejects("Jeffreys test of a grade", grade.jeffreys_p)
        yield rejects("Binomial test of a grade", grade.binomial_p)
    yield rejects("Hosmer–Lemeshow", hosmer_lemeshow(tested).p_value)


def gaps(groups: Groups, random: np.random.Generator) -> Iterator[Finding]:
    sizes = (groups.smallest * np.linspace(1, 4, groups.count)).astype(int)
    hits = random.binomial(sizes, np.linspace(0.7, 0.7 + groups.gap, groups.count))
    counts = {str(i): (int(hits[i]), int(size)) for i, size in enumerate(sizes)}
    yield covers("Widest gap between groups", widest_gap(counts, LEVEL), groups.gap)


SIMULATIONS = [
    Simulation(
        gaps, [Groups(k, n, gap) for k in (2, 4, 10) for n in (10, 50) for gap in (0, 0.2)], 2_000
    ),
    Simulation(grades, [Rating(n, p) for n in (30, 300, 5_000) for p in (0.0005, 0.01)], 4_000),
]
