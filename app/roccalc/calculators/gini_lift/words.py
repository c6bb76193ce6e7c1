"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

RISK_DIRECTIONS = {
    "higher": N_("Higher scores mean higher risk"),
    "lower": N_("Higher scores mean lower risk"),
}

WORDS = Words(
    choices={"risk_directions": RISK_DIRECTIONS},
)
