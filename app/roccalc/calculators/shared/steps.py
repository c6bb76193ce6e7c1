"""Lines that go in steps, such as the precision–recall curve."""

import numpy as np

from roccalc.report.chart import Line
from roccalc.stats import roc
from roccalc.stats.sweep import Direction, Floats, Sweep

MOST_STEPS = 1_000


def precision_line(sweep: Sweep, label: str, series: int, negative_weight: float = 1) -> Line:
    precision = roc.precisions(sweep, negative_weight)
    steps = as_steps(sweep.tp / sweep.positives, np.append(precision[0], precision), "higher")
    return Line(*steps, label, series)


def as_steps(x: Floats, y: Floats, direction: Direction) -> tuple[Floats, Floats]:
    """Each value holds back to the x before it, or with lower scores positive, on to the next."""
    if len(x) > MOST_STEPS:  # among so many, only the widest steps can be seen
        wide = np.flatnonzero(np.diff(x / 2) > (x[-1] / 2 - x[0] / 2) / MOST_STEPS)
    else:
        wide = np.arange(len(x) - 1)
    if not len(wide):
        return x, y
    corner_x, corner_y = (x[wide], y[wide + 1]) if direction == "higher" else (x[wide + 1], y[wide])
    return np.insert(x, wide + 1, corner_x), np.insert(y, wide + 1, corner_y)
