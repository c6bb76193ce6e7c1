"""The two-sided Mann–Whitney test of whether the AUC differs from 0.5."""

import math
from dataclasses import dataclass
from itertools import accumulate
from operator import sub
from typing import Literal

import numpy as np
from scipy import special

from roccalc.stats.roc import Pairs
from roccalc.stats.sweep import Sweep

EXACT_BELOW = 50

TestMethod = Literal["exact", "normal"]


@dataclass(frozen=True)
class RankTest:
    p_value: float
    method: TestMethod


def mann_whitney(sweep: Sweep, pairs: Pairs) -> RankTest:
    """Exact for small classes without ties, else normal with tie and continuity corrections.

    This is the choice that R's `wilcox.test` makes.
    """
    cases = sweep.total
    has_ties = len(sweep) - 1 < cases
    if not has_ties and max(sweep.positives, sweep.negatives) < EXACT_BELOW:
        return RankTest(_exact_p_value(sweep.positives, sweep.negatives, pairs), "exact")

    distance = abs(pairs.concordant - pairs.discordant) / 2 - 0.5
    if distance <= 0:
        return RankTest(1.0, "normal")
    spread = _tie_corrected_spread(sweep, cases) if has_ties else cases + 1
    z = distance / math.sqrt(pairs.total * spread / 12)
    return RankTest(float(2 * special.ndtr(-z)), "normal")


def _exact_p_value(positives: int, negatives: int, pairs: Pairs) -> float:
    """SciPy has it too, but only in `scipy.stats`, which takes 50 MB and half a second to load.

    The number of orders with u pairs wrong is the coefficient of qᵘ in the product of
    (1 − qⁿ⁺ⁱ) / (1 − qⁱ) for i = 1, …, m, where m and n are the sizes of the classes.
    """
    m, n = sorted((positives, negatives))
    orders = [1] + [0] * min(pairs.concordant, pairs.discordant)
    for i in range(1, m + 1):
        orders[n + i :] = map(sub, orders[n + i :], orders)
        for start in range(i):
            orders[start::i] = accumulate(orders[start::i])
    return min(2 * sum(orders) / math.comb(m + n, m), 1.0)


def _tie_corrected_spread(sweep: Sweep, cases: int) -> float:
    """(n³ − Σt³) / (n(n − 1)), summed so that nothing cancels when nearly all scores tie."""
    sizes = sweep.positive_steps + sweep.negative_steps
    ties = sizes.compress(sizes > 1).astype(np.float64)
    of_single_scores = (len(sizes) - len(ties)) * (cases + 1) / cases
    of_ties = float(np.einsum("i,i,i", ties, cases - ties, cases + ties)) / (cases * (cases - 1))
    return of_single_scores + of_ties
