"""What someone has given for one Dataset, before any of it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from roccalc.reading.cells import Mark
from roccalc.reading.pasted.lists import Values, is_empty
from roccalc.reading.tables import TableSource
from roccalc.stats.sweep import Direction


@dataclass(frozen=True, kw_only=True)
class Entry:
    """`lists` and `columns` go by the names of their roles."""

    table_field: str = "table"
    table: TableSource = ""
    sheet: str | None = None
    lists: Mapping[str, Values] = field(default_factory=dict)
    columns: Mapping[str, list[str]] = field(default_factory=dict)
    positive: str | None = None
    decimal: Mark | None = None
    direction: Direction = "higher"
    lower_columns: list[str] = field(default_factory=list)

    @property
    def has_table(self) -> bool:
        """An empty file counts, so that it is refused and never passed over."""
        return not isinstance(self.table, str) or not is_empty(self.table)

    @property
    def has_data(self) -> bool:
        return self.has_table or not all(map(is_empty, self.lists.values()))
