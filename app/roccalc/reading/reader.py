"""From what was entered to a Dataset: find the table, select its columns, read their cells."""

from dataclasses import dataclass

from roccalc.data.dataset import Dataset
from roccalc.data.roles import TRUTH, Kind, Roles, of_kind
from roccalc.reading import sources
from roccalc.reading.cases import Cases, read_cases
from roccalc.reading.doubts import ask_if_order_is_in_doubt
from roccalc.reading.entry import Entry
from roccalc.reading.named_rows import read_named_rows
from roccalc.reading.selection import ColumnSelection, select_columns
from roccalc.reading.tables import Table
from roccalc.reading.totals import AVERAGES, TOTALS, without_total_row


@dataclass
class Reader:
    """`selection` outlasts a refusal, as other columns may be the way out.

    A second table takes what it does not state from the data that it is `like`.
    """

    entry: Entry
    roles: Roles
    like: Dataset | None = None
    selection: ColumnSelection | None = None

    def read(self) -> Cases:
        source = self._open()
        if of_kind(self.roles, Kind.NAMES):
            return Cases(read_named_rows(without_total_row(source, TOTALS)), [])
        if not of_kind(self.roles, *TRUTH):
            source = without_total_row(source, TOTALS | AVERAGES)
        cases = read_cases(source, self.roles, self.entry, self.like)
        ask_if_order_is_in_doubt(cases.data, cases.numbers)
        return cases

    def _open(self) -> sources.Source:
        table = sources.find_table(self.entry, self.roles)
        if table is None:
            return sources.from_lists(self.entry, self.roles)
        named = {role: names for role, names in self.entry.columns.items() if names}
        self.selection = select_columns(table, self.roles, self._shared_headings(table) | named)
        return sources.from_table(self.selection, self.entry.decimal)

    def _shared_headings(self, table: Table) -> dict[str, list[str]]:
        if self.like is None or self.like.origin != "table" or not table.has_headings:
            return {}
        return {
            role: [column.name for column in columns if column.name and table.find(column.name)]
            for role, columns in self.like.columns.items()
        }
