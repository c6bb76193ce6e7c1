"""Raw columns by role, whether the data is in two lists or in a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from roccalc.data.dataset import Origin
from roccalc.data.remarks import Remark
from roccalc.data.roles import WORDS, Role, Roles
from roccalc.errors import Answer, Message, Problem, Refusal
from roccalc.reading.cells import Mark
from roccalc.reading.column import Column
from roccalc.reading.entry import Entry
from roccalc.reading.numbers import Numbers, read_numbers
from roccalc.reading.pasted.indexed import read_indexed_lists
from roccalc.reading.pasted.lists import ListField, is_empty, read_two_lists
from roccalc.reading.rearranged import emptied, is_filled
from roccalc.reading.selection import ColumnSelection
from roccalc.reading.tables import Table, is_table, read_table
from roccalc.stats.sweep import Flags


@dataclass(frozen=True)
class Source:
    """Rows that are set aside are emptied, so that the others keep their numbers."""

    columns: Mapping[Role, list[Column]]
    decimal: Mark | None
    table: Table | None = None
    # Columns that play no role, such as the filter's, by the name that was given.
    extras: Mapping[str, Column] = field(default_factory=dict)
    is_aside: Flags | None = None
    remarks: tuple[Remark, ...] = ()
    # Set where the labels were made from the layout. The rows are then no longer the table's.
    made_positive: str | None = None

    @property
    def origin(self) -> Origin:
        if self.table is None:
            return "lists"
        return "table" if self.table.has_headings else "bare_table"

    @property
    def all_columns(self) -> list[Column]:
        return [column for each in self.columns.values() for column in each]

    def numbers(self, column: Column) -> Numbers:
        if self.table is None:
            return read_numbers(column, self.decimal)
        return read_numbers(column, self.decimal, self.table.decimal_mark)

    def noting(self, *remarks: Remark) -> "Source":
        return replace(self, remarks=(*self.remarks, *remarks))

    def without(self, rows: Flags, why: Remark) -> "Source":
        """The remark gets the count of those rows that held something."""
        holds_something = np.logical_or.reduce([is_filled(each) for each in self.all_columns])
        return replace(
            self.noting(replace(why, count=int(np.count_nonzero(rows & holds_something)))),
            columns={r: [emptied(c, rows) for c in each] for r, each in self.columns.items()},
            extras={name: emptied(column, rows) for name, column in self.extras.items()},
            is_aside=rows if self.is_aside is None else rows | self.is_aside,
        )


def find_table(entry: Entry, roles: Roles) -> Table | None:
    """A table wins over the lists. It may stand in the first box while the second is empty."""
    wanted = [name for names in entry.columns.values() for name in names]
    if entry.has_table:
        return read_table(entry.table, entry.table_field, entry.sheet, wanted, entry.hidden_rows)
    if not (lists := _lists(entry, roles)):
        raise Refusal(Problem("empty", field=entry.table_field))
    first, second = lists.values()
    if (
        is_empty(second.values)
        and isinstance(first.values, str | bytes)
        and _is_table(first, second)
    ):
        return read_table(first.values, first.field, entry.sheet, wanted, entry.hidden_rows)
    return None


def from_lists(entry: Entry, roles: Roles) -> Source:
    lists = _lists(entry, roles)
    first, second = lists.values()
    require_filled(first, second)
    paired = read_indexed_lists(first, second)
    if paired is None and _is_table(first, second):
        alone = Answer(second.field, "", Message("use_table_alone"))
        raise Refusal(Problem("table_and_list", field=second.field, answers=(alone,)))
    columns, remarks = paired or read_two_lists(first, second)
    by_role = {role: [column] for role, column in zip(lists, columns, strict=True)}
    return Source(by_role, entry.decimal, remarks=remarks)


def from_table(selection: ColumnSelection, decimal: Mark | None, extras: Sequence[str]) -> Source:
    if selection.problem:
        raise Refusal(selection.problem)
    table, found = selection.table, {name: str(selection.table.find(name)) for name in extras}
    in_roles = [name for each in selection.chosen.values() for name in each]
    names = [*dict.fromkeys([*in_roles, *found.values()])]
    loaded = dict(zip(names, table.load(names), strict=True))
    columns = {role: [loaded[n] for n in each] for role, each in selection.chosen.items() if each}
    source = Source(columns, decimal, table, {given: loaded[n] for given, n in found.items()})
    hidden = table.find_hidden_rows()
    return source if hidden is None else source.without(hidden, Remark("hidden_skipped"))


def require_filled(*lists: ListField) -> None:
    if empty := [each.field for each in lists if is_empty(each.values)]:
        raise Refusal(*(Problem("empty", field=name) for name in empty))


def _is_table(first: ListField, second: ListField) -> bool:
    return isinstance(first.values, str | bytes) and is_table(
        first.values,
        first.field,
        # Rows of numbers or of many classes may as well be one wrapped list.
        only_with_tabs=first.kind == second.kind and not is_empty(second.values),
        needs_numbers=first.kind != second.kind,
    )


def _lists(entry: Entry, roles: Roles) -> dict[Role, ListField]:
    """Words come before numbers, as they do in the form."""
    listed = sorted((r for r in roles if r.name in entry.lists), key=lambda r: r.kind.value)
    return {
        role: ListField(
            role.name, entry.lists[role.name], "labels" if role.kind in WORDS else "numbers"
        )
        for role in listed
    }
