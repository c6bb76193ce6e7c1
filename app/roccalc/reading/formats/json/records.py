"""JSON of any shape as records: its head at once, and whole columns by the quickest way."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

import polars as pl

from roccalc import limits
from roccalc.errors import check_size
from roccalc.reading.column import Column, column_from_array
from roccalc.reading.formats.json.columns import NUMBERS, Kinds, read_alike, read_lines
from roccalc.reading.formats.json.documents import LongDocument, table_in
from roccalc.reading.formats.json.parsing import JsonText, Values, by_key
from roccalc.reading.formats.json.runs import HEAD_BYTES, Run, find_outline
from roccalc.reading.layout import HEAD_ROWS

Loader = Callable[[Mapping[str, Kinds]], list[Column]]

_begins_like_json = re.compile(
    rb'(?:\xef\xbb\xbf)?(?P<comments>(?:(?://|#).*\n)*+)\s*(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*"\s*:'
).match


def is_json(text: bytes) -> bool:
    return _begins_like_json(text[:HEAD_BYTES]) is not None


class JsonRecords:
    """The columns are the keys of the first records, and any later key that is `wanted`."""

    def __init__(self, data: bytes, field: str, wanted: Collection[str] = ()) -> None:
        if start := _begins_like_json(data[:HEAD_BYTES]):  # the lines keep their numbers
            data = b"\n" * start["comments"].count(b"\n") + data[start.end("comments") :]
        text = JsonText(data, field)
        values, self._load = _open(text, wanted)
        check_size("columns", len(values), limits.COLUMNS, field)
        head = {name: cells[:HEAD_ROWS] for name, cells in values.items()}
        self._kinds = {name: _kinds(cells) for name, cells in head.items()}
        plain = (name for name, kinds in self._kinds.items() if not kinds & {list, dict})
        try:
            self.first = pl.DataFrame({name: _shown(head[name], field) for name in plain})
        except UnicodeError:  # an escape for half a character
            raise text.invalid() from None

    def load(self, names: Sequence[str]) -> list[Column]:
        return self._load({name: self._kinds[name] or NUMBERS for name in names})


def _open(text: JsonText, wanted: Collection[str]) -> tuple[Values, Loader]:
    """At least the first values of each column, and how to get them all."""

    def with_later_keys(head: Values) -> Values:
        nothing = [None] * len(next(iter(head.values()), ()))
        return head | {n: nothing for n in wanted if n not in head and text.has_key(n)}

    field = text.field
    if len(text.data) > HEAD_BYTES:
        text.refuse_if_cut_off()
    outline = None if text.is_array else find_outline(text.data, field)
    first = [outline.document] if outline else text.first(HEAD_ROWS)
    table = table_in(first[0], field) if len(first) == 1 and not text.is_array else None
    if table is None:
        are_alike = len({(*record,) for record in first}) == 1
        return with_later_keys(by_key(first, field)), partial(_load_records, text, are_alike)
    if outline is None:
        return table, lambda kinds: [column_from_array(table[name], field) for name in kinds]
    return with_later_keys(table) if outline.table else table, LongDocument(text, outline).load


def _load_records(text: JsonText, are_alike: bool, kinds: Mapping[str, Kinds]) -> list[Column]:
    """Each way takes more kinds of text than the one before, and several times as long."""
    data, field = text.data, text.field
    end = len(data) if not text.is_array else data.rfind(b"]")
    is_run = are_alike and end > 0 and not data[end + 1 :].strip()
    if is_run and (columns := read_alike(Run(data, data.index(b"{"), end), kinds, field)):
        return columns
    if (frame := read_lines(data, text.is_array, kinds)) is not None:
        return [Column(field, frame[name]) for name in kinds]
    return [column_from_array(cells, field) for cells in text.values([*kinds]).values()]


def _shown(cells: list[Any], field: str) -> pl.Series:
    column = column_from_array(cells, field)
    return column.cells if column.numbers is None else column.as_text()


def _kinds(cells: list[Any]) -> Kinds:
    return frozenset(type(cell) for cell in cells if cell == cell and cell not in (None, "NA"))
