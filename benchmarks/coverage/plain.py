"""The out-of-bag bootstrap written out case by case, without roccalc.

Where it errs as much as `in_new_cases` does, the method is the limit and not our code.
"""

from dataclasses import dataclass

import numpy as np

from roccalc.stats.sweep import Floats
from roccalc.stats.thresholds import Criterion

REPLICATES = 300


@dataclass(frozen=True)
class Replicates:
    """The arrays have a row for each replicate, and a column for each score, the lowest first."""

    sizes: tuple[int, int]
    # For the positives, then the negatives: how many cases at or above the score.
    drawn: Floats
    left_out: Floats

    @classmethod
    def of(cls, positives: Floats, negatives: Floats, random: np.random.Generator) -> "Replicates":
        scores = np.append(np.unique(np.append(positives, negatives)), np.inf)
        drawn, left_out = [], []
        for cases in (positives, negatives):
            times = random.multinomial(len(cases), np.ones(len(cases)) / len(cases), REPLICATES)
            is_flagged = (cases[:, None] >= scores) * 1.0
            drawn.append(times @ is_flagged)
            left_out.append((times == 0) @ is_flagged)
        return cls((len(positives), len(negatives)), np.array(drawn), np.array(left_out))

    def rates(self, rule: Criterion) -> tuple[float, float]:
        """The true and the false positive rate."""
        merit, flagged = self._merit(rule), self.drawn.sum(axis=0)
        merit[:, :-1][flagged[:, :-1] == flagged[:, 1:]] = -np.inf  # scores that were not drawn
        rows = np.flatnonzero(merit.max(axis=1) > -np.inf)
        chosen = merit[rows].round(9).argmax(axis=1)
        tpr, fpr = (each[rows, chosen].sum() / each[rows, 0].sum() for each in self.left_out)
        return tpr, fpr

    def _merit(self, rule: Criterion) -> Floats:
        (tp, fp), (p, n), target = self.drawn, self.sizes, rule.target or 0

        def only(is_met: object, merit: Floats) -> Floats:
            return np.where(np.asarray(is_met), merit, -np.inf)

        def mcc() -> Floats:
            spread = (tp + fp) * (p + n - tp - fp)
            return only(spread > 0, (tp * n - fp * p) / np.sqrt(spread.clip(1)))

        merits = {
            "youden": lambda: tp / p - fp / n,
            "cost": lambda: rule.costs.fn * tp - rule.costs.fp * fp,
            "f1": lambda: 2 * tp / (tp + fp + p),
            "mcc": mcc,
            "corner": lambda: -np.hypot(1 - tp / p, fp / n),
            "sensitivity": lambda: only(tp / p >= target, tp / 1e4 - fp),
            "specificity": lambda: only((n - fp) / n >= target, tp - fp / 1e4),
            "precision": lambda: only(tp / (tp + fp).clip(1) >= target, tp - fp / 1e4),
            "capacity": lambda: only(tp + fp <= (rule.capacity or 0), tp + fp),
        }
        return np.asarray(merits[rule.rule]())
