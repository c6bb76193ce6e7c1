"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

WORDS = Words(
    messages={
        "empty.group_class": N_("The group “%(value)s” needs both positive and negative cases."),
        "one_score_with_groups": N_(
            "With independent groups, choose exactly one column of scores."
        ),
        "auc_below_half.curve": N_(
            "“%(value)s” has an AUC below %(half)s. Should lower scores count as positive there?"
        ),
        "one_curve": N_(
            "There is only one curve. To compare curves, use a table with several columns of "
            "scores."
        ),
        "winners_differ": N_(
            "No curve is best by every measure. Decide which measure fits your use before you "
            "pick one."
        ),
        "chosen_on_same_data.curves": N_(
            "Each cut-off is the best one for these very data, so expect it to do less well "
            "on new cases."
        ),
        "reverse_curve": N_("Reverse this curve"),
    },
    methods={
        "welch": N_("DeLong, Welch"),
    },
)
