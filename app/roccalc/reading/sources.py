"""Raw columns by role, whether the data is in two lists or in a table."""

from collections.abc import Mapping
from dataclasses import dataclass

from roccalc.data.dataset import Origin
from roccalc.data.roles import WORDS, Role, Roles
from roccalc.errors import Problem, Refusal
from roccalc.reading.cells import Mark
from roccalc.reading.column import Column
from roccalc.reading.entry import Entry
from roccalc.reading.numbers import Numbers, read_numbers
from roccalc.reading.pasted.lists import ListField, is_empty, read_two_lists
from roccalc.reading.selection import ColumnSelection
from roccalc.reading.tables import Table, is_table, read_table


@dataclass(frozen=True)
class Source:
    columns: Mapping[Role, list[Column]]
    decimal: Mark | None
    table: Table | None = None

    @property
    def origin(self) -> Origin:
        if self.table is None:
            return "lists"
        return "table" if self.table.has_headings else "bare_table"

    def numbers(self, column: Column) -> Numbers:
        if self.table is None:
            return read_numbers(column, self.decimal)
        return read_numbers(column, self.decimal, self.table.decimal_mark)


def find_table(entry: Entry, roles: Roles) -> Table | None:
    """A table wins over the lists. So does one that was pasted in the place of the first."""
    wanted = [name for names in entry.columns.values() for name in names]
    if entry.has_table:
        return read_table(entry.table, entry.table_field, entry.sheet, wanted)
    if not (lists := _lists(entry, roles)):
        raise Refusal(Problem("empty", field=entry.table_field))
    first, second = lists.values()
    if isinstance(first.values, str | bytes) and is_table(
        first.values,
        first.field,
        # Rows of numbers or of many classes may as well be one wrapped list.
        only_with_tabs=first.kind == second.kind and not is_empty(second.values),
        needs_numbers=first.kind != second.kind,
    ):
        return read_table(first.values, first.field, entry.sheet, wanted)
    return None


def from_lists(entry: Entry, roles: Roles) -> Source:
    lists = _lists(entry, roles)
    if empty := [each.field for each in lists.values() if is_empty(each.values)]:
        raise Refusal(*(Problem("empty", field=field) for field in empty))
    columns = read_two_lists(*lists.values())
    return Source({role: [c] for role, c in zip(lists, columns, strict=True)}, entry.decimal)


def from_table(selection: ColumnSelection, decimal: Mark | None) -> Source:
    if selection.problem:
        raise Refusal(selection.problem)
    names = [name for each in selection.chosen.values() for name in each]
    loaded = dict(zip(names, selection.table.load(names), strict=True))
    columns = {role: [loaded[n] for n in each] for role, each in selection.chosen.items() if each}
    return Source(columns, decimal, selection.table)


def _lists(entry: Entry, roles: Roles) -> dict[Role, ListField]:
    """Words come before numbers, as they do in the form."""
    listed = sorted((r for r in roles if r.name in entry.lists), key=lambda r: r.kind.value)
    return {
        role: ListField(
            role.name, entry.lists[role.name], "labels" if role.kind in WORDS else "numbers"
        )
        for role in listed
    }
