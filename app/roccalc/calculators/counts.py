"""The four counts of a 2×2 table, as input fields."""

from roccalc.calculators.fields import Count
from roccalc.calculators.inputs import Inputs
from roccalc.calculators.settled import Settled, spell_options
from roccalc.errors import Problem, Refusal
from roccalc.stats.confusion import Matrix

CELLS = ("tp", "fn", "fp", "tn")


class CountInputs(Inputs):
    tp: Count | None = None
    fp: Count | None = None
    fn: Count | None = None
    tn: Count | None = None

    def matrix(self) -> Matrix:
        counts = {cell: getattr(self, cell) for cell in CELLS}
        if missing := [cell for cell in CELLS if counts[cell] is None]:
            raise Refusal(*(Problem("empty", variant="field", field=cell) for cell in missing))
        if not any(counts.values()):
            raise Refusal(Problem("empty", variant="zeros", field="tp"))
        return Matrix(**counts)


def settle_counts(matrix: Matrix) -> Settled:
    return spell_options(tp=matrix.tp, fp=matrix.fp, fn=matrix.fn, tn=matrix.tn)
