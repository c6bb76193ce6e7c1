"""What a threshold that was chosen on the data will do in new cases.

The rule chooses again in each bootstrap replicate, and is judged on the cases left out of it.
"""

from dataclasses import dataclass, replace

import numpy as np

from roccalc.stats.bootstrap import redraw
from roccalc.stats.sweep import Flags, Floats, Integers, Sweep, running_total
from roccalc.stats.thresholds import Candidates, Costs, Criterion, observed_candidates

REPLICATES = 500
# With this many cases in both classes, the choice flatters each rate by well under one point.
TOO_LARGE_TO_MATTER = 5_000
# Of more candidates only some compete: the further from the choice, the fewer.
ALL_COMPETE_UP_TO = 100
RIVALS_ON_EACH_SIDE = 24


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
    """The rule's choice in each replicate. Positives come first, then negatives."""

    # Cell i holds the cases that rival i is the first to flag, and the last cell all others.
    cells: list[Integers]
    drawn: list[Integers]
    # A row for each replicate, as in `drawn`. Without a choice, it flags nothing.
    is_flagged: Flags
    has_choice: Flags


def choose_again(
    candidates: Candidates,
    criterion: Criterion,
    chosen: int,
    *,
    is_grid: bool,
    replicates: int = REPLICATES,
    rivals_on_each_side: int = RIVALS_ON_EACH_SIDE,
) -> Choices:
    """`chosen` is the index of the rule's own choice."""
    fills_up = criterion.rule == "capacity"
    competing = _rivals(candidates, chosen, rivals_on_each_side, is_grid or fills_up)
    rivals = candidates.take(competing[::-1])
    cells = [
        np.diff(flagged, prepend=0, append=size)
        for flagged, size in ((rivals.tp, rivals.positives), (rivals.fp, rivals.negatives))
    ]
    drawn = [redraw(sizes, stream, replicates) for stream, sizes in enumerate(cells)]
    tp, fp = (running_total(each[:, :-1])[:, 1:] for each in drawn)
    merit = criterion.merit(replace(rivals, tp=tp, fp=fp))
    is_eligible = criterion.qualifies(merit)
    if not is_grid:
        # An observed score is a candidate only in the replicates that have drawn it.
        draws = np.add(*drawn) if fills_up else np.where(cells[0] > 0, *drawn)
        is_eligible &= (draws[:, :-1] > 0) | np.isnan(rivals.thresholds)
    merit = np.where(is_eligible, merit, merit.dtype.type(-(2**62)))
    choices = merit.shape[1] - 1 - merit[:, ::-1].argmax(axis=1)
    has_choice = is_eligible[np.arange(replicates), choices]
    is_flagged = np.arange(len(cells[0])) <= np.where(has_choice, choices, -1)[:, None]
    return Choices(cells, drawn, is_flagged, has_choice)


def in_new_cases(
    candidates: Candidates, criterion: Criterion, chosen: int, *, is_grid: bool = False
) -> InNewCases | None:
    """`chosen` is the index of the rule's own choice. A lone case is never left out."""
    if not 1 < min(candidates.positives, candidates.negatives) < TOO_LARGE_TO_MATTER:
        return None
    again, rates = choose_again(candidates, criterion, chosen, is_grid=is_grid), []
    for sizes, draws in zip(again.cells, again.drawn, strict=True):
        left_out = _left_out(sizes, draws)
        if not (total := left_out.sum(axis=1) @ again.has_choice):
            return None
        rates.append(float(np.einsum("ij,ij", left_out, again.is_flagged) / total))
    tpr, fpr = np.minimum(rates, 1).tolist()
    p, n = criterion.class_sizes(candidates)
    cost, flagged = float(criterion.costs.total(tpr * p, fpr * n, p, n)), tpr * p + fpr * n
    return InNewCases(
        tpr,
        1 - fpr,
        cost if criterion.rule == "cost" else None,
        REPLICATES,
        tpr * p / flagged if flagged and criterion.rule in ("precision", "capacity") else None,
    )


def of_youden(sweep: Sweep, point: int) -> InNewCases | None:
    """For the first Youden optimum, which is at this point of the sweep."""
    rule = Criterion("youden", Costs())
    return in_new_cases(observed_candidates(sweep), rule, len(sweep) - 1 - point)


def _rivals(c: Candidates, chosen: int, each_side: int, negatives_count: bool) -> Integers:
    """The candidates that a replicate may choose, the most sensitive first.

    Under most rules, an observed score that adds only negatives is no better than the one before.
    """
    last = len(c.tp) - 1
    if last <= ALL_COMPETE_UP_TO:
        flagged = c.tp + c.fp if negatives_count else c.tp
        points = np.flatnonzero(flagged[:-1] != flagged[1:])
    else:
        # The counts fall along the candidates, so the search runs from the last one.
        counts = _counts_around(c.tp[chosen], c.positives, each_side)
        points = last - np.searchsorted(c.tp[::-1], counts)
        if negatives_count or c.negatives < c.positives:
            counts = _counts_around(c.fp[chosen], c.negatives, each_side)
            before = last + 1 - np.searchsorted(c.fp[::-1], counts, side="right")
            points = np.append(points, before)
    return np.union1d(points.clip(0, last), [0, chosen, last])


def _counts_around(count: int, size: int, each_side: int) -> Integers:
    if size <= ALL_COMPETE_UP_TO:
        return np.arange(size + 1)
    distances = np.geomspace(1, size, each_side).round().astype(np.int64)
    return np.concatenate([count - distances, [count], count + distances]).clip(0, size)


def _left_out(sizes: Integers, draws: Integers) -> Floats:
    """How many of a cell's cases are missed, on average, by that many draws from the cell."""
    miss = 1 - 1 / np.maximum(sizes, 1)
    most = int(draws.max())
    if most >= len(draws):
        return np.asarray(sizes * miss**draws)
    # Powers are slow, and few of them differ.
    table = sizes[:, None] * miss[:, None] ** np.arange(most + 1)
    return np.asarray(table.take(draws + np.arange(len(sizes)) * (most + 1)))
