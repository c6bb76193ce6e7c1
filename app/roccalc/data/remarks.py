"""What was done to data on their way in. It is stated with the result, and travels in links."""

from dataclasses import dataclass
from typing import Literal

Code = Literal[
    # Rows that were left out.
    "hidden_skipped",
    "filter_values",
    "filter_from",
    "filter_up_to",
    "filter_between",
    "cohorts",
    "other_classes",
    # What cells were taken to mean.
    "merged_classes",
    "predicted_positive",
    "missing_codes",
    "detection_limits",
    "limits_tied",
    "limits_ranked",
    "ordered_words",
    "percentages",
    "of_prediction",
    "group_columns",
    "band_counts",
    "band_totals",
    "matched_by_id",
    "held_out",
    "fitted_elsewhere",
    # How the table was laid out, which is of no interest in a manuscript.
    "summary_rows",
    "notes",
    "repeated_heading",
    "shared_heading",
    "ids_ignored",
    "truth_and_prediction",
]


@dataclass(frozen=True)
class Remark:
    """`count` is of the rows or cells concerned. `values` are the visitor's own words."""

    code: Code
    values: tuple[str, ...] = ()
    count: int = 0
    column: str = ""
    is_of_derivation: bool = False
