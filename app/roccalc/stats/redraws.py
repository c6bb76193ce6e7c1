"""One class in many bootstrap replicates: how many cases each threshold flags, drawn or not."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.bootstrap import SEED
from roccalc.stats.sweep import Floats, Integers

# Single cases are drawn up to this many draws in all samples, or twice as many if groups are small.
FEW_DRAWS, SMALL_GROUP = 2**18, 12


@dataclass(frozen=True)
class Redrawn:
    """A row for each threshold, the strictest first. `drawn` has a column for each replicate."""

    drawn: Integers
    # A column for each sample, and a last row for the whole class.
    missed: NDArray[np.int16] | Floats

    def left_out(self, rows: Integers) -> Floats:
        """In each replicate, the cases left out that its threshold flags, and all of them."""
        samples = np.arange(len(rows)) % self.missed.shape[1]
        return np.array([self.missed[rows, samples], self.missed[-1, samples]], np.float64)


def redraw(flagged: Integers, size: int, stream: int, samples: int, replicates: int) -> Redrawn:
    """`flagged` has the data's own counts. The samples repeat until they fill the replicates."""
    ends = np.append(flagged, size)
    if size * samples <= FEW_DRAWS * (2 if size <= SMALL_GROUP * len(ends) else 1):
        drawn, missed = single_draws(size, stream, samples).take(ends, axis=1)
    else:
        drawn, missed = _group_draws(np.diff(ends, prepend=0), stream, samples)
    return Redrawn(np.hstack([drawn[:-1]] * (replicates // samples), dtype=np.int64), missed)


@lru_cache(maxsize=8)
def single_draws(size: int, stream: int, samples: int) -> NDArray[np.int16]:
    """Running totals of the draws and of the cases missed, which depend on the size alone."""
    random = np.random.default_rng([SEED, stream])
    cells = random.integers(size, size=(size, samples), dtype=np.uint16) * np.intp(samples)
    cells += np.arange(samples)
    totals = np.zeros((2, size + 1, samples), np.int16)
    totals[0, 1:] = np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape)
    totals[1, 1:] = totals[0, 1:] == 0
    # Four samples at once: no total is large enough to spill into its neighbour.
    fours = totals.view(np.int64)
    fours.cumsum(axis=1, out=fours)
    return totals


def _group_draws(groups: Integers, stream: int, samples: int) -> tuple[Integers, Floats]:
    """Likewise for the groups between thresholds, with the expected number of cases missed."""
    size = groups.sum()
    draws = np.random.default_rng([SEED, stream]).multinomial(size, groups / size, samples)
    # Logarithms are faster than powers. The clips keep a lone case's finite.
    per_draw = np.log1p(-1 / groups.clip(1 + 1e-15))
    missed = groups * np.exp((draws * per_draw).clip(-50), dtype=np.float32)
    return np.ascontiguousarray(draws.cumsum(axis=1).T), missed.cumsum(axis=1).T
