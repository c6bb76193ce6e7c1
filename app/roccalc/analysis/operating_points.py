"""What one threshold does on the data: its measures, its cost, and both at another prevalence."""

import math
from dataclasses import dataclass

import numpy as np

from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate, Method, proportion, weighted_sum
from roccalc.stats.prevalence import at_prevalence
from roccalc.stats.sweep import Integers, Sweep
from roccalc.stats.thresholds import Candidates, Costs


@dataclass(frozen=True, kw_only=True)
class OperatingPoint(Measures):
    """One threshold on the main data. A null threshold flags nobody."""

    threshold: float | None
    cost: float
    validation_cost: float | None


@dataclass(frozen=True)
class SweepRow:
    threshold: float | None
    flagged: int
    tp: int
    fp: int
    fn: int
    tn: int
    fpr: float
    sensitivity: float
    precision: float | None
    cost: float


@dataclass(frozen=True)
class Reweighted:
    """One threshold among equally many cases at another prevalence."""

    threshold: float | None
    cost: float
    precision: Estimate


def operate(
    threshold: float, main: Sweep, derivation: Sweep | None, costs: Costs, confidence: float
) -> OperatingPoint:
    def cost(m: Matrix) -> float:
        return float(costs.total(m.tp, m.fp, m.positives, m.negatives))

    counts = main.matrix(main.point_at(threshold))
    return OperatingPoint.of(
        counts,
        confidence,
        threshold=or_none(threshold),
        cost=cost(counts),
        validation_cost=(
            cost(derivation.matrix(derivation.point_at(threshold))) if derivation else None
        ),
    )


def cost_interval(point: OperatingPoint, costs: Costs) -> Estimate:
    """For as many cases of each class, at a threshold that these cases did not choose."""
    prices = [(costs.tp - costs.fn) * point.positives, (costs.tn - costs.fp) * point.negatives]
    rates = [point.sensitivity, point.specificity]
    return weighted_sum(rates, prices, point.cost, Method("newcombe"))


def saving_interval(
    point: OperatingPoint, other: OperatingPoint, costs: Costs, confidence: float
) -> Estimate:
    """What `point` saves against `other` hangs on the cases between the two thresholds alone."""
    sign = 1 if point.flagged >= other.flagged else -1
    between = [
        proportion(abs(point.tp - other.tp), point.positives, confidence),
        proportion(abs(point.fp - other.fp), point.negatives, confidence),
    ]
    prices = [(costs.fn - costs.tp) * point.positives, (costs.tn - costs.fp) * point.negatives]
    saving = other.cost - point.cost
    return weighted_sum(between, [sign * price for price in prices], saving, Method("newcombe"))


def reweight(point: OperatingPoint, costs: Costs, prevalence: float) -> Reweighted:
    positives, negatives = point.total * prevalence, point.total * (1 - prevalence)
    tp, fp = positives * point.tp / point.positives, negatives * point.fp / point.negatives
    cost = float(costs.total(tp, fp, positives, negatives))
    return Reweighted(point.threshold, cost, at_prevalence(point, prevalence).precision)


def list_rows(candidates: Candidates, costs: Costs, which: Integers) -> list[SweepRow]:
    columns = (
        list(map(or_none, c.tolist())) if c.dtype == np.float64 else c.tolist()
        for c in candidates.take(which).columns(costs).values()
    )
    return list(map(SweepRow, *columns))


def or_none(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
