"""Studies of a model in use: at a target precision, within a capacity, and in several groups."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from benchmarks.coverage.population import Population, populations
from benchmarks.coverage.tally import LEVEL, Finding, Simulation, covers
from roccalc.stats.at_target import sensitivity_at_precision
from roccalc.stats.estimate import proportion
from roccalc.stats.new_cases import in_new_cases
from roccalc.stats.subsets import widest_gap
from roccalc.stats.thresholds import Costs, Criterion, observed_candidates


@dataclass(frozen=True)
class Groups:
    """Their true rates rise evenly from 0.7 by `gap`."""

    count: int
    smallest: float
    gap: float

    def __str__(self) -> str:
        return f"{self.count} groups from {self.smallest} cases, gap {self.gap}"


def constrained(population: Population, random: np.random.Generator) -> Iterator[Finding]:
    """The target lies a third of the way from the prevalence to 1."""
    c, (tpr, fpr) = observed_candidates(population.sweep(random)), population.curve
    target = (2 * c.positives / (c.positives + c.negatives) + 1) / 3
    rules = (
        Criterion("precision", Costs(), target),
        Criterion("capacity", Costs(), capacity=c.positives),
    )
    for rule in rules:
        if not len(optima := rule.optima(c)):
            continue
        chosen = int(optima[0])
        if rule.target:
            reaches = tpr * c.positives * (1 - target) >= fpr * c.negatives * target
            wilson = proportion(int(c.tp[chosen]), c.positives, LEVEL)
            rate = sensitivity_at_precision(c, rule, chosen, wilson, LEVEL, is_grid=False)
            yield covers("Sensitivity at a target precision", rate, float(tpr[reaches].max()))
        if expected := in_new_cases(c, rule, chosen):
            hits, alarms = map(float, population.rates(c.thresholds[chosen]))
            name = f"`in_new_cases`, `{rule.rule}`"
            yield "new cases", f"{name}: sensitivity", expected.sensitivity - hits
            yield "new cases", f"{name}: specificity", expected.specificity - (1 - alarms)


def gaps(groups: Groups, random: np.random.Generator) -> Iterator[Finding]:
    sizes = (groups.smallest * np.linspace(1, 4, groups.count)).astype(int)
    hits = random.binomial(sizes, np.linspace(0.7, 0.7 + groups.gap, groups.count))
    counts = {str(i): (int(hits[i]), int(size)) for i, size in enumerate(sizes)}
    yield covers("Widest gap between groups", widest_gap(counts, LEVEL), groups.gap)


SIMULATIONS = [
    Simulation(constrained, populations(0.7, 0.9), 300),
    Simulation(
        gaps, [Groups(k, n, gap) for k in (2, 4, 10) for n in (10, 50) for gap in (0, 0.2)], 1_000
    ),
]
