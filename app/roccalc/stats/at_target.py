"""The interval of one rate, where the threshold was set to reach a target in the other."""

from bisect import bisect_left

import numpy as np

from roccalc.stats.bootstrap import SEED, percentiles_or_wilson
from roccalc.stats.estimate import Estimate, Method
from roccalc.stats.new_cases import choose_again
from roccalc.stats.rivals import Spacing
from roccalc.stats.thresholds import Candidates, Criterion

REPLICATES = 10_000
# A precision hangs on both classes, so these replicates are drawn in full.
PRECISION_REPLICATES, PRECISION_RIVALS = 1_000, Spacing(50, 100)


def free_rate(c: Candidates, criterion: Criterion, wilson: Estimate, confidence: float) -> Estimate:
    """A stratified percentile bootstrap that finds the threshold again in each replicate.

    No case need be drawn. The threshold hangs on one order statistic of the class with the
    target, whose rank among the cases is a rounded beta variate; the other count is binomial.
    """
    is_of_positives, tp, fp = criterion.rule == "sensitivity", c.tp[::-1], c.fp[::-1]
    size, other_size = (c.positives, c.negatives) if is_of_positives else (c.negatives, c.positives)
    needed = _needed(size, criterion.target or 0)
    random = np.random.default_rng(SEED)
    # How many of the class's own cases a threshold must get right, to suit each replicate.
    right = np.ceil(size * random.beta(needed, size - needed + 1, REPLICATES)).astype(np.int64)
    right.sort()  # equal neighbours make the look-up and the binomial draws several times faster
    if is_of_positives:
        others_right = other_size - fp[np.searchsorted(tp, right).clip(max=len(tp) - 1)]
    else:
        others_right = tp[(np.searchsorted(fp, size - right, side="right") - 1).clip(0)]
    rates = random.binomial(other_size, others_right / other_size) / other_size
    low, high = percentiles_or_wilson(rates, wilson, confidence)
    low = 0.0 if is_too_few(size, criterion.target or 0) else low
    return Estimate(wilson.value, low, high, Method("bootstrap"))


def is_too_few(size: int, target: float) -> bool:
    """Whether the true threshold often lies beyond the whole class, which no replicate can show."""
    return size - _needed(size, target) <= 1


def _needed(size: int, target: float) -> int:
    return bisect_left(range(size + 1), target, key=lambda count: count / size)


def sensitivity_at_precision(
    c: Candidates,
    criterion: Criterion,
    chosen: int,
    wilson: Estimate,
    confidence: float,
    *,
    is_grid: bool,
) -> Estimate:
    """Likewise. A replicate in which no threshold reaches the target finds no positive case."""
    again = choose_again(
        c,
        criterion,
        chosen,
        is_grid=is_grid,
        replicates=PRECISION_REPLICATES,
        spacing=PRECISION_RIVALS,
    )
    found = again.positives.drawn[again.rows, np.arange(PRECISION_REPLICATES)]
    rates = found * again.has_choice / c.positives
    low, high = percentiles_or_wilson(rates, wilson, confidence)
    return Estimate(wilson.value, low, high, Method("bootstrap"))
