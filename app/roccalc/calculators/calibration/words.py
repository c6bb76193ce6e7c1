"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

RECALIBRATIONS = {
    "logistic": N_("Logistic recalibration"),
    "isotonic": N_("Isotonic recalibration"),
}
PROBABILITY_DIRECTIONS = {
    "higher": N_("The scores are probabilities of the positive class"),
    "lower": N_("Lower scores are positive, so 1 − score is the probability"),
}

WORDS = Words(
    fields={
        "bins": N_("Number of groups"),
        "binning": N_("Groups have"),
    },
    messages={
        "certain_probabilities": N_(
            "Cases with a probability of exactly 0 or 1: %(count)s. They have no logit, so "
            "the slope and the intercept leave them out."
        ),
        "infinite_log_loss": N_(
            "A probability of exactly 0 or 1 proved wrong, so the log loss is infinite."
        ),
        "isotonic_certainty": N_(
            "Isotonic recalibration turns some probabilities into exactly 0 or 1. That claims "
            "more certainty than the derivation data can give."
        ),
        "no_logistic_recalibration": N_(
            "No logistic curve could be fitted to the derivation data."
        ),
        "negative_slope": N_(
            "The calibration slope is negative: the higher the probability, the rarer the "
            "positive class. Are these the probabilities of the other class?"
        ),
    },
    reasons={
        "separation": N_("the scores separate the classes completely"),
        "no_convergence": N_("the fit did not converge"),
        "certain_miss": N_("infinite, as a probability of 0 or 1 proved wrong"),
    },
    choices={"probability_directions": PROBABILITY_DIRECTIONS},
)
