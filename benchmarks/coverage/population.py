"""Binormal scores, with true figures that owe nothing to roccalc."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

import numpy as np
from scipy.special import ndtr, ndtri

from roccalc.stats.sweep import Flags, Floats, Sweep, sweep_scores

Shape = Literal["equal spread", "twice the spread", "ties"]
SHAPES: tuple[Shape, ...] = ("equal spread", "twice the spread", "ties")
SIZES = ((10, 10), (25, 40), (7, 191), (120, 60), (150, 300))
# Tied scores are rounded down to these six grades.
GRADES = np.array([-50, -0.5, 0.25, 1, 1.5, 2.25])


@dataclass(frozen=True)
class Population:
    """Negatives are standard normal. `auc` is that of the scores before any rounding."""

    positives: int
    negatives: int
    auc: float
    shape: Shape

    def __str__(self) -> str:
        return f"{self.positives} + {self.negatives}, AUC {self.auc}, {self.shape}"

    @property
    def smallest(self) -> float:
        return min(self.positives, self.negatives)

    @cached_property
    def labels(self) -> Flags:
        return np.arange(self.positives + self.negatives) < self.positives

    @cached_property
    def _of_positives(self) -> tuple[float, float]:
        spread = 2 if self.shape == "twice the spread" else 1
        return float(ndtri(self.auc) * np.hypot(1, spread)), spread

    def scores(self, noise: Floats) -> Floats:
        centre, spread = self._of_positives
        scores = np.where(self.labels, centre + spread * noise, noise)
        return GRADES[np.searchsorted(GRADES, scores) - 1] if self.shape == "ties" else scores

    def sweep(self, random: np.random.Generator) -> Sweep:
        return sweep_scores(self.labels, self.scores(random.normal(size=len(self.labels))))

    def rates(self, thresholds: Floats | float) -> tuple[Floats, Floats]:
        """The true and the false positive rate. NaN flags nobody."""
        (centre, spread), at = self._of_positives, np.where(np.isnan(thresholds), 99, thresholds)
        return ndtr((centre - at) / spread), ndtr(-at)

    @cached_property
    def _thresholds(self) -> Floats:
        ascending = GRADES if self.shape == "ties" else np.linspace(-12, 18, 30_001)
        return np.append(ascending, np.nan)[::-1]

    @cached_property
    def curve(self) -> tuple[Floats, Floats]:
        return self.rates(self._thresholds)

    @cached_property
    def truth(self) -> dict[str, float]:
        tpr, fpr = self.curve
        hits, alarms = tpr[1:] * self.positives, fpr[1:] * self.negatives
        early = np.linspace(0, 0.2, 2_001)
        return {
            "auc": float(np.trapezoid(tpr, fpr)),
            "partial_auc": float(np.trapezoid(np.interp(early, fpr, tpr), early)),
            "average_precision": float(np.diff(tpr) @ (hits / (hits + alarms))),
            "ks": float(np.abs(tpr - fpr).max()),
            "best_threshold": float(self._thresholds[np.argmax(tpr - fpr)]),
            "sensitivity": float(tpr[fpr <= 0.1].max()),
            "specificity": float(1 - fpr[tpr >= 0.9].min()),
        }


def populations(*areas: float) -> list[Population]:
    return [Population(*sizes, auc, shape) for sizes, auc, shape in product(SIZES, areas, SHAPES)]
