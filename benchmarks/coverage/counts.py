"""Studies that give a table of counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

import numpy as np
from sklearn import metrics

from benchmarks.coverage.population import SIZES
from benchmarks.coverage.tally import LEVEL, Finding, Simulation, covers, rejects
from roccalc.analysis.operating_points import OperatingPoint, cost_interval, saving_interval
from roccalc.stats import multiclass_confusion as many
from roccalc.stats.agreement import kappa
from roccalc.stats.confusion import Matrix, Measures, f_score
from roccalc.stats.estimate import proportion
from roccalc.stats.prevalence import at_prevalence
from roccalc.stats.sweep import Floats
from roccalc.stats.thresholds import Costs
from roccalc.stats.two_groups import compare, fisher_exact

RARE = 0.05
COSTS = Costs(fn=5)


@dataclass(frozen=True)
class Test:
    positives: int
    negatives: int
    tpr: float
    fpr: float

    def __str__(self) -> str:
        return f"{self.positives} + {self.negatives}, rates {self.tpr} and {self.fpr}"

    @property
    def smallest(self) -> float:
        return min(self.positives, self.negatives)

    def table(self, tp: int, fp: int) -> Matrix:
        return Matrix(tp=tp, fp=fp, fn=self.positives - tp, tn=self.negatives - fp)

    def draw(self, random: np.random.Generator) -> Matrix:
        return self.table(
            random.binomial(self.positives, self.tpr), random.binomial(self.negatives, self.fpr)
        )

    @property
    def cells(self) -> Floats:
        rates = np.array([[1 - self.fpr, self.fpr], [1 - self.tpr, self.tpr]])
        return rates * [[self.negatives], [self.positives]]


def as_cases(cells: Floats) -> dict[str, Floats]:
    """A table as scikit-learn takes it."""
    true, predicted = np.indices(cells.shape).reshape(2, -1)
    return {"y_true": true, "y_pred": predicted, "sample_weight": cells.ravel()}


def true_kappa(cells: Floats, weights: str | None = None) -> float:
    true, predicted, sizes = as_cases(cells).values()
    return float(metrics.cohen_kappa_score(true, predicted, weights=weights, sample_weight=sizes))


@cache
def _true_coefficients(test: Test) -> tuple[float, ...]:
    cases = as_cases(test.cells)
    return (
        metrics.precision_score(**cases),
        metrics.f1_score(**cases),
        metrics.fbeta_score(**cases, beta=2),
        metrics.matthews_corrcoef(**cases),
        true_kappa(test.cells),
    )


def two_classes(test: Test, random: np.random.Generator) -> list[Finding]:
    """The class sizes vary too, as in a series of cases."""
    total = test.positives + test.negatives
    tn, fp, fn, tp = random.multinomial(total, test.cells.ravel() / total).tolist()
    return [*_judge(test, Matrix(tp=tp, fp=fp, fn=fn, tn=tn))] if tp + fn and fp + tn else []


def _judge(test: Test, table: Matrix) -> Iterator[Finding]:
    m, tpr, fpr = Measures.of(table, LEVEL), test.tpr, test.fpr
    precision, f1, f2, mcc, agreement = _true_coefficients(test)
    yield covers("Proportions, Wilson", m.sensitivity, tpr)
    yield covers("Proportions, Wilson", m.precision, precision)
    exact = proportion(m.tp, m.positives, LEVEL, method="clopper_pearson")
    yield covers("Proportions, Clopper–Pearson", exact, tpr)
    yield covers("Balanced accuracy", m.balanced_accuracy, (1 + tpr - fpr) / 2)
    yield covers("F1", m.f1, f1)
    yield covers("F2", f_score(m, 2, LEVEL), f2)
    mean = m.mean_of_precision_and_sensitivity
    yield covers("Mean of PPV and sensitivity", mean, (precision + tpr) / 2)
    yield covers("MCC", m.mcc, mcc)
    yield covers("Kappa", m.kappa, agreement)
    yield covers("LR+, relative risk", m.lr_positive, tpr / fpr)
    yield covers("LR−", m.lr_negative, (1 - tpr) / (1 - fpr))
    yield covers("Odds ratio", m.diagnostic_odds_ratio, tpr * (1 - fpr) / (fpr * (1 - tpr)))
    rare, hit, cleared = at_prevalence(m, RARE), RARE * tpr, (1 - RARE) * (1 - fpr)
    yield covers("PPV at another prevalence", rare.precision, hit / (hit + (1 - RARE) * fpr))
    yield covers("NPV at another prevalence", rare.npv, cleared / (cleared + RARE - hit))
    groups = compare(
        exposed_events=m.tp,
        exposed_non_events=m.fn,
        control_events=m.fp,
        control_non_events=m.tn,
        is_event_good=False,
        confidence=LEVEL,
    )
    yield covers("Risk difference, number needed", groups.risk_difference, tpr - fpr)


def costs(test: Test, random: np.random.Generator) -> Iterator[Finding]:
    """The saving is against a stricter threshold, which flags half as many of each class."""

    def cost(tp: float, fp: float) -> float:
        return float(COSTS.total(tp, fp, test.positives, test.negatives))

    m = test.draw(random)
    point, strict = (
        OperatingPoint.of(t, LEVEL, threshold=0, cost=cost(t.tp, t.fp), validation_cost=None)
        for t in (m, test.table(random.binomial(m.tp, 0.5), random.binomial(m.fp, 0.5)))
    )
    fp, tp = test.cells[:, 1]
    yield covers("Cost, with derivation data", cost_interval(point, COSTS), cost(tp, fp))
    saving = saving_interval(point, strict, COSTS, LEVEL)
    yield covers("Saving, with derivation data", saving, cost(tp / 2, fp / 2) - cost(tp, fp))


def equal_risks(test: Test, random: np.random.Generator) -> Iterator[Finding]:
    yield rejects("Fisher’s test", fisher_exact(test.draw(random)))


@dataclass(frozen=True)
class Rater:
    """Each step away from the true class is `decay` times as likely."""

    sizes: tuple[int, ...]
    decay: float

    def __str__(self) -> str:
        accuracy = self.cells.trace() / self.cells.sum()
        return f"{' + '.join(map(str, self.sizes))}, accuracy {accuracy:.2f}"

    @property
    def smallest(self) -> float:
        return min(self.sizes)

    @cached_property
    def cells(self) -> Floats:
        places = np.arange(len(self.sizes))
        rates = self.decay ** np.abs(places[:, None] - places)
        return np.asarray(rates * (self.sizes / rates.sum(axis=1))[:, None])

    @cached_property
    def truth(self) -> dict[str, float]:
        cases = as_cases(self.cells)
        scores = {
            "precision": metrics.precision_score,
            "sensitivity": metrics.recall_score,
            "f1": metrics.f1_score,
        }
        return {
            "mcc": metrics.matthews_corrcoef(**cases),
            **{f"{w}": true_kappa(self.cells, w) for w in (None, "linear", "quadratic")},
            **{
                f"{average} {name}": score(**cases, average=average)
                for name, score in scores.items()
                for average in ("macro", "weighted")
            },
        }


def many_classes(rater: Rater, random: np.random.Generator) -> Iterator[Finding]:
    total, truth = sum(rater.sizes), rater.truth
    matrix = random.multinomial(total, rater.cells.ravel() / total).reshape(rater.cells.shape)
    each = [Measures.of(many.against_the_rest(matrix, i), LEVEL) for i in range(len(matrix))]
    yield covers("Many classes: MCC", many.mcc(matrix, each, LEVEL), truth["mcc"])
    yield covers("Many classes: kappa", kappa(matrix, LEVEL), truth["None"])
    for power, name in enumerate(("linear", "quadratic"), 1):
        yield covers(f"Many classes: {name} kappa", kappa(matrix, LEVEL, power), truth[name])
    for measure in ("precision", "sensitivity", "f1"):
        for average in ("macro", "weighted")[: 1 if measure == "sensitivity" else 2]:
            mean = many.mean(matrix, each, measure, LEVEL, is_weighted=average == "weighted")
            name = f"{average} {measure}"
            yield covers(f"Many classes: {name.replace('f1', 'F1')}", mean, truth[name])


RATES = ((0.6, 0.4), (0.8, 0.2), (0.7, 0.03), (0.95, 0.3), (0.93, 0.05))
TESTS = [Test(*sizes, *rates) for sizes, rates in product(SIZES, RATES)]
CLASS_SIZES = ((10, 10, 10), (7, 30, 160), (43, 62, 43, 28), (20,) * 8)
SIMULATIONS = [
    Simulation(two_classes, TESTS, 2_000),
    Simulation(costs, TESTS, 1_000),
    Simulation(equal_risks, [Test(*s, p, p) for s, p in product(SIZES, (0.1, 0.5))], 2_000),
    Simulation(many_classes, [Rater(*each) for each in product(CLASS_SIZES, (0.05, 0.4))], 1_000),
]
