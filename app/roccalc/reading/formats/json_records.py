"""JSON Lines, an array of records, and the other shapes in which pandas and R write a table."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import polars as pl

from roccalc import limits
from roccalc.errors import Problem, Refusal, check_size
from roccalc.reading.column import Column, column_from_array
from roccalc.reading.formats.json_columns import read_columns
from roccalc.reading.layout import HEAD_ROWS

Record = dict[str, Any]

HEAD_BYTES = 256 * 1024
POLARS_TYPES: dict[frozenset[type], type[pl.DataType]] = {
    frozenset({float}): pl.Float64,
    frozenset({str}): pl.String,
    frozenset({bool}): pl.Boolean,
}

_begins_like_json = re.compile(
    rb'(?:\xef\xbb\xbf)?(?P<comments>(?:(?://|#).*\n)*+)\s*(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*"\s*:'
).match
_skip_space = re.compile(r"\s*").match
_skip_comma = re.compile(r"\s*,?\s*").match
_decoder = json.JSONDecoder(parse_int=float)


def is_json(text: bytes) -> bool:
    return _begins_like_json(text[:HEAD_BYTES]) is not None


class JsonRecords:
    """The columns are the keys of the first records, and any later key that is `wanted`."""

    def __init__(self, text: bytes, field: str, wanted: Collection[str] = ()) -> None:
        if start := _begins_like_json(text[:HEAD_BYTES]):  # the lines keep their numbers
            text = b"\n" * start["comments"].count(b"\n") + text[start.end("comments") :]
        self._text, self._field = text, field
        self._is_array = self._text[:HEAD_BYTES].lstrip().startswith(b"[")
        self._columns: dict[str, list[Any]] | None = None
        first = self._first_records()
        if len(first) == 1 and not self._is_array:
            self._columns = _columns_of_document(first[0], field)
        head = self._columns or _to_columns(first, field)
        if self._columns is None:
            head |= {n: [None] * len(first) for n in wanted if n not in head and self._has_key(n)}
        check_size("columns", len(head), limits.COLUMNS, field)
        head = {name: cells[:HEAD_ROWS] for name, cells in head.items()}
        self._kinds = {name: _kinds(cells) for name, cells in head.items()}
        plain = (name for name, kinds in self._kinds.items() if not kinds & {list, dict})
        try:
            self.first = pl.DataFrame({name: _shown(head[name], field) for name in plain})
        except UnicodeError:  # an escape for half a character
            raise self._invalid() from None

    def load(self, names: Sequence[str]) -> list[Column]:
        if self._columns is None and (frame := self._load_uniform(names)) is not None:
            return [Column(self._field, frame[name]) for name in names]
        columns = self._columns or self._load_mixed(names)
        return [column_from_array(columns[name], self._field) for name in names]

    def _load_uniform(self, names: Sequence[str]) -> pl.DataFrame | None:
        kinds = {name: self._kinds[name] or frozenset({float}) for name in names}
        if not set(kinds.values()) <= POLARS_TYPES.keys():
            return None
        schema = {name: POLARS_TYPES[kinds[name]] for name in names}
        return read_columns(self._text, self._is_array, schema)

    def _load_mixed(self, names: Sequence[str]) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = {name: [] for name in names}
        for record in islice(self._records(self._text), limits.in_force(limits.ROWS) + 1):
            for name, cells in columns.items():
                cells.append(record.get(name))
        return columns

    def _first_records(self) -> list[Record]:
        with suppress(Refusal):
            first = list(islice(self._records(self._text[:HEAD_BYTES]), HEAD_ROWS))
            if len(first) == HEAD_ROWS:
                return first
        return list(islice(self._records(self._text), HEAD_ROWS))

    def _records(self, data: bytes) -> Iterator[Record]:
        check_size("pieces", sum(map(data.count, b",[{")), limits.JSON_VALUES, self._field)
        text = data.decode(errors="replace")
        at = _end(_skip_space(text, text.index("[") + 1)) if self._is_array else text.index("{")
        while text.startswith("{", at):
            try:
                record, at = _decoder.raw_decode(text, at)
            except json.JSONDecodeError as error:
                raise self._invalid(error.lineno) from None
            except RecursionError:
                raise self._invalid() from None
            yield record
            at = _end(_skip_comma(text, at))
        if text[at:].rstrip() != ("]" if self._is_array else ""):
            raise self._invalid(text.count("\n", 0, at) + 1)

    def _has_key(self, name: str) -> bool:
        keys = (json.dumps(name, ensure_ascii=is_escaped) for is_escaped in (True, False))
        return any(re.search(re.escape(key.encode()) + rb"\s*:", self._text) for key in keys)

    def _invalid(self, line: int = 1) -> Refusal:
        details = {"line": line}
        return Refusal(Problem("unreadable_file", details, variant="json", field=self._field))


def _end(match: re.Match[str] | None) -> int:
    return match.end() if match else 0


def _shown(cells: list[Any], field: str) -> pl.Series:
    column = column_from_array(cells, field)
    return column.cells if column.numbers is None else column.as_text()


def _kinds(cells: list[Any]) -> frozenset[type]:
    return frozenset(type(cell) for cell in cells if cell == cell and cell not in (None, "NA"))


def _to_columns(records: list[Record], field: str) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for record in records for name in record)
    check_size("columns", len(names), limits.COLUMNS, field)
    check_size("cells", len(names) * len(records), limits.WORKBOOK_CELLS, field)
    return {name: [record.get(name) for record in records] for name in names}


def _columns_of_document(document: Record, field: str) -> dict[str, list[Any]] | None:
    """The table in one object, or None if that is itself the only record."""
    lists = {name: value for name, value in document.items() if isinstance(value, list) and value}
    if {"columns", "data"} <= lists.keys() and _are_all(lists["data"], list):
        names = list(map(str, lists["columns"]))
        if len(set(names)) == len(names) and set(map(len, lists["data"])) == {len(names)}:
            return {name: [row[i] for row in lists["data"]] for i, name in enumerate(names)}
    elif tables := [each for each in lists.values() if _are_all(each, dict)]:
        if len(tables) == 1:
            return _to_columns(tables[0], field)
    elif len(set(map(len, lists.values()))) == 1:
        return lists
    elif _are_all(document.values(), dict):
        if all(map(str.isdecimal, document)):  # by row, then by column
            return _to_columns(list(document.values()), field)
        return _by_row_name(document, field)
    elif not lists:
        return None
    raise Refusal(Problem("unreadable_file", variant="json_shape", field=field))


def _by_row_name(columns: dict[str, Record], field: str) -> dict[str, list[Any]]:
    rows = dict.fromkeys(row for cells in columns.values() for row in cells)
    check_size("cells", len(rows) * len(columns), limits.WORKBOOK_CELLS, field)
    return {name: list(map(cells.get, rows)) for name, cells in columns.items()}


def _are_all(values: Collection[Any], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)
