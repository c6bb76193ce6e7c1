"""AUCs for many classes, each with a score of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.placements import placements
from roccalc.stats.sweep import Floats, Integers, Sweep, sweep_scores


@dataclass(frozen=True)
class ClassCurves:
    """`pairwise[i, j]` is the AUC of class i's score on the cases of classes i and j alone."""

    sweeps: list[Sweep]
    pairwise: Floats

    @property
    def hand_till(self) -> float:
        """Hand and Till (2001): the mean over all ordered pairs of classes."""
        return float(np.nanmean(self.pairwise))


def class_curves(
    codes: NDArray[np.int16], scores: Sequence[Floats], counts: Integers | None
) -> ClassCurves:
    """Against the rest, the mean placement of each other class is its pairwise AUC."""
    classes = len(scores)
    sizes = np.bincount(codes, counts, minlength=classes)
    sweeps, pairwise = [], np.empty((classes, classes))
    for code, own_scores in enumerate(scores):
        is_other = codes != code
        sweeps.append(sweep_scores(~is_other, own_scores, counts=counts))
        placed = placements(sweeps[-1], own_scores.compress(is_other), of_positives=False)
        if counts is not None:
            placed *= counts.compress(is_other)
        pairwise[code] = np.bincount(codes.compress(is_other), placed, minlength=classes) / sizes
    np.fill_diagonal(pairwise, np.nan)
    return ClassCurves(sweeps, pairwise)
