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
    "precision": N_("A target PPV (precision)"),
    "capacity": N_("A limit on the number of predicted positives"),
}
# For the Methods.
FEWEST_ERRORS = N_("The cut-off was the value that minimised the number of errors.")
CHOICES = {
    "cost": N_("The cut-off was the value that minimised the total cost."),
    "youden": N_("The cut-off was the value that maximised Youden’s index."),
    "f1": N_("The cut-off was the value that maximised the F1 score."),
    "mcc": N_("The cut-off was the value that maximised the Matthews correlation coefficient."),
    "corner": N_("The cut-off was the value nearest to the ROC curve’s top left corner."),
    "sensitivity": N_(
        "The cut-off was the most specific one with a sensitivity of at least %(target)s."
    ),
    "specificity": N_(
        "The cut-off was the most sensitive one with a specificity of at least %(target)s."
    ),
    "precision": N_(
        "The cut-off was the most sensitive one with a positive predictive value of at least "
        "%(target)s."
    ),
    "capacity": N_(
        "The cut-off was the most lenient one at which the number of predicted positives was at "
        "most %(capacity)s."
    ),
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
        "capacity": N_("Most predicted positives"),
        "step": N_("Grid step"),
    },
    messages={
        "too_few.grid": N_("No multiple of this step lies between 0 and 1. Enter a smaller step."),
        "not_reached": N_("No threshold on this grid meets the rule. Use a smaller step, or none."),
        "not_reached.precision": N_(
            "No threshold reaches this positive predictive value. The highest is %(highest)s."
        ),
        "too_large.grid": N_(
            "This step gives more thresholds than the limit of %(limit)s. Enter a larger one."
        ),
    },
    choices={"rules": RULES},
)
