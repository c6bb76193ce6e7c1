"""What a threshold that was chosen on the data will do in new cases.

The rule chooses again in each bootstrap replicate, and is judged on the cases left out of it.
"""

from dataclasses import dataclass, replace

import numpy as np

from roccalc.stats.bootstrap import SEED, sampler
from roccalc.stats.sweep import Floats, Integers, Sweep, running_total
from roccalc.stats.thresholds import Candidates, Costs, Criterion, observed_candidates

REPLICATES = 500
# With this many cases in both classes, the choice flatters each rate by well under one point.
TOO_LARGE_TO_MATTER = 5_000
# Of more candidates only some compete: the further from the choice, the fewer.
ALL_COMPETE_UP_TO = 100
RIVALS_ON_EACH_SIDE = 24


@dataclass(frozen=True)
class InNewCases:
    """Out-of-bag rates. `cost` is under the rule `cost` only, for as many cases as there are."""

    sensitivity: float
    specificity: float
    cost: float | None
    replicates: int


def in_new_cases(
    candidates: Candidates, criterion: Criterion, chosen: int, *, is_grid: bool = False
) -> InNewCases | None:
    """`chosen` is the index of the rule's own choice. A lone case is never left out."""
    positives, negatives = candidates.positives, candidates.negatives
    if not 1 < min(positives, negatives) < TOO_LARGE_TO_MATTER:
        return None
    rivals = candidates.take(_rivals(candidates, chosen, is_grid)[::-1])
    # Cell i holds the cases that rival i is the first to flag, and the last cell all others.
    cells = [
        np.diff(flagged, prepend=0, append=size)
        for flagged, size in ((rivals.tp, positives), (rivals.fp, negatives))
    ]
    random = np.random.default_rng(SEED)
    drawn = [sampler(sizes, random)(REPLICATES) for sizes in cells]
    tp, fp = (running_total(each[:, :-1])[:, 1:] for each in drawn)
    merit = criterion.merit(replace(rivals, tp=tp, fp=fp))
    is_eligible = criterion.qualifies(merit)
    if not is_grid:
        # An observed score is a candidate only in the replicates that have drawn it.
        is_drawn = np.where(cells[0] > 0, drawn[0], drawn[1])[:, :-1] > 0
        is_eligible &= is_drawn | np.isnan(rivals.thresholds)
    merit = np.where(is_eligible, merit, merit.dtype.type(-(2**62)))
    choices = merit.shape[1] - 1 - merit[:, ::-1].argmax(axis=1)

    has_choice = is_eligible[np.arange(REPLICATES), choices]
    is_flagged = np.arange(len(cells[0])) <= choices[:, None]
    rates = []
    for sizes, draws in zip(cells, drawn, strict=True):
        left_out = _left_out(sizes, draws)
        if not (total := left_out.sum(axis=1) @ has_choice):
            return None
        rates.append(float(np.einsum("ij,ij->i", left_out, is_flagged) @ has_choice / total))
    tpr, fpr = np.minimum(rates, 1).tolist()
    p, n = criterion.class_sizes(candidates)
    cost = float(criterion.costs.total(tpr * p, fpr * n, p, n))
    return InNewCases(tpr, 1 - fpr, cost if criterion.rule == "cost" else None, REPLICATES)


def of_youden(sweep: Sweep, point: int) -> InNewCases | None:
    """For the first Youden optimum, which is at this point of the sweep."""
    rule = Criterion("youden", Costs())
    return in_new_cases(observed_candidates(sweep), rule, len(sweep) - 1 - point)


def _rivals(c: Candidates, chosen: int, is_grid: bool) -> Integers:
    """The candidates that a replicate may choose, the most sensitive first.

    An observed score that adds only negatives is no better than the one before it.
    """
    last = len(c.tp) - 1
    if last <= ALL_COMPETE_UP_TO:
        flagged = c.tp + c.fp if is_grid else c.tp
        points = np.flatnonzero(flagged[:-1] != flagged[1:])
    else:
        # The counts fall along the candidates, so the search runs from the last one.
        points = last - np.searchsorted(c.tp[::-1], _counts_around(c.tp[chosen], c.positives))
        if is_grid or c.negatives < c.positives:
            counts = _counts_around(c.fp[chosen], c.negatives)
            before = last + 1 - np.searchsorted(c.fp[::-1], counts, side="right")
            points = np.append(points, before)
    return np.union1d(points.clip(0, last), [0, chosen, last])


def _counts_around(count: int, size: int) -> Integers:
    if size <= ALL_COMPETE_UP_TO:
        return np.arange(size + 1)
    distances = np.geomspace(1, size, RIVALS_ON_EACH_SIDE).round().astype(np.int64)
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
