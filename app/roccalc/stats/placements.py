"""Each case's placement, which DeLong's tests and Hand and Till's measure stand on."""

import numpy as np

from roccalc.stats.sweep import Flags, Floats, Sweep


def placements(sweep: Sweep, scores: Floats, *, of_positives: bool) -> Floats:
    """For cases of one class, the share of the other that each is rightly ordered against.

    Ties count half, so either class's mean placement is the AUC.
    """
    if of_positives:
        by_step = 1 - (sweep.fp[:-1] + sweep.fp[1:]) / (2 * sweep.negatives)
    else:
        by_step = (sweep.tp[:-1] + sweep.tp[1:]) / (2 * sweep.positives)
    # Looking sorted scores up is several times faster, even with the sort.
    order = np.argsort(scores)
    placed = np.empty(len(scores))
    placed[order] = by_step[sweep.points_at(scores[order]) - 1]
    return placed


def class_placements(sweep: Sweep, is_positive: Flags, scores: Floats) -> tuple[Floats, Floats]:
    """Those of the positives and those of the negatives, each in the order of the rows."""
    return (
        placements(sweep, scores.compress(is_positive), of_positives=True),
        placements(sweep, scores.compress(~is_positive), of_positives=False),
    )
