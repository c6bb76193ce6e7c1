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
    "kappa_linear": N_("Weighted kappa, linear"),
    "kappa_quadratic": N_("Weighted kappa, quadratic"),
}

WORDS = Words(
    fields={
        "matrix": N_("Table of counts"),
        "beta": N_("β of the F score"),
        "interval": N_("Interval for proportions"),
    },
    messages={
        "ragged_row.matrix": N_(
            "Enter a square table of counts: a row for each true class and a column for each "
            "predicted class, with or without their names."
        ),
        "name_needed.class": N_("Give each row and each column a class name of its own."),
        "no_common_class.matrix": N_(
            "“%(value)s” names a row or a column, but not both. Use the same class names for both."
        ),
        "empty.matrix": N_("All counts are zero. Enter at least one case."),
        "class_name": "%(value)s",
        "needs_both_classes": N_(
            "Another prevalence needs two classes, each with at least one true case."
        ),
        "unseen_prediction": N_(
            "“%(value)s” is predicted but is never a true class. If it is a typing mistake, "
            "correct it."
        ),
    },
)
