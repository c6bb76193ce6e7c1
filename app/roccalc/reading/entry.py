"""What someone has given for one Dataset, before any of it is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from roccalc.reading.cells import Mark
from roccalc.reading.pasted.lists import Values, is_empty
from roccalc.reading.tables import HiddenRows, TableSource
from roccalc.stats.sweep import Direction

# A column of true classes; a column of scores for each group; or counts for each score band.
DataLayout = Literal["cases", "groups", "bands"]
Percent = Literal["yes", "no"]
BeyondLimit = Literal["tie", "rank"]

# In `missing` and `prediction_column`, the answer that there is no such thing.
NONE = "none"


@dataclass(frozen=True, kw_only=True)
class Entry:
    """`lists` and `columns` go by the names of their roles, the rest by those of their fields."""

    table_field: str = "table"
    table: TableSource = ""
    sheet: str | None = None
    hidden_rows: HiddenRows | None = None
    lists: Mapping[str, Values] = field(default_factory=dict)
    layout: DataLayout | None = None
    columns: Mapping[str, list[str]] = field(default_factory=dict)
    class_columns: Sequence[str] = ()

    filter_column: str | None = None
    filter_values: Sequence[str] = ()
    filter_min: str | None = None
    filter_max: str | None = None
    cohort_column: str | None = None
    derivation: Sequence[str] = ()

    positive: Sequence[str] = ()
    negative: Sequence[str] = ()
    predicted_positive: Sequence[str] = ()
    predicted_negative: Sequence[str] = ()

    decimal: Mark | None = None
    missing: Sequence[str] = ()
    percent: Percent | None = None
    detection_limits: BeyondLimit | None = None
    order: Sequence[str] = ()
    # Beside scores: the classes whose probabilities they are.
    prediction_column: str | None = None
    direction: Direction = "higher"
    lower_columns: Sequence[str] = ()

    @property
    def has_table(self) -> bool:
        """An empty file counts, so that it is refused and never passed over."""
        return not isinstance(self.table, str) or not is_empty(self.table)

    @property
    def has_data(self) -> bool:
        return self.has_table or not all(map(is_empty, self.lists.values()))

    def field_for(self, name: str) -> str:
        """The request's name for one of these fields, which a second table has twice."""
        return name if self.table_field == "table" else f"{self.table_field}_{name}"
