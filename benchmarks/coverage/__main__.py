"""`make bench ONLY=coverage`. For a quick look: `python -m benchmarks.coverage 0.2 ranks`."""

import sys
from collections.abc import Iterator, Sequence
from statistics import mean

from benchmarks.coverage import associations, counts, models, scores, segments
from benchmarks.coverage.tally import Kind, Setting, Simulation
from benchmarks.measuring import print_table

NOT_TINY = 25
SIMULATIONS = [
    *scores.SIMULATIONS,
    *counts.SIMULATIONS,
    *associations.SIMULATIONS,
    *models.SIMULATIONS,
    *segments.SIMULATIONS,
]


def row(kind: Kind, name: str, means: dict[Setting, float]) -> Sequence[str]:
    average = mean(means.values())

    def badness(setting: Setting) -> float:
        return -means[setting] if kind == "interval" else abs(means[setting])

    worst = max(means, key=badness)
    ordinary = max((each for each in means if each.smallest >= NOT_TINY), key=badness)
    if kind == "interval":
        is_met = average >= 0.94 and means[worst] >= 0.9
    else:
        is_met = badness(worst) <= (0.07 if kind == "test" else 0.03)
    style = "+.3f" if kind == "new cases" else ".1%"
    figures = (f"{x:{style}}".replace("-", "−") for x in (average, means[worst], means[ordinary]))
    verb = {"interval": "covers", "test": "rejects", "new cases": "errs by"}[kind]
    return name, verb, *figures, "met" if is_met else f"missed at {worst}"


def rows(simulations: Sequence[Simulation], share: float) -> Iterator[Sequence[str]]:
    for simulation in simulations:
        yield from (row(*each) for each in simulation.means(share))


share, *names = sys.argv[1:] or ["1"]
print_table(
    "Coverage",
    ("Figure", "", "Mean", "Worst", f"Worst from {NOT_TINY} a class", "Goal"),
    rows([s for s in SIMULATIONS if not names or s.study.__name__ in names], float(share)),
)
