"""Whether the data is in two lists or in a table."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from roccalc.errors import Picked, Problem, Refusal, names_in
from roccalc.reading.pasted.lists import ListField, is_empty, read_two_lists
from roccalc.reading.rows import Source, table_source
from roccalc.reading.tables import Table, TableSource, is_table, read_table

Pick = Callable[[Table, Picked], Picked]


def open_source(
    lists: tuple[ListField, ListField],
    table: TableSource,
    sheet: str | None,
    given: Picked,
    pick: Pick,
) -> AbstractContextManager[Source]:
    """A table wins over the lists, which may still hold the example. So does one in their place."""
    first, second = lists
    if has_table(table):
        return open_table(table, "table", sheet, given, pick)
    if isinstance(first.values, str | bytes):
        # Rows of numbers or of many classes may as well be one wrapped list.
        could_be_wrapped = first.kind == second.kind and not is_empty(second.values)
        if is_table(
            first.values,
            first.field,
            only_with_tabs=could_be_wrapped,
            needs_numbers=first.kind != second.kind,
        ):
            return open_table(first.values, first.field, sheet, given, pick)
    if empty := [Problem("empty", field=each.field) for each in lists if is_empty(each.values)]:
        raise Refusal(*empty)
    return nullcontext(Source(read_two_lists(first, second)))


def open_table(
    data: TableSource, field: str, sheet: str | None, given: Picked, pick: Pick
) -> AbstractContextManager[Source]:
    table = read_table(data, field, sheet, names_in(given))
    return table_source(table, pick(table, given))


def has_table(table: TableSource) -> bool:
    """An empty file counts, so that it is refused and never passed over."""
    return not isinstance(table, str) or not is_empty(table)
