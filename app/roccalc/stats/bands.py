"""Cases in bands of about equal size, the riskiest first, and the Kolmogorov–Smirnov distance."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import special

from roccalc.stats.estimate import Estimate, Method, proportion, weighted_sum
from roccalc.stats.roc import scaled_youden
from roccalc.stats.sweep import Integers, Sweep

# Beyond this, a confidence level rounds to 1.
LARGEST_Z = 8.2
BANDS = 10
# Up to this many distinct scores are the grades of a rating scale.
MOST_GRADES = 25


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
    lift_interval: Estimate


@dataclass(frozen=True)
class KolmogorovSmirnov:
    """The widest gap between the classes' distributions, at the most sensitive such score."""

    value: float
    threshold: float
    share_of_cases: float
    share_of_positives: float
    share_of_negatives: float
    low: float
    high: float
    method: Method | None

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.value, self.low, self.high, self.method)


def band_ends(sweep: Sweep, bands: int) -> Integers:
    """Point 0, then the point of case ⌈k·n/bands⌉ for each k, so that ties are never split."""
    points, tp, fp = range(len(sweep)), sweep.tp, sweep.fp
    last_cases = (-(-k * sweep.total // bands) for k in range(bands + 1))
    return np.unique([bisect_left(points, n, key=lambda i: tp[i] + fp[i]) for n in last_cases])


def grade_ends(sweep: Sweep) -> Integers | None:
    """Every point, if there are few enough for each score to be a band of its own."""
    return np.arange(len(sweep)) if len(sweep) - 1 <= MOST_GRADES else None


def list_bands(sweep: Sweep, ends: Integers, confidence: float) -> list[Band]:
    overall_rate, listed = sweep.positives / sweep.total, []
    for start, end in pairwise(ends):
        before, through = sweep.matrix(start), sweep.matrix(end)
        cases, positives = through.flagged - before.flagged, through.tp - before.tp
        rate = proportion(positives, cases, confidence, method="clopper_pearson")
        lift, low, high = (each / overall_rate for each in rate.figures)
        listed.append(
            Band(
                first_score=float(sweep.thresholds[start + 1]),
                last_score=float(sweep.thresholds[end]),
                cases=cases,
                positives=positives,
                rate=positives / cases,
                lift=lift,
                share_of_cases=through.flagged / sweep.total,
                share_of_positives=through.tp / sweep.positives,
                share_of_negatives=through.fp / sweep.negatives,
                cumulative_lift=through.tp / through.flagged / overall_rate,
                lift_interval=Estimate(lift, low, high, rate.method),
            )
        )
    return listed


def kolmogorov_smirnov(sweep: Sweep, confidence: float) -> KolmogorovSmirnov:
    """With Newcombe's interval for the difference of the two shares at the widest gap.

    The widest of many gaps flatters, so the lower bound takes Kolmogorov's quantile for z.
    """
    gaps = np.abs(scaled_youden(sweep))
    point = len(gaps) - 1 - int(np.argmax(gaps[::-1]))
    at = sweep.matrix(point)
    value, sign = int(gaps[point]) / (at.positives * at.negatives), -1 if at.determinant < 0 else 1

    def interval(level: float) -> Estimate:
        shares = [proportion(at.tp, at.positives, level), proportion(at.fp, at.negatives, level)]
        return weighted_sum(shares, [sign, -sign], value, Method("newcombe_kolmogorov"))

    z = min(2 * float(special.kolmogi(1 - confidence)), LARGEST_Z)
    pointwise, simultaneous = interval(confidence), interval(1 - 2 * float(special.ndtr(-z)))
    return KolmogorovSmirnov(
        value,
        float(sweep.thresholds[point]),
        at.flagged / at.total,
        at.tp / at.positives,
        at.fp / at.negatives,
        max(simultaneous.figures[1], 0.0),
        min(pointwise.figures[2], 1.0),
        pointwise.method,
    )
