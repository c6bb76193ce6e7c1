"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

MULTICLASS_MEASURES = {
    "accuracy": N_("Accuracy"),
    "macro_f1": N_("F1 score, macro average"),
    "weighted_f1": N_("F1 score, weighted average"),
    "macro_precision": N_("PPV (precision), macro average"),
    "weighted_precision": N_("PPV (precision), weighted average"),
    "macro_sensitivity": N_("Sensitivity, macro average"),
    "weighted_sensitivity": N_("Sensitivity, weighted average"),
    "mcc": N_("Matthews correlation coefficient"),
    "kappa": N_("Cohen’s kappa"),
}

WORDS = Words(
    fields={
        "beta": N_("β of the F score"),
        "interval": N_("Interval for proportions"),
    },
    messages={
        "needs_both_classes": N_(
            "Another prevalence needs two classes, each with at least one true case."
        ),
        "unseen_prediction": N_(
            "“%(value)s” is predicted but is never a true class. If it is a typing mistake, "
            "correct it."
        ),
    },
)
