"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

WORDS = Words(
    fields={
        "auc": N_("Expected AUC"),
        "goal": N_("Aim of the study"),
        "second_auc": N_("AUC to compare it with"),
        "correlation": N_("Correlation of the two scores"),
        "sensitivity": N_("Expected sensitivity"),
        "specificity": N_("Expected specificity"),
        "power": N_("Power"),
        "ratio": N_("Negatives for each positive"),
        "width": N_("Width of the confidence interval"),
    },
    messages={
        "small_sample": N_(
            "The formula is an approximation for large samples. With fewer than %(count)s cases in "
            "a class, plan for more than it says."
        ),
        "wrong_type.ratio": N_(
            "“%(value)s” is a percentage, not a ratio. Enter how many negatives there are for "
            "each positive, such as 4 or 4:1."
        ),
        "same_aucs": N_("The two AUCs must differ by at least %(limit)s."),
        "few_errors": N_(
            "Fewer than %(count)s wrong results are expected in a class. The formula is then "
            "too optimistic, and the interval asymmetric; plan for more cases."
        ),
        "from_prevalence": N_("For a prevalence of %(value)s: %(ratio)s"),
    },
    choices={
        "goals": {
            "auc": N_("One AUC"),
            "accuracy": N_("Sensitivity and specificity"),
            "comparison": N_("Compare two AUCs"),
        }
    },
)
