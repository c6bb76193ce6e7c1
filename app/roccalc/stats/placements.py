"""Each case's placement, which DeLong's tests and Hand and Till's measure stand on."""

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.sweep import Flags, Floats, Sweep

# Whole numbers of half pairs. They are exact, and take half the memory of floats.
Placements = NDArray[np.uint32]


def placements(sweep: Sweep, scores: Floats, *, of_positives: bool) -> Placements:
    """For all rows of one class, twice the cases of the other that each is rightly ordered against.

    A tie counts half. Divided by twice the other class's size, their mean is the AUC.
    """
    own, others = (sweep.tp, sweep.fp) if of_positives else (sweep.fp, sweep.tp)
    order = np.argsort(scores)[:: -1 if sweep.direction == "higher" else 1]
    by_step = np.add(others[:-1], others[1:], dtype=np.uint32, casting="unsafe")
    placed = np.empty(len(scores), np.uint32)
    if len(scores) == own[-1]:
        # One case to a row, so the sweep's counts already say at which step each one stands.
        placed[order] = np.repeat(by_step, np.diff(own))
    else:
        placed[order] = by_step[sweep.points_at(scores[order]) - 1]
    return np.subtract(2 * int(others[-1]), placed, out=placed) if of_positives else placed


def class_placements(
    sweep: Sweep, is_positive: Flags, scores: Floats
) -> tuple[Placements, Placements]:
    """Those of the positives and those of the negatives, each in the order of the rows."""
    return (
        placements(sweep, scores.compress(is_positive), of_positives=True),
        placements(sweep, scores.compress(~is_positive), of_positives=False),
    )
