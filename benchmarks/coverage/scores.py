"""Studies of two classes and their scores."""

from collections.abc import Iterator

import numpy as np

from benchmarks.coverage.population import Population, populations
from benchmarks.coverage.tally import LEVEL, Finding, Simulation, covers, rejects
from roccalc.stats import curve_tests, roc
from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.bands import band_ends, kolmogorov_smirnov, list_bands
from roccalc.stats.bootstrap import bootstrap
from roccalc.stats.mann_whitney import mann_whitney
from roccalc.stats.sweep import sweep_scores

Random = np.random.Generator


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


def chance(population: Population, random: Random) -> Iterator[Finding]:
    sweep = population.sweep(random)
    spread = "unequal spread" if population.shape == "twice the spread" else "one distribution"
    yield rejects(f"Mann–Whitney, {spread}", mann_whitney(sweep, roc.count_pairs(sweep)).p_value)


def equal_curves(population: Population, random: Random) -> Iterator[Finding]:
    """Three markers whose noise has a correlation of 0.5, and three independent groups."""
    shared, *own = random.normal(size=(4, len(population.labels)))
    scores = [population.scores((shared + each) / 2**0.5) for each in own]
    sweeps = [sweep_scores(population.labels, each) for each in scores]
    sweeps += [population.sweep(random) for _ in range(2)]
    areas = [estimate_area(sweep, LEVEL) for sweep in sweeps]
    paired = curve_tests.paired_tests(population.labels, scores, None, sweeps[:3], areas[:3], LEVEL)
    apart = curve_tests.independent_tests(sweeps[2:], areas[2:], LEVEL)
    for name, (pairs, overall) in (("paired", paired), ("independent", apart)):
        yield covers(f"Difference of {name} AUCs", pairs[0].difference, 0)
        yield rejects(f"Test of two {name} AUCs", pairs[0].p_value)
        adjusted = [p for p in curve_tests.holm([each.p_value for each in pairs]) if p is not None]
        yield rejects(f"Test of three {name} AUCs, Holm", min(adjusted, default=None))
        yield rejects(f"Test of three {name} AUCs, overall", overall.p_value)


SIMULATIONS = [
    Simulation(curve, populations(0.7, 0.9), 2_000),
    Simulation(resampled, populations(0.7, 0.9), 500),
    Simulation(chance, populations(0.5), 2_000),
    Simulation(equal_curves, populations(0.7, 0.9), 2_000),
]
