"""Cases in bands of about equal size, the riskiest first, and the Kolmogorov–Smirnov distance."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from roccalc.stats.roc import scaled_youden
from roccalc.stats.sweep import Integers, Sweep


@dataclass(frozen=True, kw_only=True)
class Band:
    """Scores from `first_score`, the riskiest, to `last_score`. Shares are cumulative."""

    first_score: float
    last_score: float
    cases: int
    positives: int
    rate: float
    lift: float
    share_of_cases: float
    share_of_positives: float
    share_of_negatives: float
    cumulative_lift: float


@dataclass(frozen=True)
class KolmogorovSmirnov:
    """The widest gap between the classes' distributions, at the most sensitive such score."""

    value: float
    threshold: float
    share_of_cases: float
    share_of_positives: float
    share_of_negatives: float


def band_ends(sweep: Sweep, bands: int) -> Integers:
    """Point 0, then the point of case ⌈k·n/bands⌉ for each k, so that ties are never split."""
    last_cases = -(-np.arange(bands + 1) * sweep.total // bands)
    return np.unique(np.searchsorted(sweep.tp + sweep.fp, last_cases))


def list_bands(sweep: Sweep, bands: int) -> list[Band]:
    ends, overall_rate = band_ends(sweep, bands), sweep.positives / sweep.total
    listed = []
    for start, end in pairwise(ends):
        before, through = sweep.matrix(start), sweep.matrix(end)
        cases, positives = through.flagged - before.flagged, through.tp - before.tp
        listed.append(
            Band(
                first_score=float(sweep.thresholds[start + 1]),
                last_score=float(sweep.thresholds[end]),
                cases=cases,
                positives=positives,
                rate=positives / cases,
                lift=positives / cases / overall_rate,
                share_of_cases=through.flagged / sweep.total,
                share_of_positives=through.tp / sweep.positives,
                share_of_negatives=through.fp / sweep.negatives,
                cumulative_lift=through.tp / through.flagged / overall_rate,
            )
        )
    return listed


def kolmogorov_smirnov(sweep: Sweep) -> KolmogorovSmirnov:
    gaps = np.abs(scaled_youden(sweep))
    point = len(gaps) - 1 - int(np.argmax(gaps[::-1]))
    at = sweep.matrix(point)
    return KolmogorovSmirnov(
        int(gaps[point]) / (at.positives * at.negatives),
        float(sweep.thresholds[point]),
        at.flagged / at.total,
        at.tp / at.positives,
        at.fp / at.negatives,
    )
