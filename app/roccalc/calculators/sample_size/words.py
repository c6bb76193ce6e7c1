"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

WORDS = Words(
    fields={
        "auc": N_("Expected AUC"),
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
        "from_prevalence": N_("For a prevalence of %(value)s: %(ratio)s"),
    },
)
