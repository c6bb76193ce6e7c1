"""Studies that choose a threshold, judged against the true rates at the one that each chose."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from benchmarks.coverage.plain import Replicates
from benchmarks.coverage.population import Population, populations
from benchmarks.coverage.tally import LEVEL, NOT_TINY, Finding, Simulation, covers
from roccalc.stats.at_target import free_rate, sensitivity_at_precision
from roccalc.stats.estimate import proportion
from roccalc.stats.new_cases import in_new_cases
from roccalc.stats.sweep import sweep_scores
from roccalc.stats.thresholds import Costs, Criterion, Rule, observed_candidates

Random = np.random.Generator
COSTS, TARGET = Costs(fn=3), 0.9
RATES: tuple[Rule, ...] = ("specificity", "sensitivity")
RULES: tuple[Rule, ...] = ("youden", "cost", "f1", "mcc", "corner", *RATES, "precision", "capacity")


def criterion(rule: Rule, population: Population) -> Criterion:
    """The target precision lies a third of the way from the prevalence to 1."""
    precision = (2 * population.labels.mean() + 1) / 3
    return Criterion(
        rule,
        COSTS,
        {"specificity": TARGET, "sensitivity": TARGET, "precision": float(precision)}.get(rule),
        capacity=population.positives if rule == "capacity" else None,
    )


def at_target(population: Population, random: Random) -> Iterator[Finding]:
    c, truth = observed_candidates(population.sweep(random)), population.truth
    for name, free in permutations(RATES):
        rule = criterion(name, population)
        [chosen, *_] = rule.optima(c)
        wilson = {
            "sensitivity": proportion(int(c.tp[chosen]), c.positives, LEVEL),
            "specificity": proportion(c.negatives - int(c.fp[chosen]), c.negatives, LEVEL),
        }
        tpr, fpr = map(float, population.rates(c.thresholds[chosen]))
        rate = free_rate(c, rule, wilson[free], LEVEL)
        yield covers(f"{free.title()} at 90% {name}", rate, truth[free])
        own = tpr if name == "sensitivity" else 1 - fpr
        yield covers(f"The targeted {name} itself", wilson[name], own)

    rule, (hits, alarms) = criterion("precision", population), population.curve
    for chosen in rule.optima(c)[:1]:
        target = rule.target or 0
        reaches = hits * c.positives * (1 - target) >= alarms * c.negatives * target
        found = proportion(int(c.tp[chosen]), c.positives, LEVEL)
        rate = sensitivity_at_precision(c, rule, chosen, found, LEVEL, is_grid=False)
        yield covers("Sensitivity at a target precision", rate, float(hits[reaches].max()))


def apparent(population: Population, random: Random) -> Iterator[Finding]:
    c, youden = observed_candidates(population.sweep(random)), criterion("youden", population)
    [chosen, *_] = youden.optima(c)
    tpr, fpr = map(float, population.rates(c.thresholds[chosen]))
    for name, flagged, size, rate in (
        ("sensitivity", c.tp, c.positives, tpr),
        ("specificity", c.fp, c.negatives, fpr),
    ):
        wilson = proportion(int(flagged[chosen]), size, LEVEL)
        yield covers(f"Apparent {name} at the best threshold", wilson, rate)
    yield "new cases", "Apparent Youden’s index", float(youden.values(c)[chosen]) - (tpr - fpr)


def expected_rates(population: Population, random: Random) -> Iterator[Finding]:
    labels = population.labels
    scores = population.scores(random.normal(size=len(labels)))
    c = observed_candidates(sweep_scores(labels, scores))
    is_small = population.smallest <= NOT_TINY
    plain = Replicates.of(scores[labels], scores[~labels], random) if is_small else None
    for rule in (criterion(name, population) for name in RULES):
        for chosen in rule.optima(c)[:1]:
            if not (expected := in_new_cases(c, rule, chosen)):
                continue
            truth = _figures(rule, population, *map(float, population.rates(c.thresholds[chosen])))
            ours = _figures(rule, population, expected.sensitivity, 1 - expected.specificity)
            others = _figures(rule, population, *plain.rates(rule)) if plain else {}
            for name in (name for name in truth if name in ours):
                row = f"`in_new_cases`, `{rule.rule}`: {name}"
                yield "new cases", row, ours[name] - truth[name]
                yield "plain", row, others[name] - truth[name] if name in others else None


def _figures(rule: Criterion, population: Population, tpr: float, fpr: float) -> dict[str, float]:
    """The cost is a share of that of getting every case wrong."""
    p, n = population.positives, population.negatives
    figures = {"index": tpr - fpr} if rule.rule == "youden" else {}
    figures |= {"sensitivity": tpr, "specificity": 1 - fpr}
    if rule.rule == "cost":
        figures["cost"] = float(COSTS.total(tpr * p, fpr * n, p, n) / COSTS.total(0, n, p, n))
    if rule.rule in ("precision", "capacity") and tpr + fpr:
        figures["precision"] = tpr * p / (tpr * p + fpr * n)
    return figures


SIMULATIONS = [
    Simulation(study, populations(0.7, 0.9), studies)
    for study, studies in ((at_target, 1_000), (apparent, 2_000), (expected_rates, 2_000))
]
