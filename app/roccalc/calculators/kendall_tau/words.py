"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

PAIR_COUNTS = {
    "concordant": N_("Concordant pairs"),
    "discordant": N_("Discordant pairs"),
    "tied_x": N_("Pairs tied in x only"),
    "tied_y": N_("Pairs tied in y only"),
    "tied_both": N_("Pairs tied in both"),
    "pairs": N_("All pairs"),
}
TESTS = {
    "exact": N_("two-sided, exact"),
    "normal": N_("two-sided, normal approximation"),
}

WORDS = Words(
    fields={
        "x": N_("First variable (x)"),
        "y": N_("Second variable (y)"),
        "x_column": N_("First variable (x)"),
        "y_column": N_("Second variable (y)"),
    },
    messages={
        "too_few.pairs": N_("Enter at least two complete pairs of values."),
    },
    choices={"tests": TESTS},
)
