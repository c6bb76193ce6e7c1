"""Which threshold is best under a rule, and what each one costs."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.sweep import Direction, Flags, Floats, Integers, Sweep

Rule = Literal[
    "cost", "youden", "f1", "mcc", "corner", "sensitivity", "specificity", "precision", "capacity"
]
TARGET_RULES = ("sensitivity", "specificity", "precision")
ROUNDINGS = [f"%.{digits}e" for digits in range(17)]
Counts = float | NDArray[Any]


@dataclass(frozen=True, kw_only=True)
class Costs:
    """The price of each kind of case. A negative cost is a gain."""

    tp: float = 0
    fp: float = 1
    fn: float = 1
    tn: float = 0

    def total(self, tp: Counts, fp: Counts, positives: float, negatives: float) -> Floats:
        found = self.tp * tp + self.fn * (positives - tp)
        return np.asarray(found + self.fp * fp + self.tn * (negatives - fp), dtype=np.float64)


@dataclass(frozen=True)
class Candidates:
    """Thresholds with their counts, the most sensitive first. A NaN threshold flags nobody."""

    thresholds: Floats
    tp: Integers
    fp: Integers
    positives: int
    negatives: int

    def take(self, which: Integers | slice) -> "Candidates":
        return replace(
            self, thresholds=self.thresholds[which], tp=self.tp[which], fp=self.fp[which]
        )

    def ascending(self, direction: Direction) -> "Candidates":
        return self if direction == "higher" else self.take(slice(None, None, -1))

    def without_nobody(self) -> "Candidates":
        return self.take(slice(-1)) if np.isnan(self.thresholds[-1]) else self

    def columns(self, costs: Costs) -> dict[str, Floats | Integers]:
        """NaN stands for the threshold, and the precision, of flagging nobody."""
        tp, fp, flagged = self.tp, self.fp, self.tp + self.fp
        return {
            "threshold": self.thresholds,
            "flagged": flagged,
            "tp": tp,
            "fp": fp,
            "fn": self.positives - tp,
            "tn": self.negatives - fp,
            "fpr": fp / self.negatives,
            "sensitivity": tp / self.positives,
            "precision": np.divide(tp, flagged, out=np.full(len(tp), np.nan), where=flagged > 0),
            "cost": costs.total(tp, fp, self.positives, self.negatives),
        }


@dataclass(frozen=True)
class Criterion:
    """With a `prevalence`, the classes are reweighted to it."""

    rule: Rule
    costs: Costs
    target: float | None = None
    prevalence: float | None = None
    capacity: float | None = None

    def values(self, c: Candidates) -> Floats:
        """The rule's own measure at each candidate: under a constraint, the rate left free."""
        (p, n), (tp, fp) = self.class_sizes(c), self._weighted(c)
        match self.rule:
            case "cost":
                return self.costs.total(tp, fp, p, n)
            case "youden":
                return tp / p - fp / n
            case "f1":
                return 2 * tp / (tp + fp + p)
            case "mcc":
                spread = np.sqrt((tp + fp) * ((p - tp) + (n - fp)) * (p * n))
                return np.asarray((tp * n - fp * p) / np.where(spread > 0, spread, np.nan))
            case "corner":
                return np.hypot((p - tp) / p, fp / n)
            case "sensitivity":
                return (n - fp) / n
            case "specificity" | "precision" | "capacity":
                return tp / p

    def precisions(self, c: Candidates) -> Floats:
        """0 where nobody is flagged."""
        tp, fp = self._weighted(c)
        return np.asarray(tp / np.where(tp > 0, tp + fp, 1))

    @property
    def is_lower_better(self) -> bool:
        return self.rule in ("cost", "corner")

    def class_sizes(self, c: Candidates) -> tuple[float, float]:
        if self.prevalence is None:
            return float(c.positives), float(c.negatives)
        total = c.positives + c.negatives
        return total * self.prevalence, total * (1 - self.prevalence)

    def optima(self, c: Candidates) -> Integers:
        """All tied optima, the most sensitive first; none if no candidate qualifies."""
        merit = self.merit(c)
        best = np.fmax.reduce(merit)
        # Integers tie exactly. Roots and weights can split a tie in the last few bits.
        slack = 0 if merit.dtype == np.int64 else 8 * np.spacing(abs(best))
        return np.flatnonzero((merit >= best - slack) & self.qualifies(merit))

    def qualifies(self, merit: Floats | Integers) -> Flags:
        """Whether the constraint is met, or the measure defined."""
        return merit >= 0 if self.target or self.capacity else ~np.isnan(merit)

    def merit(self, c: Candidates) -> Floats | Integers:
        """Higher is better. In integers wherever the rule allows."""
        tn = c.negatives - c.fp
        match self.rule:
            case "cost":
                per_hit, per_alarm = self._exchange_rate(c)
                return per_hit * c.tp + per_alarm * c.fp
            case "youden":
                return c.tp * c.negatives - c.fp * c.positives
            # Of two thresholds that are level on the free rate, the other rate decides.
            case "sensitivity":
                return np.where(
                    c.tp / c.positives >= (self.target or 0), tn * (c.positives + 1) + c.tp, -1
                )
            case "specificity":
                return np.where(
                    tn / c.negatives >= (self.target or 0), c.tp * (c.negatives + 1) + tn, -1
                )
            case "precision":
                return np.where(
                    self.precisions(c) >= (self.target or 0), c.tp * (c.negatives + 1) + tn, -1
                )
            case "capacity":
                # Weights can push a whole number over the limit in its last few bits.
                fits = np.add(*self._weighted(c)) <= (self.capacity or 0) * (1 + 1e-14)
                return np.where(fits, c.tp + c.fp, -1)
            case _:
                return -self.values(c) if self.is_lower_better else self.values(c)

    def _weighted(self, c: Candidates) -> tuple[Floats, Floats] | tuple[Integers, Integers]:
        """True and false positives. Dividing first keeps a whole class exactly whole."""
        if self.prevalence is None:
            return c.tp, c.fp
        p, n = self.class_sizes(c)
        return c.tp / c.positives * p, c.fp / c.negatives * n

    def _exchange_rate(self, c: Candidates) -> tuple[int, int] | tuple[float, float]:
        """What flagging a positive and a negative saves, from the prices as they were typed."""
        tp, fp, fn, tn = (Fraction(repr(price)) for price in astuple(self.costs))
        per_hit, per_alarm = fn - tp, tn - fp
        if self.prevalence is not None:
            proportion = Fraction(repr(self.prevalence))
            per_hit, per_alarm = (
                per_hit * proportion / c.positives,
                per_alarm * (1 - proportion) / c.negatives,
            )
        scale = math.lcm(per_hit.denominator, per_alarm.denominator)
        largest = max(abs(per_hit), abs(per_alarm))
        if largest * scale * (c.positives + c.negatives) < 2**62:
            return int(per_hit * scale), int(per_alarm * scale)
        return float(per_hit / largest), float(per_alarm / largest)


def observed_candidates(sweep: Sweep) -> Candidates:
    """Every observed score, and flagging nobody."""
    return Candidates(
        sweep.thresholds[::-1], sweep.tp[::-1], sweep.fp[::-1], sweep.positives, sweep.negatives
    )


def candidates_at(sweep: Sweep, ascending: Floats) -> Candidates:
    thresholds = ascending if sweep.direction == "higher" else ascending[::-1]
    points = np.where(np.isnan(thresholds), 0, sweep.points_at(thresholds))
    return Candidates(
        thresholds, sweep.tp[points], sweep.fp[points], sweep.positives, sweep.negatives
    )


def grid_multiples(step: float, low: float, high: float) -> range:
    """The multiples of `step` inside 0..1 for probabilities, else those that span the scores."""
    exact = Fraction(repr(step))
    if low >= 0 and high <= 1:
        return range(1, math.ceil(1 / exact))
    return range(
        math.floor(Fraction(repr(low)) / exact), math.ceil(Fraction(repr(high)) / exact) + 1
    )


def grid(step: float, multiples: range) -> Floats:
    """Exact decimal multiples: 3 × 0.1 is the same float as a typed 0.3."""
    numerator, denominator = Fraction(repr(step)).as_integer_ratio()
    return np.array([k * numerator / denominator for k in multiples])


def shortest_threshold(threshold: float, sweeps: Sequence[Sweep]) -> float:
    """Itself up to five digits, else the shortest decimal that flags the same cases in them all."""
    sign = 1 if sweeps[0].direction == "higher" else -1
    unflagged, flagged = -math.inf, math.inf
    for sweep in sweeps:
        point = sweep.point_at(threshold)
        if point:
            flagged = min(flagged, sign * float(sweep.thresholds[point]))
        if point + 1 < len(sweep):
            unflagged = max(unflagged, sign * float(sweep.thresholds[point + 1]))
    return sign * _shortest(sign * threshold, unflagged, flagged)


def shortest_at(sweep: Sweep, points: Integers) -> list[float]:
    """`shortest_threshold` for the scores at these points, which needs no search. NaN stays."""
    sign = 1 if sweep.direction == "higher" else -1
    own, following = (sign * sweep.thresholds.take(at, mode="clip") for at in (points, points + 1))
    following[points == len(sweep) - 1] = -np.inf
    pairs = zip(own.tolist(), following.tolist(), strict=True)
    return [sign * _shortest(score, unflagged, score) for score, unflagged in pairs]


def _shortest(own: float, unflagged: float, flagged: float) -> float:
    """Near `own`, above `unflagged` and up to `flagged`."""
    if not abs(float(f"{own:.5g}") - own) > 0:
        return own
    reach = abs(own) / 10
    middle = max(unflagged, own - reach) / 2 + min(flagged, own + reach) / 2
    # While the last digit is worth more than the gap, only one decimal can fit, however short.
    room = abs(own) / (flagged - unflagged)
    for form in ROUNDINGS[max(int(math.log10(room)) - 1, 0) if room > 10 else 0 :]:
        for near in (own, middle):
            if unflagged < (short := float(form % near)) <= flagged:
                return short
    return own
