"""The rule of thumb for putting an AUC into words."""

from dataclasses import dataclass
from typing import Literal

from roccalc.stats.estimate import Estimate

Band = Literal["excellent", "good", "fair", "poor", "near_chance", "below_chance"]

LOWER_EDGES: dict[Band, float] = {
    "excellent": 0.9,
    "good": 0.8,
    "fair": 0.7,
    "poor": 0.6,
    "near_chance": 0.5,
    "below_chance": 0.0,
}


@dataclass(frozen=True)
class Verdict:
    """The bands of the AUC and of its interval's two ends."""

    band: Band
    low: Band
    high: Band
    could_be_chance: bool


def judge(auc: Estimate) -> Verdict:
    value, low, high = auc.figures
    return Verdict(_band(value), _band(low), _band(high), low <= 0.5 <= high)


def _band(auc: float) -> Band:
    return next(band for band, edge in LOWER_EDGES.items() if auc >= edge)
