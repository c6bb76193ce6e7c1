"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

FOREST_TITLES = {
    "sensitivity": N_("Sensitivity by group"),
    "specificity": N_("Specificity by group"),
}

WORDS = Words(
    fields={"fold_column": N_("Column of cross-validation folds")},
    messages={
        "empty.group_class": N_(
            "No group has both positive and negative cases. Choose another column of groups."
        ),
        "group_with_one_class": N_(
            "Groups with only one class: %(names)s. They have no AUC, so the comparison of AUCs "
            "leaves them out."
        ),
        "needs_numbers.threshold": N_(
            "These columns are on different scales, so one threshold cannot serve them all."
        ),
        "fold_with_one_class": N_(
            "Folds with only one class: %(count)s. They have no AUC, so the mean leaves them out."
        ),
        "auc_below_half.curve": N_(
            "“%(value)s” has an AUC below %(half)s. Should lower scores count as positive there?"
        ),
        "one_curve": N_(
            "There is only one curve. To compare curves, use a table with several columns of "
            "scores."
        ),
        "yes_or_no_scores": N_(
            "%(count)s of these columns have only two values, and their AUC is just the mean of "
            "sensitivity and specificity. The comparison of yes/no tests (McNemar) tests those "
            "two rates separately."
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
    reasons={"one_group": N_("fewer than two groups have this rate")},
    methods={
        "newcombe_bonferroni": N_("Newcombe–Bonferroni"),
        "welch": N_("DeLong, Welch"),
    },
)
