"""Studies that combine markers, or compare two yes/no tests."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import special

from benchmarks.coverage.tally import LEVEL, Finding, Simulation, covers, rejects
from roccalc.stats import internal_validation, paired_proportions, regression, roc
from roccalc.stats.regression import Patterns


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
        return f"{self.positives}+{self.negatives}, {self.count} terms, shift {self.shift}"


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
    rows = random.normal(size=(s.count + 1, len(labels)))
    rows[0], rows[1] = 1, rows[1] + s.shift * labels
    patterns, of_row = Patterns.of(rows, labels, None)
    fit = patterns.fit()
    weights = fit.coefficients[1:]
    truth = float(special.ndtr(weights[0] * s.shift / np.sqrt(2 * weights @ weights)))
    cases = internal_validation.Rows(of_row, labels, np.ones(len(labels), np.int64))
    optimism = internal_validation.optimism(patterns, fit).value
    for name, auc in (
        ("Cross-validated AUC", internal_validation.cross_validate(patterns, fit, cases).auc),
        ("Optimism-corrected AUC", float(roc.area(patterns.sweep(fit))) - optimism),
    ):
        yield covers(name, internal_validation.with_interval(auc, patterns, fit, LEVEL), truth)
        yield "new cases", name, auc - truth
    lesser = patterns.only(range(1, s.count)).fit()
    yield rejects(
        "Added value", regression.against_lesser(patterns, fit, lesser, [s.count]).p_value
    )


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
        400,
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
