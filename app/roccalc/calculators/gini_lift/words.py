"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

RISK_DIRECTIONS = {
    "higher": N_("Higher scores mean higher risk"),
    "lower": N_("Higher scores mean lower risk"),
}

SHIFTS = {
    "little": N_("Little shift, by the rule of thumb"),
    "moderate": N_("Moderate shift, by the rule of thumb"),
    "large": N_("Large shift, by the rule of thumb"),
}
SHIFT_SENTENCES = {
    "little": N_("The PSI was %(psi)s, which by the rule of thumb indicates little shift."),
    "moderate": N_("The PSI was %(psi)s, which by the rule of thumb is a moderate shift."),
    "large": N_("The PSI was %(psi)s, which by the rule of thumb is a large shift."),
}

WORDS = Words(
    messages={
        "grades_unused": N_(
            "The column of grades names up to 25 grades with one score each, so it is not used "
            "here. To judge the grades themselves, choose them as the column of scores."
        ),
        "other_grades": N_(
            "Some scores are not among the grades of the derivation data. Each counts in the next "
            "safer grade, or beyond the ends in the end grade. If the grades’ values have changed, "
            "use the grade itself as the score."
        ),
    },
    reasons={"empty_band": N_("infinite, as a band of the derivation data has no case now")},
    choices={"risk_directions": RISK_DIRECTIONS, "shifts": SHIFTS},
)
