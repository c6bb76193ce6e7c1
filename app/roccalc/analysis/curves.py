"""One curve of a comparison: a model on all cases, or on those of one group."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from roccalc.analysis.operating_points import or_none
from roccalc.analysis.result import Internal
from roccalc.stats import bands, calibration, roc
from roccalc.stats.auc_intervals import Area, AucInterval, estimate_area
from roccalc.stats.calibration import Bin
from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate
from roccalc.stats.mann_whitney import TestMethod, mann_whitney
from roccalc.stats.new_cases import InNewCases, in_new_cases, of_youden
from roccalc.stats.subsets import Folds
from roccalc.stats.sweep import Direction, Sweep
from roccalc.stats.thresholds import Costs, Criterion, observed_candidates

ThresholdSource = Literal["given", "youden", "cost"]
# More than a chart can show. A million points for each of many curves would fill the memory.
KEPT_PIECES = 2_400


@dataclass(frozen=True, kw_only=True)
class Settings:
    costs: Costs | None
    max_fpr: float | None
    confidence: float
    auc_interval: AucInterval


@dataclass(frozen=True, kw_only=True)
class Cheapest(Measures):
    """The most sensitive threshold with the lowest cost. A null threshold flags nobody."""

    threshold: float | None
    cost: float
    best_total: int
    in_new_cases: InNewCases | None


@dataclass(frozen=True)
class CutOff:
    """The threshold at which a curve is judged, and the first of `best_total` equally good."""

    threshold: float | None
    best_total: int = 1
    in_new_cases: InNewCases | None = None


@dataclass(frozen=True, kw_only=True)
class Curve:
    """`at_threshold` and `cost` belong to `threshold`. `p_value` is against an AUC of 0.5.

    `brier`, `log_loss` and `reliability` are null unless the scores can be probabilities, and
    `log_loss` also where it is infinite.
    """

    name: str
    direction: Direction
    cases: int
    positives: int
    auc: Estimate
    p_value: float
    p_method: TestMethod
    threshold: float | None
    best_total: int
    at_threshold: Measures
    cost: float | None
    in_new_cases: InNewCases | None
    average_precision: float
    average_precision_interval: Estimate
    partial_auc: roc.PartialArea | None
    distinct_scores: int
    lowest_cost: float | None
    cheapest: Cheapest | None
    brier: float | None = None
    brier_interval: Estimate | None = None
    log_loss: float | None = None
    reliability: list[Bin] | None = None
    folds: Folds | None = None
    area: Internal[Area]
    # Only the points that a chart needs, and those beside the thresholds.
    sweep: Internal[Sweep]


@dataclass(frozen=True, kw_only=True)
class OneClassGroup:
    """A group that has rates at the threshold but no curve. The `auc` says why."""

    name: str
    cases: int
    positives: int
    auc: Estimate
    threshold: float | None
    at_threshold: Measures
    cost: float | None


Group = Curve | OneClassGroup


def of_model(
    name: str, sweep: Sweep, settings: Settings, source: ThresholdSource, given: float | None
) -> Curve:
    cheapest = _cheapest(sweep, settings.costs, settings.confidence) if settings.costs else None
    if source == "youden":
        best = roc.youden_points(sweep)
        cut_off = CutOff(float(sweep.thresholds[best[0]]), len(best), of_youden(sweep, best[0]))
    elif source == "cost" and cheapest:
        cut_off = CutOff(cheapest.threshold, cheapest.best_total, cheapest.in_new_cases)
    else:
        cut_off = CutOff(given)
    # Each step has a copy of its own, so that the arrays it caches go with it.
    curve = _summarise(name, replace(sweep), cut_off, settings, cheapest)
    return _with_losses(curve, replace(sweep), settings.confidence)


def of_group(name: str, sweep: Sweep, pooled: Curve, settings: Settings) -> Group:
    """At the threshold of the pooled data."""
    if not sweep.positives or not sweep.negatives:
        m = sweep.matrix(_point_at(sweep, pooled.threshold))
        return OneClassGroup(
            name=name,
            cases=m.total,
            positives=m.positives,
            auc=Estimate(None, reason=m.empty_margin),
            threshold=pooled.threshold,
            at_threshold=Measures.of(m, settings.confidence),
            cost=_cost(m, settings.costs) if settings.costs else None,
        )
    curve = _summarise(name, sweep, CutOff(pooled.threshold, pooled.best_total), settings, None)
    if costs := settings.costs:
        totals = Criterion("cost", costs).values(observed_candidates(sweep))
        curve = replace(curve, lowest_cost=float(totals.min()))
    return curve


def _summarise(
    name: str, sweep: Sweep, cut_off: CutOff, settings: Settings, cheapest: Cheapest | None
) -> Curve:
    confidence, costs = settings.confidence, settings.costs
    area = estimate_area(sweep, confidence, settings.auc_interval)
    test = mann_whitney(sweep, area.pairs)
    precision = roc.average_precision_interval(sweep, confidence)
    point = _point_at(sweep, cut_off.threshold)
    m = sweep.matrix(point)
    marked = [point, _point_at(sweep, cheapest.threshold)] if cheapest else [point]
    beside = np.add.outer(marked, [0, 1]).clip(max=len(sweep) - 1)
    return Curve(
        name=name,
        direction=sweep.direction,
        cases=sweep.total,
        positives=sweep.positives,
        auc=area.shown,
        p_value=test.p_value,
        p_method=test.method,
        threshold=cut_off.threshold,
        best_total=cut_off.best_total,
        at_threshold=Measures.of(m, confidence),
        cost=_cost(m, costs) if costs else None,
        in_new_cases=cut_off.in_new_cases,
        average_precision=precision.figures[0],
        average_precision_interval=precision,
        partial_auc=roc.partial_area(sweep, settings.max_fpr) if settings.max_fpr else None,
        distinct_scores=len(sweep) - 1,
        lowest_cost=cheapest.cost if cheapest else None,
        cheapest=cheapest,
        area=area,
        sweep=sweep.take(np.union1d(roc.outline(sweep, KEPT_PIECES), beside)),
    )


def _cost(m: Matrix, costs: Costs) -> float:
    return float(costs.total(m.tp, m.fp, m.positives, m.negatives))


def _point_at(sweep: Sweep, threshold: float | None) -> int:
    return sweep.point_at(math.nan if threshold is None else threshold)


def _cheapest(sweep: Sweep, costs: Costs, confidence: float) -> Cheapest:
    candidates, criterion = observed_candidates(sweep), Criterion("cost", costs)
    best = criterion.optima(candidates)
    m = sweep.matrix(len(sweep) - 1 - best[0])
    return Cheapest.of(
        m,
        confidence,
        threshold=or_none(candidates.thresholds[best[0]]),
        cost=_cost(m, costs),
        best_total=len(best),
        in_new_cases=in_new_cases(candidates, criterion, best[0]),
    )


def _with_losses(curve: Curve, sweep: Sweep, confidence: float) -> Curve:
    """Where lower scores are positive, they are the other class's probabilities."""
    is_yes_or_no = len(sweep) <= 3 and set(sweep.score_range) <= {0, 1}
    if not sweep.holds_probabilities or sweep.words or is_yes_or_no:
        return curve
    if sweep.direction == "lower":
        sweep = replace(sweep, thresholds=1 - sweep.thresholds, direction="higher")
    probabilities, ends = sweep.thresholds[1:], bands.band_ends(sweep, bands.BANDS)
    loss = calibration.losses(sweep, probabilities)
    return replace(
        curve,
        brier=loss.brier,
        brier_interval=calibration.brier_interval(sweep, loss.brier, confidence),
        log_loss=loss.log_loss,
        reliability=calibration.reliability(sweep, probabilities, ends, confidence),
    )
