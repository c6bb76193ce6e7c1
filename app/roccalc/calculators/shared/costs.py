"""The four prices, as options."""

from typing import Annotated

from pydantic import Field

from roccalc import limits
from roccalc.calculators.shared.fields import AS_AMOUNT
from roccalc.calculators.shared.options import Options
from roccalc.stats.thresholds import Costs

Price = Annotated[float | None, Field(ge=-limits.COST, le=limits.COST), AS_AMOUNT]


class CostOptions(Options):
    cost_tp: Price = Field(None, description="0 by default. A negative cost is a gain.")
    cost_fp: Price = Field(None, description="1 by default.")
    cost_fn: Price = Field(None, description="1 by default.")
    cost_tn: Price = Field(None, description="0 by default.")

    @property
    def costs(self) -> Costs | None:
        """None if no price was given."""
        prices = {"tp": self.cost_tp, "fp": self.cost_fp, "fn": self.cost_fn, "tn": self.cost_tn}
        given = {cell: price for cell, price in prices.items() if price is not None}
        return Costs(**given) if given else None
