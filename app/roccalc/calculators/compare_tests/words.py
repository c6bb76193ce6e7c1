"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

WORDS = Words(
    fields={"prediction_columns": N_("Columns of test results")},
    messages={
        "one_test": N_(
            "Choose at least two columns of test results. For a single test, use the confusion "
            "matrix calculator."
        ),
        "not_yes_or_no": N_(
            "This column has many different values, such as “%(value)s”, and not just a positive "
            "and a negative result. To compare measurements, use the ROC curve comparison."
        ),
        "constant_test": N_("Every case has the same result in %(names)s."),
        "worse_than_chance": N_(
            "A positive result is more common among the negative cases for %(names)s. Check "
            "which result counts as positive."
        ),
        "few_discordant": N_(
            "In a class, two tests disagree on fewer than %(count)s cases. That is too few to "
            "show a difference there, whatever its size; read the interval."
        ),
    },
    methods={"tango": N_("Tango")},
)
