"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

RULES = {
    "cost": N_("Lowest total cost"),
    "youden": N_("Highest Youden’s index"),
    "f1": N_("Highest F1 score"),
    "mcc": N_("Highest MCC"),
    "corner": N_("Nearest to the ROC curve’s top left corner"),
    "sensitivity": N_("A target sensitivity"),
    "specificity": N_("A target specificity"),
}
ALTERNATIVES = {
    "chosen": N_("Chosen threshold"),
    "hindsight": N_("Best in hindsight"),
    "at_threshold": N_("Threshold to compare with"),
    "flag_all": N_("All positive"),
    "flag_none": N_("All negative"),
}

WORDS = Words(
    fields={
        "rule": N_("Choose the threshold by"),
        "target": N_("Target"),
        "step": N_("Grid step"),
    },
    messages={
        "too_few.grid": N_("No multiple of this step lies between 0 and 1. Enter a smaller step."),
        "not_reached": N_("No threshold on this grid meets the rule. Use a smaller step, or none."),
        "too_large.grid": N_(
            "This step gives more thresholds than the limit of %(limit)s. Enter a larger one."
        ),
    },
    choices={"rules": RULES},
)
