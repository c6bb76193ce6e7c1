"""A threshold chosen by a criterion, beside its alternatives."""

import math
from dataclasses import dataclass, replace

import numpy as np

from roccalc.stats import roc
from roccalc.stats.confusion import Matrix, Measures, measure
from roccalc.stats.estimate import Estimate
from roccalc.stats.prevalence import at_prevalence, negative_weight
from roccalc.stats.sweep import Floats, Sweep
from roccalc.stats.thresholds import (
    Candidates,
    Costs,
    Criterion,
    Rule,
    candidates_at,
    observed_candidates,
)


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


@dataclass(frozen=True, kw_only=True)
class OtherPrevalence:
    """`chosen` is chosen anew. `unchanged` is the sample's own choice, kept at this prevalence."""

    prevalence: float
    average_precision: float
    chosen: Reweighted
    unchanged: Reweighted
    at_threshold: Reweighted
    flag_all: Reweighted
    flag_none: Reweighted


@dataclass(frozen=True, kw_only=True)
class Decision:
    """`optima` are the tied thresholds, of which `chosen` is the most sensitive.

    With validation data, `hindsight` is the best on the main data itself, and `optimism` how much
    better it does in the rule's own measure. `saving` is the cost that `chosen` saves against
    `at_threshold`.
    """

    rule: Rule
    target: float | None
    costs: Costs
    chosen: OperatingPoint
    optima: list[float | None]
    optima_total: int
    at_threshold: OperatingPoint
    flag_all: OperatingPoint
    flag_none: OperatingPoint
    saving: float
    hindsight: OperatingPoint | None
    optimism: float | None
    at_prevalence: OtherPrevalence | None
    sweep: list[SweepRow]
    sweep_total: int


def candidates_of(sweep: Sweep, grid: Floats | None) -> Candidates:
    return observed_candidates(sweep) if grid is None else candidates_at(sweep, grid)


def decide(
    main: Sweep,
    validation: Sweep | None,
    criterion: Criterion,
    grid: Floats | None,
    threshold: float,
    confidence: float,
    most_listed: int,
) -> Decision | None:
    """None if no candidate meets the rule. The criterion's prevalence only adds `at_prevalence`."""
    own, costs = replace(criterion, prevalence=None), criterion.costs
    on_main = candidates_of(main, grid)
    offered = candidates_of(validation, grid) if validation else on_main
    optima = offered.thresholds[own.optima(offered)]
    if not len(optima):
        return None

    def operate(at: float) -> OperatingPoint:
        counts = _matrix(main, at)
        validation_cost = _cost(costs, _matrix(validation, at)) if validation else None
        measures = vars(measure(counts, confidence))
        return OperatingPoint(
            **measures,
            threshold=_listed(at),
            cost=_cost(costs, counts),
            validation_cost=validation_cost,
        )

    compared = {
        "at_threshold": threshold,
        "flag_all": float(main.thresholds[-1]),
        "flag_none": math.nan,
    }
    chosen, others = operate(optima[0]), {name: operate(at) for name, at in compared.items()}
    hindsight = optimism = None
    if validation and len(best := on_main.thresholds[own.optima(on_main)]):
        hindsight = operate(best[0])
        values = [own.values(candidates_at(main, np.array([at])))[0] for at in (best[0], optima[0])]
        optimism = _listed(
            (values[1] - values[0]) if own.is_lower_better else (values[0] - values[1])
        )

    elsewhere = None
    if prevalence := criterion.prevalence:
        operations = {
            "chosen": operate(offered.thresholds[criterion.optima(offered)[0]]),
            "unchanged": chosen,
        }
        weight = negative_weight(main.positives, main.negatives, prevalence)
        elsewhere = OtherPrevalence(
            prevalence=prevalence,
            average_precision=float(roc.average_precision(main, weight)),
            **{
                name: _reweighted(o, costs, prevalence) for name, o in (operations | others).items()
            },
        )

    total = len(on_main.thresholds)
    listed = on_main.ascending(main.direction).take(roc.evenly_spaced(total, most_listed))
    columns = (
        list(map(_listed, c.tolist())) if c.dtype == np.float64 else c.tolist()
        for c in listed.columns(costs).values()
    )
    return Decision(
        rule=criterion.rule,
        target=criterion.target,
        costs=costs,
        chosen=chosen,
        optima=list(map(_listed, optima[:most_listed].tolist())),
        optima_total=len(optima),
        **others,
        saving=others["at_threshold"].cost - chosen.cost,
        hindsight=hindsight,
        optimism=optimism,
        at_prevalence=elsewhere,
        sweep=list(map(SweepRow, *columns)),
        sweep_total=total,
    )


def _matrix(sweep: Sweep, threshold: float) -> Matrix:
    return sweep.matrix(sweep.point_at(threshold))


def _cost(costs: Costs, m: Matrix) -> float:
    return float(costs.total(m.tp, m.fp, m.positives, m.negatives))


def _reweighted(o: OperatingPoint, costs: Costs, prevalence: float) -> Reweighted:
    positives, negatives = o.total * prevalence, o.total * (1 - prevalence)
    cost = costs.total(
        positives * o.tp / o.positives, negatives * o.fp / o.negatives, positives, negatives
    )
    return Reweighted(o.threshold, float(cost), at_prevalence(o, prevalence).precision)


def _listed(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
