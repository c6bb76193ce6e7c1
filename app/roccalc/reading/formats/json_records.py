"""JSON Lines, an array of records, and the other shapes in which pandas and R write a table."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

import polars as pl

from roccalc import limits
from roccalc.errors import Problem, Refusal, check_size
from roccalc.reading.column import Column, column_from_array
from roccalc.reading.formats.json_columns import NUMBERS, Kinds, read_alike, read_lines
from roccalc.reading.formats.json_runs import HEAD_BYTES, Outline, Place, Run, find_outline
from roccalc.reading.layout import HEAD_ROWS

Record = dict[str, Any]

BATCH_CHARACTERS = 100_000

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
        if len(text) > HEAD_BYTES:
            self._refuse_if_cut_off()
        self._outline = None if self._is_array else find_outline(text, field)
        first = [self._outline.document] if self._outline else self._first_records()
        is_one = len(first) == 1 and not self._is_array
        self._document = _columns_of_document(first[0], field) if is_one else None
        head = self._document or _to_columns(first, field)
        if self._document is None or (self._outline and self._outline.table):
            nothing = [None] * len(next(iter(head.values()), ()))
            head = head | {n: nothing for n in wanted if n not in head and self._has_key(n)}
        self._have_same_keys = len({(*record,) for record in first}) == 1
        self._heights: set[int] = set()
        self._row_names: pl.Series | None = None
        check_size("columns", len(head), limits.COLUMNS, field)
        head = {name: cells[:HEAD_ROWS] for name, cells in head.items()}
        self._kinds = {name: _kinds(cells) for name, cells in head.items()}
        plain = (name for name, kinds in self._kinds.items() if not kinds & {list, dict})
        try:
            self.first = pl.DataFrame({name: _shown(head[name], field) for name in plain})
        except UnicodeError:  # an escape for half a character
            raise self._invalid() from None

    def load(self, names: Sequence[str]) -> list[Column]:
        """By the quickest way that the text allows."""
        kinds = {name: self._kinds[name] or NUMBERS for name in names}
        if self._document is None:
            if columns := self._load_alike(self._run_of_records(), kinds):
                return columns
            if (frame := read_lines(self._text, self._is_array, kinds)) is not None:
                return [Column(self._field, frame[name]) for name in names]
            values = self._load_mixed(names)
        elif columns := self._load_outlined(kinds):
            return columns
        else:
            values = self._whole_document if self._outline else self._document
        if not values.keys() >= set(names):
            raise Refusal(Problem("unreadable_file", variant="json_shape", field=self._field))
        return [column_from_array(values[name], self._field) for name in names]

    def _run_of_records(self) -> Run | None:
        text = self._text
        is_closed = not self._is_array or text[-HEAD_BYTES:].rstrip().endswith(b"]")
        if not is_closed or not self._have_same_keys:
            return None
        return Run(text, text.index(b"{"), text.rindex(b"]") if self._is_array else len(text))

    def _load_alike(self, run: Run | None, kinds: Mapping[Any, Kinds]) -> list[Column] | None:
        return read_alike(run, kinds, self._field) if run else None

    def _load_outlined(self, kinds: dict[str, Kinds]) -> list[Column] | None:
        if (outline := self._outline) is None:
            return None
        if outline.table is None:
            columns = [self._load_run(outline, name, each) for name, each in kinds.items()]
            return [*filter(None, columns)] if all(columns) and len(self._heights) == 1 else None
        if _has_rows(outline.document):
            names = list(map(str, outline.document["columns"]))
            by_place = {names.index(n) if n in names else n: each for n, each in kinds.items()}
            return self._load_alike(outline.table, by_place)
        return self._load_alike(outline.table, kinds)

    def _load_run(self, outline: Outline, name: str, kinds: Kinds) -> Column | None:
        """Values by the names of their rows line up only if all columns have them in one order."""
        is_named = isinstance(outline.document.get(name), dict)
        places: dict[Place, Kinds] = {0: kinds, None: frozenset()} if is_named else {0: kinds}
        if (read := self._load_alike(outline.columns.get(name), places)) is None:
            return None
        self._heights.add(len(read[0]))
        if is_named:
            self._row_names = read[1].cells if self._row_names is None else self._row_names
            if not read[1].cells.equals(self._row_names):
                return None
        return read[0]

    @cached_property
    def _whole_document(self) -> dict[str, list[Any]]:
        documents = self._first_records(2)
        return (
            _columns_of_document(documents[0], self._field) if len(documents) == 1 else {}
        ) or {}

    def _load_mixed(self, names: Sequence[str]) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = {name: [] for name in names}
        for batch in self._batches(self._text, BATCH_CHARACTERS):
            for name, cells in columns.items():
                cells += [record.get(name) for record in batch]
            check_size("rows", len(cells), limits.ROWS, self._field)
        return columns

    def _first_records(self, count: int = HEAD_ROWS) -> list[Record]:
        def first_in(text: bytes) -> list[Record]:
            return [record for [record] in islice(self._batches(text), count)]

        with suppress(Refusal):
            if len(first := first_in(self._text[:HEAD_BYTES])) == count:
                return first
        return first_in(self._text)

    def _batches(self, data: bytes, size: int = 0) -> Iterator[list[Record]]:
        """Records of about `size` characters at once, and one by one where that fails."""
        check_size("pieces", sum(map(data.count, b",[{")), limits.JSON_VALUES, self._field)
        text = data.decode(errors="replace")
        at = _end(_skip_space(text, text.index("[") + 1)) if self._is_array else text.index("{")
        tried_up_to = 0 if size else len(text)
        while text.startswith("{", at):
            batch = None
            if at >= tried_up_to:
                tried_up_to = text.find("}", at + size) + 1 or len(text)
                batch = _parse_at_once(text[at:tried_up_to], self._is_array)
            batch, at = (batch, tried_up_to) if batch else self._parse_one(text, at)
            yield batch
            at = _end(_skip_comma(text, at))
        if text[at:].rstrip() != ("]" if self._is_array else ""):
            raise self._invalid(text.count("\n", 0, at) + 1)

    def _parse_one(self, text: str, at: int) -> tuple[list[Record], int]:
        try:
            record, end = _decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise self._invalid(error.lineno) from None
        except RecursionError:
            raise self._invalid() from None
        return [record], end

    def _refuse_if_cut_off(self) -> None:
        """Parsing would find that out last."""
        ending = self._text[-HEAD_BYTES:].rstrip()[-1:]
        if ending and ending not in (b"]" if self._is_array else b"},"):
            raise self._invalid(self._text.count(b"\n", 0, len(self._text) - 1) + 1)

    def _has_key(self, name: str) -> bool:
        keys = (json.dumps(name, ensure_ascii=is_escaped) for is_escaped in (True, False))
        return any(re.search(re.escape(key.encode()) + rb"\s*:", self._text) for key in keys)

    def _invalid(self, line: int = 1) -> Refusal:
        details = {"line": line}
        return Refusal(Problem("unreadable_file", details, variant="json", field=self._field))


def _parse_at_once(text: str, is_array: bool) -> list[Record] | None:
    with suppress(ValueError, RecursionError):
        records = _decoder.decode("[" + (text if is_array else text.replace("\n", ",")) + "]")
        return records if set(map(type, records)) == {dict} else None
    return None


def _end(match: re.Match[str] | None) -> int:
    return match.end() if match else 0


def _shown(cells: list[Any], field: str) -> pl.Series:
    column = column_from_array(cells, field)
    return column.cells if column.numbers is None else column.as_text()


def _kinds(cells: list[Any]) -> Kinds:
    return frozenset(type(cell) for cell in cells if cell == cell and cell not in (None, "NA"))


def _to_columns(records: list[Record], field: str) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for record in records for name in record)
    check_size("columns", len(names), limits.COLUMNS, field)
    check_size("cells", len(names) * len(records), limits.WORKBOOK_CELLS, field)
    return {name: [record.get(name) for record in records] for name in names}


def _columns_of_document(document: Record, field: str) -> dict[str, list[Any]] | None:
    """The table in one object, or None if that is itself the only record."""
    lists = {name: value for name, value in document.items() if isinstance(value, list) and value}
    if _has_rows(document):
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


def _has_rows(document: Record) -> bool:
    """As in pandas' `split` shape."""
    names, rows = document.get("columns"), document.get("data")
    are_lists = all(isinstance(each, list) and each for each in (names, rows))
    return are_lists and _are_all(document["data"], list)


def _by_row_name(columns: dict[str, Record], field: str) -> dict[str, list[Any]]:
    rows = dict.fromkeys(row for cells in columns.values() for row in cells)
    check_size("cells", len(rows) * len(columns), limits.WORKBOOK_CELLS, field)
    return {name: list(map(cells.get, rows)) for name, cells in columns.items()}


def _are_all(values: Collection[Any], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)
