"""What a threshold that was chosen on the data will do in new cases.

The rule chooses again in each bootstrap replicate, and is judged on the cases left out of it.
"""

from dataclasses import dataclass, replace

import numpy as np

from roccalc.stats.redraws import Redrawn, redraw
from roccalc.stats.rivals import Spacing, select_rivals
from roccalc.stats.sweep import Flags, Integers, Sweep
from roccalc.stats.thresholds import Candidates, Costs, Criterion, observed_candidates

REPLICATES = 500
# A small class leaves few cases out, so it takes more replicates for the seed not to matter.
MORE_REPLICATES_BELOW = {25: 2_000, 50: 1_000}
# Beside a smaller class, one of this size hardly varies, and fewer samples of it serve in turn.
HUGE, SAMPLES_OF_HUGE = 100_000, 100
# With this many cases in both classes, the choice flatters each rate by well under one point.
TOO_LARGE_TO_MATTER = 5_000
# In a larger class, each rival costs more and a stretch's best stands for it better.
FINE_UP_TO, FINE, COARSE = 500, Spacing(12, 64), Spacing(6, 24, 1 / 24)


@dataclass(frozen=True)
class InNewCases:
    """Out-of-bag rates. `cost` is under the rule `cost` only, for as many cases as there are.

    `precision` is under the rules `precision` and `capacity` only.
    """

    sensitivity: float
    specificity: float
    cost: float | None
    replicates: int
    precision: float | None = None


@dataclass(frozen=True)
class Choices:
    """The rule's choice in each replicate, as a row of each class's counts."""

    positives: Redrawn
    negatives: Redrawn
    rows: Integers
    has_choice: Flags


def choose_again(
    candidates: Candidates,
    criterion: Criterion,
    chosen: int,
    *,
    is_grid: bool,
    replicates: int,
    spacing: Spacing,
) -> Choices:
    """`chosen` is the index of the rule's own choice."""
    fills_up = criterion.rule == "capacity"
    competing = select_rivals(candidates, criterion, chosen, spacing, is_grid or fills_up)
    rivals = candidates.take(competing[::-1])
    sizes = rivals.positives, rivals.negatives
    positives, negatives = (
        redraw(flagged, size, stream, _samples(size, min(sizes), replicates), replicates)
        for stream, (flagged, size) in enumerate(zip((rivals.tp, rivals.fp), sizes, strict=True))
    )
    tp, fp = positives.drawn, negatives.drawn
    merit = criterion.merit(replace(rivals, tp=tp, fp=fp))
    is_eligible = criterion.qualifies(merit)
    if not is_grid:
        # An observed score is a candidate only in the replicates that have drawn it.
        is_drawn = tp[1:] > tp[:-1]
        by_negatives = np.flatnonzero((rivals.tp[1:] == rivals.tp[:-1]) | fills_up)
        is_drawn[by_negatives] |= fp[by_negatives + 1] > fp[by_negatives]
        is_eligible[1:] &= is_drawn
    merit -= ~is_eligible * 2**62  # several times faster than a mask
    # The last of tied optima is the most sensitive. `argmax` is slow along this axis.
    is_best = merit == np.fmax.reduce(merit)
    rows = (is_best * np.arange(len(merit), dtype=np.int16)[:, None]).max(axis=0)
    return Choices(positives, negatives, rows.astype(np.int64), np.asarray(is_eligible.any(axis=0)))


def in_new_cases(
    candidates: Candidates, criterion: Criterion, chosen: int, *, is_grid: bool = False
) -> InNewCases | None:
    """`chosen` is the index of the rule's own choice. A lone case is never left out."""
    smallest = min(candidates.positives, candidates.negatives)
    if not 1 < smallest < TOO_LARGE_TO_MATTER:
        return None
    replicates, spacing = _replicates(smallest), FINE if smallest <= FINE_UP_TO else COARSE
    again = choose_again(
        candidates, criterion, chosen, is_grid=is_grid, replicates=replicates, spacing=spacing
    )
    rates = []
    for redrawn in (again.positives, again.negatives):
        judged_positive, total = (redrawn.left_out(again.rows) @ again.has_choice).tolist()
        if not total:
            return None
        rates.append(judged_positive / total)
    tpr, fpr = rates
    p, n = criterion.class_sizes(candidates)
    cost, flagged = float(criterion.costs.total(tpr * p, fpr * n, p, n)), tpr * p + fpr * n
    return InNewCases(
        tpr,
        1 - fpr,
        cost if criterion.rule == "cost" else None,
        replicates,
        tpr * p / flagged if flagged and criterion.rule in ("precision", "capacity") else None,
    )


def of_youden(sweep: Sweep, point: int) -> InNewCases | None:
    """For the first Youden optimum, which is at this point of the sweep."""
    rule = Criterion("youden", Costs())
    return in_new_cases(observed_candidates(sweep), rule, len(sweep) - 1 - point)


def _replicates(size: int) -> int:
    return next((more for below, more in MORE_REPLICATES_BELOW.items() if size < below), REPLICATES)


def _samples(size: int, smallest: int, replicates: int) -> int:
    """How many different samples of a class the replicates take."""
    if size == smallest:
        return replicates
    return SAMPLES_OF_HUGE if size >= HUGE > smallest else min(_replicates(size), replicates)
