"""`make bench ONLY=coverage`. For a quick look: `python -m benchmarks.coverage 0.2 ranks`."""

import sys
from collections.abc import Iterator, Sequence
from statistics import mean

from benchmarks.coverage.kept import KEPT
from benchmarks.coverage.simulations import SIMULATIONS
from benchmarks.coverage.tally import NOT_TINY, Kind, Setting, Simulation
from benchmarks.measuring import print_table

VERBS = {"interval": "covers", "test": "rejects", "new cases": "errs by"}
# An error this close to the plain bootstrap's is the method's own.
SAME_ERROR = 0.012

Means = dict[Setting, float]


def written(kind: Kind, figure: float) -> str:
    return f"{figure:{'+.3f' if kind == 'new cases' else '.1%'}}".replace("-", "−")


def row(kind: Kind, name: str, means: Means, plain: Means) -> Sequence[str]:
    average = mean(means.values())

    def badness(setting: Setting) -> float:
        return -means[setting] if kind == "interval" else abs(means[setting])

    worst = max(means, key=badness)
    ordinary = max((each for each in means if each.smallest >= NOT_TINY), key=badness)
    if kind == "interval":
        is_met = average >= 0.94 and means[worst] >= 0.9
    else:
        is_met = badness(worst) <= (0.07 if kind == "test" else 0.03)
    figures = (written(kind, x) for x in (average, means[worst], means[ordinary]))
    if is_met:
        return name, VERBS[kind], *figures, "met", ""
    why = next((why for start, why in KEPT.items() if name.startswith(start)), "**to be mended**")
    if worst in plain and abs(plain[worst] - means[worst]) <= SAME_ERROR:
        why = f"the out-of-bag bootstrap: a plain one errs by {written(kind, plain[worst])}"
    return name, VERBS[kind], *figures, f"missed: {worst}", why


def rows(simulations: Sequence[Simulation], share: float) -> Iterator[Sequence[str]]:
    for simulation in simulations:
        found = [*simulation.means(share)]
        plain = {name: means for kind, name, means in found if kind == "plain"}
        for kind, name, means in found:
            if kind != "plain":
                yield row(kind, name, means, plain.get(name, {}))


share, *names = sys.argv[1:] or ["1"]
print_table(
    "Coverage",
    ("Figure", "", "Mean", "Worst", f"Worst from {NOT_TINY} a class", "Goal", "Method kept"),
    rows([s for s in SIMULATIONS if not names or s.study.__name__ in names], float(share)),
)
