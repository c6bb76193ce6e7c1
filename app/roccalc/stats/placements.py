"""Each case's placement, which DeLong's tests and Hand and Till's measure stand on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.sweep import Flags, Floats, Sweep


def placements(sweep: Sweep, scores: Floats, *, of_positives: bool) -> Floats:
    """For all rows of one class, the share of the other that each is rightly ordered against.

    Ties count half, so either class's mean placement is the AUC.
    """
    own, others = (sweep.tp, sweep.fp) if of_positives else (sweep.fp, sweep.tp)
    order = np.argsort(scores)[:: -1 if sweep.direction == "higher" else 1]
    if len(scores) == own[-1]:
        # One case to a row, so the sweep's counts already say at which step each one stands.
        steps: NDArray[Any] = np.repeat(np.arange(len(own) - 1, dtype=np.int32), np.diff(own))
    else:
        steps = sweep.points_at(scores[order]) - 1
    before = others[:-1][steps]
    before += others[1:][steps]
    placed = np.empty(len(scores))
    placed[order] = before
    placed /= 2 * others[-1]
    return np.subtract(1, placed, out=placed) if of_positives else placed


def class_placements(sweep: Sweep, is_positive: Flags, scores: Floats) -> tuple[Floats, Floats]:
    """Those of the positives and those of the negatives, each in the order of the rows."""
    return (
        placements(sweep, scores.compress(is_positive), of_positives=True),
        placements(sweep, scores.compress(~is_positive), of_positives=False),
    )
