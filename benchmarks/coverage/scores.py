"""Studies of two classes and their scores."""

from collections.abc import Iterator

import numpy as np

from benchmarks.coverage.population import Population, populations
from benchmarks.coverage.tally import LEVEL, Finding, Simulation, covers, rejects
from roccalc.stats import curve_tests, roc
from roccalc.stats.at_target import free_rate
from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.bands import band_ends, kolmogorov_smirnov, list_bands
from roccalc.stats.bootstrap import bootstrap
from roccalc.stats.estimate import proportion
from roccalc.stats.mann_whitney import mann_whitney
from roccalc.stats.new_cases import in_new_cases
from roccalc.stats.sweep import sweep_scores
from roccalc.stats.thresholds import Costs, Criterion, observed_candidates

Random = np.random.Generator
AT_SPECIFICITY = Criterion("specificity", Costs(), 0.9)
AT_SENSITIVITY = Criterion("sensitivity", Costs(), 0.9)
YOUDEN = Criterion("youden", Costs())
OTHER_RULES = (
    Criterion("cost", Costs(fn=3)),
    Criterion("f1", Costs()),
    Criterion("mcc", Costs()),
    Criterion("corner", Costs()),
)


def curve(population: Population, random: Random) -> Iterator[Finding]:
    sweep, truth = population.sweep(random), population.truth
    area = estimate_area(sweep, LEVEL)
    yield covers("AUC and Gini, `auto`", area.preferred, truth["auc"])
    for name in ("newcombe", "delong", "hanley_mcneil"):
        yield covers(f"AUC, `{name}`", getattr(area, name), truth["auc"])
    precision = roc.average_precision_interval(sweep, LEVEL)
    yield covers("Average precision", precision, truth["average_precision"])
    yield covers("KS", kolmogorov_smirnov(sweep, LEVEL), truth["ks"])
    top = list_bands(sweep, band_ends(sweep, 10), LEVEL)[0]
    tpr, fpr = population.rates(top.last_score)
    lift = tpr * sweep.total / (tpr * sweep.positives + fpr * sweep.negatives)
    yield covers("Lift in the riskiest band", top.lift_interval, float(lift))

    c = observed_candidates(sweep)
    right = int(c.tp[AT_SPECIFICITY.optima(c)[0]])
    rate = free_rate(c, AT_SPECIFICITY, proportion(right, c.positives, LEVEL), LEVEL)
    yield covers("Sensitivity at 90% specificity", rate, truth["sensitivity"])
    right = c.negatives - int(c.fp[AT_SENSITIVITY.optima(c)[0]])
    rate = free_rate(c, AT_SENSITIVITY, proportion(right, c.negatives, LEVEL), LEVEL)
    yield covers("Specificity at 90% sensitivity", rate, truth["specificity"])

    point = roc.youden_points(sweep)[0]
    wilson = proportion(int(sweep.tp[point]), sweep.positives, LEVEL)
    own = float(population.rates(sweep.thresholds[point])[0])
    yield covers("Apparent sensitivity at the best threshold, Wilson", wilson, own)


def resampled(population: Population, random: Random) -> Iterator[Finding]:
    found, truth = bootstrap(population.sweep(random), 500, LEVEL, 0.2), population.truth
    names = {
        "auc": "AUC",
        "partial_auc": "partial AUC",
        "average_precision": "average precision",
        "best_threshold": "best threshold",
    }
    for key, name in names.items():
        yield covers(f"`bootstrap`: {name}", getattr(found, key), truth[key])
    tpr, fpr = population.curve
    for point in found.band[9::20]:
        yield covers("`bootstrap`: band", point, float(np.interp(point.fpr, fpr, tpr)))


def expected_rates(population: Population, random: Random) -> Iterator[Finding]:
    """Against the true rates at the threshold that each study chose."""
    c = observed_candidates(population.sweep(random))
    for rule in (YOUDEN, *OTHER_RULES, AT_SPECIFICITY, AT_SENSITIVITY):
        if not len(optima := rule.optima(c)):
            continue
        chosen = int(optima[0])
        tpr, fpr = map(float, population.rates(c.thresholds[chosen]))
        if rule is YOUDEN:
            apparent = float(YOUDEN.values(c)[chosen])
            yield "new cases", "Apparent Youden’s index, for comparison", apparent - (tpr - fpr)
        if expected := in_new_cases(c, rule, chosen):
            errors = expected.sensitivity - tpr, expected.specificity - (1 - fpr)
            name = f"`in_new_cases`, `{rule.rule}`"
            if rule is YOUDEN:
                yield "new cases", f"{name}: index", sum(errors)
            yield "new cases", f"{name}: sensitivity", errors[0]
            yield "new cases", f"{name}: specificity", errors[1]


def chance(population: Population, random: Random) -> Iterator[Finding]:
    sweep = population.sweep(random)
    spread = "unequal spread" if population.shape == "twice the spread" else "one distribution"
    yield rejects(f"Mann–Whitney, {spread}", mann_whitney(sweep, roc.count_pairs(sweep)).p_value)


def equal_curves(population: Population, random: Random) -> Iterator[Finding]:
    """Three markers whose noise has a correlation of 0.5, and an independent group."""
    shared, *own = random.normal(size=(4, len(population.labels)))
    scores = [population.scores((shared + each) / 2**0.5) for each in own]
    sweeps = [*(sweep_scores(population.labels, each) for each in scores), population.sweep(random)]
    areas = [estimate_area(sweep, LEVEL) for sweep in sweeps]
    pairs, overall = curve_tests.paired_tests(
        population.labels, scores, None, sweeps[:3], areas[:3], LEVEL
    )
    [apart], _ = curve_tests.independent_tests(sweeps[2:], areas[2:], LEVEL)
    for name, test in (("paired", pairs[0]), ("independent", apart)):
        yield covers(f"Difference of {name} AUCs", test.difference, 0)
        yield rejects(f"DeLong’s test, {name}", test.p_value)
    adjusted = curve_tests.holm([pair.p_value for pair in pairs])
    yield rejects("Holm, any of three pairs", min((p for p in adjusted if p), default=None))
    yield rejects("Overall test of three AUCs", overall.p_value)


SIMULATIONS = [
    Simulation(curve, populations(0.7, 0.9), 1_000),
    Simulation(resampled, populations(0.7, 0.9), 200),
    Simulation(expected_rates, populations(0.7, 0.9), 300),
    Simulation(chance, populations(0.5), 2_000),
    Simulation(equal_curves, populations(0.7, 0.9), 1_000),
]
