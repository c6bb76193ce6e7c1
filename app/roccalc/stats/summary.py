"""The middle and the spread of each class's scores."""

import math
from dataclasses import dataclass

import numpy as np

from roccalc.stats.sweep import Floats, Integers, Sweep

QUARTERS = np.array([0.25, 0.5, 0.75])


@dataclass(frozen=True)
class Summary:
    """Quartiles are of R's type 7. Words and detection limits have a rank, but no mean."""

    n: int
    q1: float
    median: float
    q3: float
    mean: float | None
    sd: float | None


@dataclass(frozen=True)
class Summaries:
    positives: Summary
    negatives: Summary


def summarise(sweep: Sweep) -> Summaries:
    rising = slice(None, None, -1 if sweep.direction == "higher" else 1)
    scores = sweep.thresholds[1:][rising]
    is_word = np.isin(scores, [*sweep.words]) if sweep.words else None
    return Summaries(
        *(
            _summary(scores, steps[rising], is_word)
            for steps in (sweep.positive_steps, sweep.negative_steps)
        )
    )


def _summary(scores: Floats, counts: Integers, is_word: np.ndarray | None) -> Summary:
    ends = np.cumsum(counts)
    size = int(ends[-1])
    places = QUARTERS * (size - 1)
    below, above = (
        np.searchsorted(ends, at, "right") for at in (np.floor(places), np.ceil(places))
    )
    shares = places % 1
    if is_word is not None:  # nothing lies between a word and its neighbour
        shares = np.where(is_word[below] | is_word[above], 0, shares)
    quartiles = np.where(
        below == above, scores[below], scores[below] * (1 - shares) + scores[above] * shares
    )
    q1, median, q3 = quartiles.tolist()
    if is_word is not None and counts @ is_word:
        return Summary(size, q1, median, q3, None, None)
    # A power of two, so that the scaling itself rounds nothing and no square overflows.
    unit = math.ldexp(0.5, math.frexp(max(-scores[0], scores[-1]))[1])
    shrunk = scores / unit
    mean = float(shrunk @ counts) / size
    squares = float((shrunk - mean) ** 2 @ counts)
    sd = math.sqrt(squares / (size - 1)) * unit if size > 1 else math.inf
    return Summary(size, q1, median, q3, mean * unit, sd if math.isfinite(sd) else None)
