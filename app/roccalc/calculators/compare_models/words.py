"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.names import SHORT_MEASURES
from roccalc.report.words import Words
from roccalc.stats.ranking import MEASURES

WORDS = Words(
    choices={"ranking_measures": {name: SHORT_MEASURES[name] for name in MEASURES}},
    fields={
        "model_column": N_("Column of model names"),
        "tp_column": N_("True positives"),
        "fp_column": N_("False positives"),
        "fn_column": N_("False negatives"),
        "tn_column": N_("True negatives"),
        "first_measure": N_("First measure to rank by"),
        "second_measure": N_("Second measure to rank by"),
    },
    messages={
        "choose_columns.cases": N_(
            "This table seems to hold predictions, with a row for each case. This calculator needs "
            "a row of counts for each model. Use the ROC curve comparison for scores, or the "
            "comparison of yes/no tests for predicted classes."
        ),
        "too_few.models": N_("Enter at least two models, one in each row."),
        "different_totals": N_(
            "The models do not all have the same numbers of positive and negative cases. They were "
            "probably tested on different data, which makes the ranking unfair."
        ),
    },
)
