"""The four prices, as input fields."""

from pydantic import Field

from roccalc import limits
from roccalc.calculators.fields import TypedNumber, amount
from roccalc.calculators.settled import Settled, spell_options
from roccalc.calculators.tabular import TableInputs
from roccalc.stats.thresholds import Costs


class CostInputs(TableInputs):
    cost_tp: TypedNumber = Field(None, description="0 by default. A negative cost is a gain.")
    cost_fp: TypedNumber = Field(None, description="1 by default.")
    cost_fn: TypedNumber = Field(None, description="1 by default.")
    cost_tn: TypedNumber = Field(None, description="0 by default.")

    def costs(self) -> Costs | None:
        """None if no price was given."""
        prices = {
            cell: amount(typed, f"cost_{cell}", self.decimal, -limits.COST, limits.COST)
            for cell in vars(Costs())
            if (typed := getattr(self, f"cost_{cell}"))
        }
        return Costs(**prices) if prices else None


def settle_costs(costs: Costs | None) -> Settled:
    prices = vars(costs) if costs else {}
    return spell_options(**{f"cost_{cell}": price for cell, price in prices.items()})
