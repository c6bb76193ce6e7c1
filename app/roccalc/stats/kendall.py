"""Kendall's tau-b and the pair counts behind it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.estimate import Estimate, Reason
from roccalc.stats.kendall_intervals import fieller, from_cross_table
from roccalc.stats.mann_whitney import TestMethod
from roccalc.stats.sweep import Floats

# SciPy's own bound for the exact test.
EXACT_UP_TO = 33
# With a larger share of tied pairs in either variable, Fieller's interval is too narrow.
FEW_TIES = 0.05


@dataclass(frozen=True, kw_only=True)
class Kendall:
    """`tied_x` and `tied_y` are tied in that variable alone. `somers_d` is of y given x."""

    tau_b: Estimate
    somers_d: Estimate
    p_value: float | None
    p_method: TestMethod
    pairs: int
    concordant: int
    discordant: int
    tied: int
    tied_x: int
    tied_y: int
    tied_both: int


def kendall(x: Floats, y: Floats, confidence: float) -> Kendall:
    """SciPy counts in n log n but keeps its counts to itself; tau and the ties give them back."""
    from scipy import stats  # takes half a second, which most runs can do without

    pairs = math.comb(len(x), 2)
    in_x, in_y = _tied_pairs(np.sort(x)), _tied_pairs(np.sort(y))
    in_both = _jointly_tied_pairs(x, y) if in_x and in_y else 0
    untied = pairs - in_x - in_y + in_both
    scale = math.sqrt((pairs - in_x) * (pairs - in_y))

    undefined = Estimate(None, reason=Reason("constant"))
    test = stats.kendalltau(x, y) if scale else None
    surplus = round(test.statistic * scale) if test else 0
    concordant, discordant = (untied + surplus) // 2, (untied - surplus) // 2
    is_exact = untied == pairs and (len(x) <= EXACT_UP_TO or min(concordant, discordant) <= 1)
    if not scale:
        tau_b = undefined
        somers_d = Estimate(0.0, reason=Reason("zero_variance")) if pairs > in_x else undefined
    elif max(in_x, in_y) <= FEW_TIES * pairs:
        tau_b, somers_d = fieller(surplus / scale, surplus / (pairs - in_x), len(x), confidence)
    else:
        tau_b, somers_d = from_cross_table(
            surplus / scale, surplus / (pairs - in_x), x, y, confidence
        )
    return Kendall(
        tau_b=tau_b,
        somers_d=somers_d,
        p_value=float(test.pvalue) if test else None,
        p_method="exact" if is_exact else "normal",
        pairs=pairs,
        concordant=concordant,
        discordant=discordant,
        tied=pairs - untied,
        tied_x=in_x - in_both,
        tied_y=in_y - in_both,
        tied_both=in_both,
    )


def _tied_pairs(ordered: NDArray[np.float64 | np.int64]) -> int:
    runs = np.diff(np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [True]])))
    return int(runs @ (runs - 1)) // 2


def _jointly_tied_pairs(x: Floats, y: Floats) -> int:
    x_ranks, y_ranks = (
        np.searchsorted(np.unique(values, sorted=True), values) for values in (x, y)
    )
    return _tied_pairs(np.sort(x_ranks * len(x) + y_ranks))
