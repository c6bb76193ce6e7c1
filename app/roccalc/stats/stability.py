"""How far the scores have moved from those of a reference sample."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from roccalc.stats.sweep import Integers, Sweep

# The usual rule of thumb for the PSI.
MODERATE_SHIFT, LARGE_SHIFT = 0.1, 0.25
Verdict = Literal["little", "moderate", "large"]


@dataclass(frozen=True, kw_only=True)
class Shift:
    """One band of the derivation data. `part` is its term of the PSI, and null if infinite."""

    first_score: float
    last_score: float
    expected_cases: int
    actual_cases: int
    expected: float
    actual: float
    part: float | None


def list_shifts(reference: Sweep, ends: Integers, current: Sweep) -> list[Shift]:
    """The reference's bands end at these of its points. The first and the last are open."""
    firsts, lasts = reference.thresholds[ends[:-1] + 1], reference.thresholds[ends[1:]]
    current_ends = [0, *map(current.point_at, lasts[:-1].tolist()), len(current) - 1]
    sizes = (
        np.diff(sweep.tp[points] + sweep.fp[points]).tolist()
        for sweep, points in ((reference, ends), (current, np.array(current_ends)))
    )
    shifts = []
    for first, last, before, now in zip(firsts.tolist(), lasts.tolist(), *sizes, strict=True):
        expected, actual = before / reference.total, now / current.total
        shifts.append(
            Shift(
                first_score=first,
                last_score=last,
                expected_cases=before,
                actual_cases=now,
                expected=expected,
                actual=actual,
                part=(actual - expected) * math.log(actual / expected) if now else None,
            )
        )
    return shifts


def stability_index(shifts: list[Shift]) -> float | None:
    """The population stability index. None where an empty band makes it infinite."""
    parts = [shift.part for shift in shifts if shift.part is not None]
    return math.fsum(parts) if len(parts) == len(shifts) else None


def verdict(psi: float) -> Verdict:
    return "little" if psi < MODERATE_SHIFT else "moderate" if psi <= LARGE_SHIFT else "large"
