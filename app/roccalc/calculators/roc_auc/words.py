"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

BANDS = {
    "excellent": N_("excellent"),
    "good": N_("good"),
    "fair": N_("fair"),
    "poor": N_("poor"),
    "near_chance": N_("little better than chance"),
    "below_chance": N_("worse than chance"),
}

WORDS = Words(
    fields={
        "bootstrap": N_("Bootstrap replicates"),
    },
    messages={
        "too_large.resampling": N_(
            "Replicates × rows may be at most %(limit)s. For these data, enter at most %(most)s."
        ),
        "threshold_outside_scores": N_(
            "The threshold %(threshold)s lies outside the scores, which run from %(low)s to "
            "%(high)s. Every case is therefore predicted to be in the same class."
        ),
        "best_threshold": N_("Use the best threshold"),
    },
    choices={"bands": BANDS},
)
