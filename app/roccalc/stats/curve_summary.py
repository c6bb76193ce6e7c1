"""One curve as a row of a comparison, and which of several rows win."""

from collections.abc import Sequence
from dataclasses import dataclass

from roccalc.stats import roc
from roccalc.stats.auc_intervals import Area
from roccalc.stats.confusion import Measures, measure
from roccalc.stats.estimate import Estimate
from roccalc.stats.mann_whitney import TestMethod, mann_whitney
from roccalc.stats.sweep import Direction, Sweep
from roccalc.stats.thresholds import Costs, Criterion, observed_candidates

# Areas that differ by less are the same area, summed in another order.
SAME_VALUE = 1e-12


@dataclass(frozen=True, kw_only=True)
class CurveSummary:
    """`threshold` is the first of `best_total` Youden optima. `p_value` is against 0.5."""

    direction: Direction
    auc: Estimate
    p_value: float
    p_method: TestMethod
    threshold: float
    best_total: int
    at_threshold: Measures
    average_precision: float
    partial_auc: roc.PartialArea | None
    distinct_scores: int
    lowest_cost: float | None

    @property
    def sign(self) -> str:
        return "≥" if self.direction == "higher" else "≤"


def summarise(
    sweep: Sweep, area: Area, confidence: float, max_fpr: float | None, costs: Costs | None
) -> CurveSummary:
    test, best = mann_whitney(sweep, area.pairs), roc.youden_points(sweep)
    return CurveSummary(
        direction=sweep.direction,
        auc=area.preferred,
        p_value=test.p_value,
        p_method=test.method,
        threshold=float(sweep.thresholds[best[0]]),
        best_total=len(best),
        at_threshold=measure(sweep.matrix(best[0]), confidence),
        average_precision=float(roc.average_precision(sweep)),
        partial_auc=roc.partial_area(sweep, max_fpr) if max_fpr else None,
        distinct_scores=len(sweep) - 1,
        lowest_cost=float(Criterion("cost", costs).values(observed_candidates(sweep)).min())
        if costs
        else None,
    )


def winners(curves: Sequence[CurveSummary]) -> dict[str, list[int]]:
    merits = {
        "auc": [c.auc.figures[0] for c in curves],
        "partial_auc": [c.partial_auc.raw for c in curves if c.partial_auc],
        "average_precision": [c.average_precision for c in curves],
        "lowest_cost": [-c.lowest_cost for c in curves if c.lowest_cost is not None],
    }
    return {
        name: [
            i
            for i, value in enumerate(values)
            if value >= max(values) - SAME_VALUE * abs(max(values))
        ]
        for name, values in merits.items()
        if values
    }
