"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

WORDS = Words(
    fields={
        "thresholds": N_("Cut-offs"),
        "reference_column": N_("Reference marker"),
        "plotted_columns": N_("Markers in the figures"),
    },
    messages={
        "too_large.marker_values": N_(
            "The rows times the markers come to more than the limit of %(limit)s. Choose fewer "
            "columns, or take a random sample."
        ),
        "one_class.marker": N_(
            "“%(name)s” has no value in the class “%(value)s”. Leave this column out, or add "
            "the missing values."
        ),
        "auc_below_half.markers": N_(
            "The AUC is below %(half)s for %(names)s. Should their direction be reversed? Decide "
            "from what is known about each marker: an AUC just under %(half)s may be noise."
        ),
        "reverse_markers": N_("Reverse all of these"),
        "constant_scores.markers": N_(
            "All values are equal for %(names)s, so no cut-off can separate the classes."
        ),
        "small_class": N_(
            "A class has fewer than %(count)s cases for %(names)s. Their figures are very "
            "uncertain."
        ),
    },
    reasons={"no_shared_cases": N_("a class has no case with both markers")},
)
