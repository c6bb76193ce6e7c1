"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

WORDS = Words(
    fields={
        "added_columns": N_("Columns tested for added value"),
        "log_columns": N_("Columns on a logarithmic scale"),
        "category_columns": N_("Columns of category codes"),
    },
    messages={
        "collinear": N_(
            "%(names)s carry the same information: one can be calculated from the rest, as a "
            "total can from its parts. Leave one of them out."
        ),
        "constant_column": N_(
            "“%(name)s” has the same value in every complete row, so it cannot predict anything. "
            "Leave this column out."
        ),
        "lone_category": N_(
            "In “%(name)s”, only one complete row has the category “%(value)s”. Correct it if it "
            "is mistyped, merge it with another category, or leave the column out."
        ),
        "new_category": N_(
            "In “%(name)s”, the category “%(value)s” does not occur in the derivation data, so "
            "the model has no odds ratio for it. Correct it, or filter those rows out."
        ),
        "words_in_one_table": N_(
            "“%(name)s” holds numbers in the derivation data, but words here. Write it in the "
            "same way in both."
        ),
        "too_many_categories": N_(
            "“%(name)s” has %(count)s different values, which are too many for categories."
        ),
        "no_logarithm": N_(
            "“%(name)s” has the value %(value)s, but only values above 0 have a logarithm."
        ),
        "without_logarithm": N_("Use the values as they are"),
        "extreme_unit": N_(
            "The values of “%(name)s” are too large or too small for a model. Give them in "
            "another unit."
        ),
        "too_few_cases": N_(
            "There are too few complete rows for this model: %(positives)s positive and "
            "%(negatives)s negative. It needs at least %(each)s in each class and %(total)s in "
            "all. Add cases, or choose fewer columns."
        ),
        "too_large.model": N_(
            "The rows times the terms come to more than the limit of %(limit)s. Choose fewer "
            "columns, or take a random sample."
        ),
        "auc_below_half.validation": N_(
            "In the validation data, the AUC is below %(half)s. Check that the positive class and "
            "the codes mean the same in both tables."
        ),
        "separation": N_(
            "Some values predict the outcome without a single error, so ordinary logistic "
            "regression has no finite answer. Firth’s penalised fit is shown instead. Check that "
            "no column merely restates the outcome."
        ),
        "few_events": N_(
            "The smaller class has fewer than %(count)s cases for each term (cases: %(events)s, "
            "terms: %(terms)s). The odds ratios are unstable, and the apparent AUC is too high."
        ),
        "limits_as_values": N_(
            "In %(names)s, a result beyond a detection limit enters the model as the limit itself."
        ),
    },
    methods={"effective_newcombe": N_("Newcombe, widened")},
    reasons={"unit_too_large": N_("one unit is too large a step for this column")},
)
