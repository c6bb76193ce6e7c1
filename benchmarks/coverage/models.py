"""Studies that combine markers, or compare two yes/no tests."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import special

import roccalc
from benchmarks.coverage.tally import LEVEL, Finding, Simulation, covers, rejects
from roccalc.stats import paired_proportions


@dataclass(frozen=True)
class Markers:
    """Normal and independent. Only the first differs between the classes, by `shift`."""

    positives: int
    negatives: int
    count: int
    shift: float

    @property
    def smallest(self) -> float:
        return min(self.positives, self.negatives)

    def __str__(self) -> str:
        signal = f"one with a shift of {self.shift}" if self.shift else "all noise"
        return f"{self.positives} + {self.negatives}, {self.count} terms, {signal}"


@dataclass(frozen=True)
class PairedTests:
    """The chances that only the first, and only the second, is right about a case."""

    smallest: int
    only_first: float
    only_second: float

    def __str__(self) -> str:
        return f"{self.smallest} cases, {self.only_first} and {self.only_second}"


def combination(s: Markers, random: np.random.Generator) -> Iterator[Finding]:
    labels = np.arange(s.positives + s.negatives) < s.positives
    columns = {f"x{i}": x for i, x in enumerate(random.normal(size=(s.count, len(labels))))}
    columns["x0"] += s.shift * labels
    r = roccalc.combine(
        pl.DataFrame({"y": labels, **columns}),
        label_column="y",
        score_columns=[*columns],
        added_columns=[*columns][-1:],
    )
    weights = np.array([term.coefficient for term in r.terms])
    truth = float(special.ndtr(weights[0] * s.shift / np.sqrt(2 * weights @ weights)))
    for name, auc in (
        ("Cross-validated AUC", r.auc_cross_validated),
        ("Optimism-corrected AUC", r.auc_corrected),
        ("Apparent AUC of a model", r.auc),
    ):
        yield covers(name, auc, truth)
        yield "new cases", name, auc.value - truth
    yield covers("Adjusted odds ratio", r.terms[0].odds_ratio, np.exp(s.shift))
    yield covers("Odds ratio alone", r.terms[0].alone.odds_ratio, np.exp(s.shift))
    yield rejects("Test of a term", r.terms[-1].p_value)
    yield rejects("Added value", r.added.p_value)
    yield rejects("Value beyond the best column", r.beyond_best.p_value)


def paired_tests(s: PairedTests, random: np.random.Generator) -> Iterator[Finding]:
    chances = [s.only_first, s.only_second, 1 - s.only_first - s.only_second]
    first, second, _ = random.multinomial(s.smallest, chances).tolist()
    found = paired_proportions.compare(first, second, s.smallest, LEVEL)
    yield covers("Difference of paired rates", found.difference, s.only_first - s.only_second)
    if s.only_first == s.only_second:
        yield rejects("McNemar", found.p_value)


SIMULATIONS = [
    Simulation(
        combination,
        [
            Markers(*each)
            for each in (
                *((30, 30, 8, 0), (30, 30, 2, 0), (30, 30, 3, 1.2), (15, 15, 3, 2)),
                *((20, 80, 5, 1), (100, 100, 5, 0.5), (100, 200, 10, 1.5)),
            )
        ],
        2_000,
    ),
    Simulation(
        paired_tests,
        [
            PairedTests(cases, *chances)
            for cases in (10, 30, 200)
            for chances in ((0.1, 0.1), (0.3, 0.05), (0.1, 0.01))
        ],
        2_000,
    ),
]
