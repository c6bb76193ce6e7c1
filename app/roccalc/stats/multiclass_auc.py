"""AUCs for many classes, each with a score of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.estimate import Estimate, Method
from roccalc.stats.placements import placements
from roccalc.stats.roc import evenly_spaced
from roccalc.stats.sweep import Floats, Integers, Sweep, sweep_scores

# How the classes' AUCs vary together is estimated from about this many rows at most.
SAMPLED_ROWS = 12_000
# A standard error below this is rounding noise.
NO_ERROR = 1e-12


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
        doubled = placements(sweeps[-1], own_scores.compress(is_other), of_positives=False)
        placed = doubled / (2 * sweeps[-1].positives)
        if counts is not None:
            placed *= counts.compress(is_other)
        pairwise[code] = np.bincount(codes.compress(is_other), placed, minlength=classes) / sizes
    np.fill_diagonal(pairwise, np.nan)
    return ClassCurves(sweeps, pairwise)


@dataclass(frozen=True)
class Means:
    macro: Estimate
    weighted: Estimate
    hand_till: Estimate


def means(
    codes: NDArray[np.int16],
    scores: Sequence[Floats],
    counts: Integers | None,
    curves: ClassCurves,
    areas: Sequence[Estimate],
) -> Means:
    """Each mean's margins are the mean of the classes' own, shrunk as far as averaging helps.

    That is by the ratio of the mean's DeLong standard error to the mean of the classes' errors.
    """
    classes = len(areas)
    sizes = np.array([sweep.positives for sweep in curves.sweeps], dtype=np.float64)
    sample = _Sample.of(codes, counts, sizes)
    sampled = [each[sample.rows] for each in scores]
    against_rest = np.array([sample.influence(s, c, sizes) for c, s in enumerate(sampled)])
    by_pairs = np.array([sample.influence(s, c, np.ones(classes)) for c, s in enumerate(sampled)])
    errors = np.array([sample.error(each) for each in against_rest])
    values, lows, highs = np.array([area.figures for area in areas]).T

    def mean(value: float, weights: Floats, influences: Floats) -> Estimate:
        shares = weights / weights.sum()
        apart = float(shares @ errors)
        ratio = sample.error(shares @ influences) / apart if apart > NO_ERROR else 1.0
        ratio = max(ratio, float(np.linalg.norm(shares)))
        down, up = (ratio * float(shares @ np.abs(ends - values)) for ends in (lows, highs))
        return Estimate(value, max(value - down, 0.0), min(value + up, 1.0), Method("pooled"))

    return Means(
        mean(float(values.mean()), np.ones(classes), against_rest),
        mean(float(np.average(values, weights=sizes)), sizes, against_rest),
        mean(curves.hand_till, np.ones(classes), by_pairs),
    )


@dataclass(frozen=True)
class _Sample:
    """Rows of every class, each with the share of its class that it stands for."""

    rows: Integers
    codes: NDArray[np.int16]
    shares: Floats
    sizes: Floats

    @classmethod
    def of(cls, codes: NDArray[np.int16], counts: Integers | None, sizes: Floats) -> Self:
        each = (np.flatnonzero(codes == code) for code in range(len(sizes)))
        most = SAMPLED_ROWS // len(sizes)
        rows = np.concatenate([own[evenly_spaced(len(own), most)] for own in each])
        weights = np.ones(len(rows)) if counts is None else counts[rows]
        shares = weights / np.bincount(codes[rows], weights)[codes[rows]]
        return cls(rows, codes[rows], shares, sizes)

    def influence(self, scores: Floats, code: int, class_weights: Floats) -> Floats:
        """Each row's placement in one class's AUC against a mixture of the others, centred."""
        is_own = self.codes == code
        mixture = class_weights[self.codes] / (class_weights.sum() - class_weights[code])
        steps = np.unique(scores, return_inverse=True)[1]

        def below(weights: Floats) -> Floats:
            at = np.bincount(steps, weights)
            return np.asarray((at.cumsum() - at / 2)[steps])

        outranked = below(np.where(is_own, 0, self.shares * mixture))
        placed = np.where(is_own, outranked, mixture * (1 - below(self.shares * is_own)))
        return np.asarray(placed - np.bincount(self.codes, placed * self.shares)[self.codes])

    def error(self, influence: Floats) -> float:
        spreads = np.bincount(self.codes, influence**2 * self.shares)
        return float(np.sqrt((spreads / np.maximum(self.sizes - 1, 1)).sum()))
