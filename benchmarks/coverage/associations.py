"""Studies of predicted probabilities, of two ranked variables, and of a score for each class."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from scipy import stats
from scipy.special import expit, ndtr

from benchmarks.coverage.tally import LEVEL, Finding, Simulation, covers, rejects
from roccalc.stats import calibration, calibration_line, multiclass_auc
from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.kendall import kendall
from roccalc.stats.sweep import Floats, sweep_scores

Random = np.random.Generator
NORMAL_SCORES = stats.norm.ppf((np.arange(20_000) + 0.5) / 20_000)


@dataclass(frozen=True)
class Model:
    """The true logits are normal around `centre`. Below a `slope` of 1 it is overconfident."""

    cases: int
    centre: float
    spread: float
    slope: float

    def __str__(self) -> str:
        return f"{self.cases} cases, logits {self.centre} ± {self.spread}, slope {self.slope}"

    @property
    def smallest(self) -> float:
        return self.cases * float(self.risks(NORMAL_SCORES)[0].mean())

    def risks(self, noise: Floats) -> tuple[Floats, Floats]:
        """The true and the predicted ones."""
        logits = self.centre + self.spread * noise
        return expit(logits), expit(logits / self.slope)

    @cached_property
    def brier(self) -> float:
        true, predicted = self.risks(NORMAL_SCORES)
        return float(np.mean(true * (1 - true) + (true - predicted) ** 2))


def probabilities(model: Model, random: Random) -> Iterator[Finding]:
    true, predicted = model.risks(random.normal(size=model.cases))
    labels = random.random(model.cases) < true
    if labels.all() or not labels.any():
        return
    sweep = sweep_scores(labels, predicted)
    brier = calibration.losses(sweep, sweep.thresholds[1:]).brier
    yield covers("Brier score", calibration.brier_interval(sweep, brier, LEVEL), model.brier)
    logits = calibration.logits(sweep)
    slope = calibration_line.fit(logits, LEVEL, is_slope_free=True).slope
    yield covers("Calibration slope", slope, model.slope)
    if model.slope == 1:
        intercept = calibration_line.fit(logits, LEVEL, is_slope_free=False).intercept
        yield covers("Calibration intercept", intercept, 0)


@dataclass(frozen=True)
class Pair:
    """Two normal variables, or those cut into grades at `cuts`."""

    cases: int
    correlation: float
    cuts: tuple[float, ...]

    def __str__(self) -> str:
        ties = f"{len(self.cuts) + 1} grades" if self.cuts else "no ties"
        return f"{self.cases} cases, correlation {self.correlation}, {ties}"

    @property
    def smallest(self) -> float:
        return self.cases / 2

    def draw(self, random: Random, cases: int) -> Floats:
        x, noise = random.normal(size=(2, cases))
        both = np.array([x, self.correlation * x + (1 - self.correlation**2) ** 0.5 * noise])
        return np.digitize(both, self.cuts).astype(np.float64) if self.cuts else both

    @cached_property
    def tau(self) -> float:
        """Both variables have the same ties, so this is Somers' D too."""
        if not self.cuts:
            return float(2 / np.pi * np.arcsin(self.correlation))
        return float(stats.kendalltau(*self.draw(np.random.default_rng(1), 10**6)).statistic)


def ranks(pair: Pair, random: Random) -> Iterator[Finding]:
    x, y = pair.draw(random, pair.cases)
    found = kendall(x, y, LEVEL)
    yield covers("Kendall’s tau-b", found.tau_b, pair.tau)
    yield covers("Somers’ D", found.somers_d, pair.tau)
    if not pair.correlation:
        yield rejects("Kendall’s test", found.p_value)


@dataclass(frozen=True)
class Classifier:
    """Each class's score is `shift` higher in its own cases, less the mean of all the scores."""

    sizes: tuple[int, ...]
    shift: float

    def __str__(self) -> str:
        return f"{' + '.join(map(str, self.sizes))}, AUC {self.auc:.2f}"

    @property
    def smallest(self) -> float:
        return min(self.sizes)

    @property
    def auc(self) -> float:
        """Of every class against every other."""
        return float(ndtr(self.shift / (2 - 2 / len(self.sizes)) ** 0.5))


def class_scores(classifier: Classifier, random: Random) -> Iterator[Finding]:
    places = np.arange(len(classifier.sizes), dtype=np.int16)
    codes = places.repeat(classifier.sizes)
    raw = random.normal(classifier.shift * (places[:, None] == codes))
    scores = list(raw - raw.mean(axis=0))
    curves = multiclass_auc.class_curves(codes, scores, None)
    areas = [estimate_area(sweep, LEVEL).preferred for sweep in curves.sweeps]
    means = multiclass_auc.means(codes, scores, None, curves, areas)
    yield covers("Macro AUC", means.macro, classifier.auc)
    yield covers("Weighted AUC", means.weighted, classifier.auc)
    yield covers("Hand and Till’s measure", means.hand_till, classifier.auc)


MODELS = product((20, 65, 200, 450), (0, -3), (1, 2.5), (1, 0.6))
PAIRS = product((10, 30, 200), (0, 0.5, 0.9), ((), (-1, -0.3, 0.3, 1), (0.8,)))
CLASSIFIERS = product(((5, 5, 5), (7, 30, 160), (60, 60, 60), (20,) * 6), (0.6, 1.5, 2.5))
SIMULATIONS = [
    Simulation(probabilities, [Model(*each) for each in MODELS], 1_000),
    Simulation(ranks, [Pair(*each) for each in PAIRS], 1_000),
    Simulation(class_scores, [Classifier(*each) for each in CLASSIFIERS], 1_000),
]
