"""The two-sided Mann–Whitney test of whether the AUC differs from 0.5."""

import math
from dataclasses import dataclass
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
        from scipy import stats  # takes half a second, which most runs can do without

        ranks = np.flatnonzero(sweep.positive_steps), np.flatnonzero(sweep.negative_steps)
        return RankTest(float(stats.mannwhitneyu(*ranks, method="exact").pvalue), "exact")

    distance = abs(pairs.concordant - pairs.discordant) / 2 - 0.5
    if distance <= 0:
        return RankTest(1.0, "normal")
    spread = _tie_corrected_spread(sweep, cases) if has_ties else cases + 1
    z = distance / math.sqrt(pairs.total * spread / 12)
    return RankTest(float(2 * special.ndtr(-z)), "normal")


def _tie_corrected_spread(sweep: Sweep, cases: int) -> float:
    """(n³ − Σt³) / (n(n − 1)), summed so that nothing cancels when nearly all scores tie."""
    ties = (sweep.positive_steps + sweep.negative_steps).astype(np.float64)
    return float(np.einsum("i,i,i", ties, cases - ties, cases + ties)) / (cases * (cases - 1))
