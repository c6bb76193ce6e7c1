"""The four counts of a 2×2 table, as fields."""

from typing import Annotated

from pydantic import Field

from roccalc.calculators.shared.fields import AS_COUNT, Trait
from roccalc.calculators.shared.options import Options
from roccalc.errors import Problem, Refusal
from roccalc.stats.confusion import Matrix

Count = Annotated[int | None, AS_COUNT, Trait.TYPED_DATA]


class CountOptions(Options):
    tp: Count = Field(None, description="True positives.")
    fn: Count = Field(None, description="False negatives.")
    fp: Count = Field(None, description="False positives.")
    tn: Count = Field(None, description="True negatives.")

    @property
    def counts(self) -> Matrix:
        counts = {cell: getattr(self, cell) for cell in CountOptions.model_fields}
        if missing := [cell for cell, count in counts.items() if count is None]:
            raise Refusal(*(Problem("empty", variant="field", field=cell) for cell in missing))
        if not any(counts.values()):
            raise Refusal(Problem("empty", variant="zeros", field="tp"))
        return Matrix(**counts)
