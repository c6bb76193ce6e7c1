"""The words for how data are read: fields, questions, refusals, answers and remarks."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

FIELDS = {
    "layout": N_("Layout of the data"),
    "hidden_rows": N_("Hidden rows"),
    "negative": N_("Negative class"),
    "predicted_positive": N_("Positive test result"),
    "predicted_negative": N_("Negative test result"),
    "missing": N_("Missing-value codes"),
    "order": N_("Order of the words"),
    "percent": N_("Percentages"),
    "detection_limits": N_("Detection limits"),
    "filter_column": N_("Row filter: column"),
    "filter_values": N_("Row filter: values to keep"),
    "filter_min": N_("Row filter: at least"),
    "filter_max": N_("Row filter: at most"),
    "cohort_column": N_("Column of cohorts"),
    "derivation": N_("Derivation cohort"),
    "class_columns": N_("Column of scores for each class"),
    "positive_scores_column": N_("Column of the positive cases’ scores"),
    "negative_scores_column": N_("Column of the negative cases’ scores"),
    "positive_count_column": N_("Column counting the positive (bad) cases"),
    "negative_count_column": N_("Column counting the negative (good) cases"),
    "total_count_column": N_("Or the column counting all cases"),
}

PROBLEMS = {
    "not_a_number.several": N_(
        "“%(value)s” is not one number. Keep one value on each line, with no space inside it."
    ),
    "not_a_number.limit": N_(
        "“%(value)s” is a limit, and this calculation needs the number itself. Enter the "
        "measured value, or use the ROC AUC calculator, which needs only the order."
    ),
    "not_a_number.bare_limit": N_(
        "“%(value)s” cannot be read as a limit. Write the sign and then a number, as in "
        "%(example)s."
    ),
    "needs_numbers": N_(
        "A grid needs measured numbers, and these scores include words or detection limits. "
        "Leave this field empty to try every observed score."
    ),
    "needs_numbers.second_table": N_(
        "The scores are words in one table and numbers in the other. Write both in the same way."
    ),
    "table_and_list": N_(
        "The first box holds a table, and this one is filled too. Keep one column in each box, "
        "or use the table alone."
    ),
    "unmatched_id": N_(
        "The id “%(value)s” does not stand exactly once in each list, so the lists cannot be "
        "matched. Give both the same ids, or remove the ids."
    ),
    "unknown_class": N_("“%(value)s” is not one of the classes: %(choices)s."),
    "unknown_class.twice": N_("“%(value)s” cannot be both positive and negative."),
    "unknown_class.prediction": N_(
        "The predicted class “%(value)s” is neither of the two true classes."
    ),
    "not_a_count.total": N_("The total “%(value)s” is less than the count of positive cases."),
    "empty.filter": N_("No row passes the filter."),
    "empty.cohort": N_("Each cohort needs complete rows of both classes."),
    "two_derivations": N_(
        "There is a second table as well as a column of cohorts. Use only one of them."
    ),
}

QUESTIONS = {
    "suspect_missing": N_(
        "“%(value)s” lies far from all other values. Is it a code for a missing value?"
    ),
    "score_of_prediction": N_(
        "All scores lie between one half and one, and the column “%(value)s” holds predicted "
        "classes. Is each score the probability of the class that was predicted?"
    ),
    "choose_order": N_("The scores are words. What is their order, from low to high?"),
    "choose_order.column": N_(
        "The column “%(value)s” holds words. What is their order, from low to high?"
    ),
    "choose_filter": N_("Which rows should be kept, going by the column “%(value)s”?"),
    "choose_derivation": N_("Which value in the column “%(value)s” marks the derivation cohort?"),
    "choose_predicted_positive.test": N_("Which result of “%(value)s” means positive?"),
    "choose_predicted_positive": N_(
        "The predictions are in other words than the true classes. Which one means positive?"
    ),
    "beyond_limit": N_(
        "The measured value “%(value)s” lies beyond the limit “%(limit)s”, so their order is "
        "unknown. How should they be ranked?"
    ),
    "mixed_percent": N_(
        "Some values have a percent sign, and “%(value)s” has none. Is it a percentage too?"
    ),
    "mixed_percent.tables": N_(
        "One table seems to hold percentages and the other proportions. Is that so?"
    ),
}

ANSWERS = {
    "is_missing_code": N_("Yes, leave those rows out"),
    "is_real_value": N_("No, it is a real value"),
    "is_of_prediction": N_("Yes, of the predicted class"),
    "is_plain_score": N_("No, use the scores as they are"),
    "are_percentages": N_("Read numbers without a sign as percentages"),
    "are_as_written": N_("Read the numbers as they are written"),
    "tie_at_limit": N_("Tie all values beyond the limit"),
    "rank_at_limit": N_("Rank each limit next to its own number"),
    "use_table_alone": N_("Use the table alone"),
    "boxes_are_groups": N_("The first box has the positive cases’ scores, the second the negative"),
}

# They belong in the methods of a manuscript.
METHOD_REMARKS = {
    "hidden_skipped": N_("Rows hidden in the workbook were excluded (n = %(count)s)."),
    "filter_values": N_(
        "Only records with %(either)s in “%(column)s” were included (others: n = %(count)s)."
    ),
    "filter_from": N_(
        "Only records with “%(column)s” of at least %(low)s were included (others: n = %(count)s)."
    ),
    "filter_up_to": N_(
        "Only records with “%(column)s” of at most %(high)s were included (others: n = %(count)s)."
    ),
    "filter_between": N_(
        "Only records with “%(column)s” from %(low)s to %(high)s were included "
        "(others: n = %(count)s)."
    ),
    "cohorts": N_(
        "Records with %(either)s in “%(column)s” formed the derivation cohort, and the others "
        "the validation cohort."
    ),
    "other_classes": N_("Records classed as %(either)s were excluded (n = %(count)s)."),
    "merged_classes": N_("The classes %(all)s were combined."),
    "predicted_positive": N_("A test result of %(either)s counted as “%(column)s”."),
    "missing_codes": N_("Values coded %(either)s were treated as missing (n = %(count)s)."),
    "detection_limits": N_(
        "Results reported as %(either)s (n = %(count)s) were ranked beyond that detection "
        "limit, and equal ones were tied."
    ),
    "limits_tied": N_("Measured values beyond a detection limit were tied with it."),
    "limits_ranked": N_("Measured values beyond a detection limit kept their own rank."),
    "ordered_words": N_("The categories were ranked from low to high as %(plain)s."),
    "percentages": N_("Numbers without a percent sign were read as percentages."),
    "held_out": N_(
        "The probabilities were cross-validated: each came from a logistic regression on "
        "%(all)s that had been fitted without that observation."
    ),
    "fitted_elsewhere": N_(
        "The probabilities came from a logistic regression on %(all)s that had been fitted to "
        "separate derivation data."
    ),
    "of_prediction": N_(
        "Each score was the probability of the class predicted in “%(column)s”, and was "
        "converted to that of the positive class."
    ),
    "group_columns": N_("The values were entered by group, as %(all)s."),
    "band_counts": N_("The data were counts for each score band, in %(all)s."),
    "band_totals": N_(
        "The data were counts for each score band: positive cases in “%(first)s” and all cases "
        "in “%(last)s”."
    ),
    "matched_by_id": N_("The two lists were matched by their ids."),
}
LAYOUT_REMARKS = {
    "summary_rows": N_("Summary rows were passed over: %(all)s."),
    "notes": N_("Notes under the table were passed over (rows: %(plain)s)."),
    "repeated_heading": N_("The repeated heading was passed over (rows: %(plain)s)."),
    "shared_heading": N_("%(all)s above both lists was read as their heading."),
    "ids_ignored": N_("A column of ids was passed over, and the rows were paired in their order."),
    "truth_and_prediction": N_("“%(first)s” is the truth, and “%(last)s” the prediction."),
}

LAYOUTS = {
    "cases": N_("One column of true classes"),
    "groups": N_("A column of scores for each group"),
    "bands": N_("Counts for each score band"),
}
# An answer of one click, once it is in force.
IN_FORCE = {
    "hidden_rows=use": N_("Hidden rows are used"),
    "hidden_rows=skip": N_("Hidden rows are left out"),
    "layout=groups": N_("Each box holds one group"),
    "missing=none": N_("No value is a code for a missing one"),
    "percent=yes": N_("Numbers without a sign are percentages"),
    "percent=no": N_("Numbers are read as they are written"),
    "detection_limits=tie": N_("Values beyond a limit tie with it"),
    "detection_limits=rank": N_("Values beyond a limit keep their rank"),
    "prediction_column=none": N_("The scores are used as they are"),
}

READING_WORDS = Words(
    fields=FIELDS,
    messages=PROBLEMS | QUESTIONS | ANSWERS | METHOD_REMARKS | LAYOUT_REMARKS,
    choices={"layouts": LAYOUTS, "in_force": IN_FORCE},
)
