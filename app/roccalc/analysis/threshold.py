"""The best threshold by cost or another rule, chosen on one data set and reported on another."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from roccalc.analysis import operating_points, scored
from roccalc.analysis.operating_points import (
    OperatingPoint,
    Reweighted,
    SweepRow,
    cost_interval,
    or_none,
    saving_interval,
)
from roccalc.analysis.result import Internal, Ranked, Records, Result, Swept
from roccalc.data.dataset import Dataset
from roccalc.data.roles import SCORE
from roccalc.errors import Message, Problem, Refusal
from roccalc.stats import roc, thresholds
from roccalc.stats.at_target import free_rate, sensitivity_at_precision
from roccalc.stats.auc_intervals import AucInterval, estimate_area
from roccalc.stats.estimate import Estimate
from roccalc.stats.new_cases import InNewCases, in_new_cases
from roccalc.stats.prevalence import negative_weight
from roccalc.stats.sweep import Floats, Sweep
from roccalc.stats.thresholds import Candidates, Costs, Criterion, Rule


@dataclass(frozen=True, kw_only=True)
class OtherPrevalence:
    """`chosen` is chosen anew, and null if no threshold meets the rule at this prevalence.

    `unchanged` is the sample's own choice, kept at this prevalence.
    """

    prevalence: float
    average_precision: float
    chosen: Reweighted | None
    in_new_cases: InNewCases | None
    unchanged: Reweighted
    at_threshold: Reweighted
    flag_all: Reweighted
    flag_none: Reweighted


@dataclass(frozen=True, kw_only=True)
class ThresholdResult(Result):
    """`optima` are the tied thresholds, of which `chosen` is the most sensitive.

    With derivation data, `hindsight` is the best on the main data itself, and `optimism` how much
    better it does in the rule's own measure. `saving` is the cost that `chosen` saves against
    `at_threshold`. Cost and saving have intervals with derivation data only; without, the choice
    flatters them, and `in_new_cases` says what to expect.
    """

    cases: scored.Cases
    validation_cases: scored.Cases | None
    confidence: float
    auc: Estimate
    average_precision: float
    average_precision_interval: Estimate
    rule: Rule
    target: float | None
    capacity: int | None
    step: float | None
    costs: Costs
    chosen: OperatingPoint
    in_new_cases: InNewCases | None
    optima: Ranked[float | None]
    optima_total: int
    at_threshold: OperatingPoint
    flag_all: OperatingPoint
    flag_none: OperatingPoint
    saving: float
    cost_interval: Estimate | None
    saving_interval: Estimate | None
    hindsight: OperatingPoint | None
    optimism: float | None
    at_prevalence: OtherPrevalence | None
    sweep: Swept[SweepRow]
    sweep_total: int
    score_name: Internal[str | None]
    # That of the main data, then that of any derivation data.
    curves: Internal[list[Sweep]]
    candidates: Internal[Candidates]
    is_threshold_given: Internal[bool]

    @property
    def has_prices(self) -> bool:
        return self.costs != Costs()


def grid_multiples(step: float, *datasets: Dataset | None) -> range:
    each = [data.used(data.numbers(SCORE).values) for data in datasets if data]
    low, high = float(min(map(np.min, each))), float(max(map(np.max, each)))
    return thresholds.grid_multiples(step, low, high)


def analyse(
    data: Dataset,
    derivation: Dataset | None,
    *,
    criterion: Criterion,
    step: float | None,
    threshold: float | None,
    confidence: float,
    auc_interval: AucInterval,
) -> ThresholdResult:
    """The criterion's prevalence only adds `at_prevalence`."""
    main = scored.sweep_cases(data)
    derived_on = scored.sweep_cases(derivation) if derivation else None
    grid = _grid(step, data, derivation) if step else None
    on_main = _candidates(main, grid)
    offered = _candidates(derived_on, grid) if derived_on else on_main
    own, costs = replace(criterion, prevalence=None), criterion.costs
    best = _for_size_of(offered, own, main).optima(offered)
    optima = offered.thresholds[best]
    if not len(optima):
        raise Refusal(_not_reached(own, offered, is_grid=bool(step)))
    operate = partial(
        operating_points.operate,
        main=main,
        derivation=derived_on,
        costs=costs,
        confidence=confidence,
    )
    chosen, compared = operate(optima[0]), operate(scored.threshold_in_use(threshold, main)[0])
    if own.target and not derivation:
        chosen = _with_interval_at_target(chosen, on_main, own, best[0], confidence, bool(step))

    def expected(rule: Criterion, index: int) -> InNewCases | None:
        return None if derivation else in_new_cases(on_main, rule, index, is_grid=bool(step))

    everyone, nobody = operate(float(main.thresholds[-1])), operate(math.nan)
    best_here = on_main.thresholds[own.optima(on_main)][:1] if derived_on else optima[:0]
    other = None
    if prevalence := criterion.prevalence:
        reweight = partial(operating_points.reweight, costs=costs, prevalence=prevalence)
        weight = negative_weight(main.positives, main.negatives, prevalence)
        anew = _for_size_of(offered, criterion, main).optima(offered)
        other = OtherPrevalence(
            prevalence=prevalence,
            average_precision=float(roc.average_precision(main, weight)),
            chosen=reweight(operate(offered.thresholds[anew[0]])) if len(anew) else None,
            in_new_cases=expected(criterion, anew[0]) if len(anew) else None,
            unchanged=reweight(chosen),
            at_threshold=reweight(compared),
            flag_all=reweight(everyone),
            flag_none=reweight(nobody),
        )
    area = estimate_area(main, confidence, auc_interval)
    precision = roc.average_precision_interval(main, confidence)
    notices = scored.score_notices(main, area.value)
    rows = partial(operating_points.list_rows, on_main.ascending(main.direction), costs)
    return ThresholdResult(
        cases=scored.describe(data, main.direction),
        validation_cases=scored.describe(derivation, main.direction) if derivation else None,
        confidence=confidence,
        auc=area.shown,
        average_precision=precision.figures[0],
        average_precision_interval=precision,
        rule=criterion.rule,
        target=criterion.target,
        capacity=None if criterion.capacity is None else int(criterion.capacity),
        step=step,
        costs=costs,
        chosen=chosen,
        in_new_cases=expected(own, best[0]),
        optima=Records(len(optima), lambda which: list(map(or_none, optima[which].tolist()))),
        optima_total=len(optima),
        at_threshold=compared,
        flag_all=everyone,
        flag_none=nobody,
        saving=compared.cost - chosen.cost,
        cost_interval=cost_interval(chosen, costs) if derivation else None,
        saving_interval=saving_interval(chosen, compared, costs, confidence)
        if derivation
        else None,
        hindsight=operate(best_here[0]) if len(best_here) else None,
        optimism=_optimism(own, main, best_here[0], optima[0]) if len(best_here) else None,
        at_prevalence=other,
        sweep=Records(len(on_main.thresholds), rows),
        sweep_total=len(on_main.thresholds),
        notices=notices
        if derivation or own.capacity
        else [*notices, Message("chosen_on_same_data")],
        score_name=data.heading(data.numbers(SCORE)),
        curves=[main, derived_on] if derived_on else [main],
        candidates=on_main,
        is_threshold_given=threshold is not None,
    )


def _for_size_of(offered: Candidates, criterion: Criterion, main: Sweep) -> Criterion:
    """A capacity is for the main data. Derivation data of another size get the same share."""
    if criterion.capacity is None:
        return criterion
    size = offered.positives + offered.negatives
    return replace(criterion, capacity=criterion.capacity * size / main.total)


def _not_reached(criterion: Criterion, offered: Candidates, *, is_grid: bool) -> Problem:
    if criterion.rule != "precision":
        return Problem("not_reached", field="step" if is_grid else "rule")
    # Rounded down, so that it can be typed in as the target.
    highest = math.floor(float(criterion.precisions(offered).max()) * 10_000) / 10_000
    return Problem("not_reached", {"highest": highest}, variant="precision", field="target")


def _with_interval_at_target(
    chosen: OperatingPoint,
    candidates: Candidates,
    criterion: Criterion,
    index: int,
    confidence: float,
    is_grid: bool,
) -> OperatingPoint:
    """Wilson's interval alone would take the threshold as known."""
    if criterion.rule == "precision":
        widened = sensitivity_at_precision(
            candidates, criterion, index, chosen.sensitivity, confidence, is_grid=is_grid
        )
        return replace(chosen, sensitivity=widened)
    widen = partial(free_rate, candidates, criterion, confidence=confidence)
    if criterion.rule == "sensitivity":
        return replace(chosen, specificity=widen(chosen.specificity))
    return replace(chosen, sensitivity=widen(chosen.sensitivity))


def _grid(step: float, *datasets: Dataset | None) -> Floats:
    if not (multiples := grid_multiples(step, *datasets)):
        raise Refusal(Problem("too_few", variant="grid", field="step"))
    return thresholds.grid(step, multiples)


def _candidates(sweep: Sweep, grid: Floats | None) -> Candidates:
    if grid is None:
        return thresholds.observed_candidates(sweep)
    return thresholds.candidates_at(sweep, grid)


def _optimism(criterion: Criterion, main: Sweep, best_here: float, chosen: float) -> float | None:
    if criterion.rule == "capacity":  # it never looks at the classes
        return None
    best, achieved = (
        criterion.values(thresholds.candidates_at(main, np.array([at])))[0]
        for at in (best_here, chosen)
    )
    return or_none(achieved - best if criterion.is_lower_better else best - achieved)
