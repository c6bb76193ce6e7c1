"""Several ROC curves, with tests of their differences."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, cycle

import numpy as np

from roccalc.analysis import scored
from roccalc.analysis.result import Internal, Result
from roccalc.data.dataset import UNNAMED_SCORE, Dataset, NumberColumn
from roccalc.data.roles import GROUPS, SCORES
from roccalc.errors import Answer, Details, Doubt, Message, Problem, Refusal
from roccalc.stats import curve_tests, roc
from roccalc.stats.auc_intervals import Area, AucInterval, estimate_area
from roccalc.stats.confusion import Measures
from roccalc.stats.curve_tests import OverallTest, PairTest
from roccalc.stats.estimate import Estimate
from roccalc.stats.mann_whitney import TestMethod, mann_whitney
from roccalc.stats.new_cases import InNewCases, of_youden
from roccalc.stats.sweep import Direction, Sweep, sweep_scores
from roccalc.stats.thresholds import Costs, Criterion, observed_candidates

# Areas that differ by less are the same area, summed in another order.
SAME_VALUE = 1e-12


@dataclass(frozen=True, kw_only=True)
class Curve:
    """`threshold` is the first of `best_total` Youden optima. `p_value` is against 0.5."""

    name: str
    direction: Direction
    auc: Estimate
    p_value: float
    p_method: TestMethod
    threshold: float
    best_total: int
    at_threshold: Measures
    in_new_cases: InNewCases | None
    average_precision: float
    average_precision_interval: Estimate
    partial_auc: roc.PartialArea | None
    distinct_scores: int
    lowest_cost: float | None
    area: Internal[float]
    sweep: Internal[Sweep]


@dataclass(frozen=True)
class Pair:
    """The first AUC minus the second. Without a p-value, the difference's `reason` says why."""

    first: str
    second: str
    difference: Estimate
    se: float | None
    statistic: float | None
    p_value: float | None
    p_holm: float | None


@dataclass(frozen=True, kw_only=True)
class CurvesResult(Result):
    """`winners` names the best curves by each measure that was asked for.

    `differing_pairs` counts those whose `p_holm` is below `alpha`, which is 1 − `confidence`.
    """

    cases: scored.Cases
    confidence: float
    is_paired: bool
    curves: list[Curve]
    pairs: list[Pair]
    overall: OverallTest | None
    winners: dict[str, list[str]]
    costs: Costs | None
    alpha: float
    differing_pairs: int
    score_columns: list[str]
    lower_columns: list[str]


def analyse(
    data: Dataset,
    *,
    costs: Costs | None,
    max_fpr: float | None,
    confidence: float,
    auc_interval: AucInterval,
) -> CurvesResult:
    columns = {column.name or UNNAMED_SCORE: column for column in data.all_numbers(SCORES)}
    sweeps = _group_sweeps(data, *columns.values()) if GROUPS in data else _sweeps(data, columns)
    areas = [estimate_area(sweep, confidence, auc_interval) for sweep in sweeps.values()]
    curves = [
        _summarise(name, sweep, area, costs, max_fpr, confidence)
        for (name, sweep), area in zip(sweeps.items(), areas, strict=True)
    ]
    tests, overall = _test(data, list(sweeps.values()), areas, confidence)
    adjusted = curve_tests.holm([test.p_value for test in tests])
    alpha, winners = round(1 - confidence, 15), _winners(curves)
    return CurvesResult(
        cases=scored.describe(data, None),
        confidence=confidence,
        is_paired=GROUPS not in data,
        curves=curves,
        pairs=[
            Pair(first, second, test.difference, test.se, test.statistic, test.p_value, p_holm)
            for (first, second), test, p_holm in zip(
                combinations(sweeps, 2), tests, adjusted, strict=True
            )
        ],
        overall=overall,
        winners=winners,
        costs=costs,
        alpha=alpha,
        differing_pairs=sum(p is not None and p < alpha for p in adjusted),
        score_columns=list(columns),
        lower_columns=[name for name, column in columns.items() if column.direction == "lower"],
        notices=list(_notices(curves, list(columns), winners)),
    )


def _sweeps(data: Dataset, columns: dict[str, NumberColumn]) -> dict[str, Sweep]:
    """Curves go by the file's variable labels, unless two would then share a name."""
    titles = [column.title or name for name, column in columns.items()]
    names = titles if len(set(titles)) == len(titles) else list(columns)
    return {
        name: scored.sweep_cases(data, column)
        for name, column in zip(names, columns.values(), strict=True)
    }


def _group_sweeps(data: Dataset, column: NumberColumn, *others: NumberColumn) -> dict[str, Sweep]:
    if others:
        raise Refusal(Problem("one_score_with_groups", field=SCORES.column_field))
    groups, scores, sweeps = data.classes(GROUPS), data.used(column.values), {}
    codes = data.used(groups.codes)
    for code, name in enumerate(groups.classes):
        rows = np.flatnonzero(codes == code)
        is_positive = data.is_positive[rows]
        if is_positive.all() or not is_positive.any():
            raise Refusal(
                Problem("empty", {"value": name}, variant="group_class", field=GROUPS.column_field)
            )
        counts = None if data.counts is None else data.counts[rows]
        sweep = sweep_scores(is_positive, scores[rows], column.direction, counts)
        sweeps[name] = replace(sweep, words=column.words)
    return sweeps


def _summarise(
    name: str,
    sweep: Sweep,
    area: Area,
    costs: Costs | None,
    max_fpr: float | None,
    confidence: float,
) -> Curve:
    test, best = mann_whitney(sweep, area.pairs), roc.youden_points(sweep)
    totals = Criterion("cost", costs).values(observed_candidates(sweep)) if costs else None
    precision = roc.average_precision_interval(sweep, confidence)
    return Curve(
        name=name,
        direction=sweep.direction,
        auc=area.shown,
        p_value=test.p_value,
        p_method=test.method,
        threshold=float(sweep.thresholds[best[0]]),
        best_total=len(best),
        at_threshold=Measures.of(sweep.matrix(best[0]), confidence),
        in_new_cases=of_youden(sweep, best[0]),
        average_precision=precision.figures[0],
        average_precision_interval=precision,
        partial_auc=roc.partial_area(sweep, max_fpr) if max_fpr else None,
        distinct_scores=len(sweep) - 1,
        lowest_cost=None if totals is None else float(totals.min()),
        area=area.value,
        sweep=sweep,
    )


def _test(
    data: Dataset, sweeps: list[Sweep], areas: list[Area], confidence: float
) -> tuple[list[PairTest], OverallTest | None]:
    if len(sweeps) == 1:
        return [], None
    if GROUPS in data:
        return curve_tests.independent_tests(sweeps, areas, confidence)
    scores = [data.used(column.values) for column in data.all_numbers(SCORES)]
    return curve_tests.paired_tests(
        data.is_positive, scores, data.counts, sweeps, areas, confidence
    )


def _winners(curves: list[Curve]) -> dict[str, list[str]]:
    merits = {
        "auc": {c.name: c.area for c in curves},
        "partial_auc": {c.name: c.partial_auc.raw for c in curves if c.partial_auc},
        "average_precision": {c.name: c.average_precision for c in curves},
        "lowest_cost": {c.name: -c.lowest_cost for c in curves if c.lowest_cost is not None},
    }

    def best(values: dict[str, float]) -> list[str]:
        highest = max(values.values())
        return [name for name in values if values[name] >= highest - SAME_VALUE * abs(highest)]

    return {measure: best(values) for measure, values in merits.items() if values}


def _notices(
    curves: list[Curve], columns: list[str], winners: dict[str, list[str]]
) -> Iterator[Message]:
    for curve, column in zip(curves, cycle(columns)):  # groups share their one column
        if curve.area < 0.5:
            remedy = Answer("lower_columns", column, Message("reverse_curve"))
            details: Details = {"value": curve.name, "half": 0.5}
            yield Doubt("auc_below_half", details, variant="curve", answers=(remedy,))
    if len(curves) == 1:
        yield Message("one_curve")
    if not set.intersection(*map(set, winners.values())):
        yield Message("winners_differ")
    yield Message("chosen_on_same_data", variant="curves")
