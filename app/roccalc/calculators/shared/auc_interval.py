"""The choice of the AUC's interval, as an option."""

from pydantic import Field

from roccalc.calculators.shared.options import Options
from roccalc.stats.auc_intervals import AucInterval


class AucOptions(Options):
    auc_interval: AucInterval = Field(
        "auto", description="`auto` is DeLong's where that can be trusted, else Newcombe's."
    )
