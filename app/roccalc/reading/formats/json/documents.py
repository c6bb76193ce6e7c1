"""The table in one JSON object: a list for each column, a list of records, or pandas' shapes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from roccalc import limits
from roccalc.errors import Problem, Refusal, check_size
from roccalc.reading.column import Column, column_from_array
from roccalc.reading.formats.json.columns import Kinds, read_alike
from roccalc.reading.formats.json.parsing import JsonText, Record, Values, by_key
from roccalc.reading.formats.json.runs import Outline, Place, has_rows


@dataclass
class LongDocument:
    """Its outline gives the head. It is parsed whole only if its runs cannot be read."""

    text: JsonText
    outline: Outline
    _height: int | None = None
    _row_names: Column | None = None

    def load(self, kinds: Mapping[str, Kinds]) -> list[Column]:
        field = self.text.field
        columns = self._from_table(kinds) if self.outline.table else self._from_runs(kinds)
        if columns is None:
            if not self._whole.keys() >= kinds.keys():
                raise _no_table(field)
            columns = [column_from_array(self._whole[name], field) for name in kinds]
        self._height = self._height or len(columns[0])
        if any(len(column) != self._height for column in columns):
            raise _no_table(field)
        return columns

    def _from_table(self, kinds: Mapping[str, Kinds]) -> list[Column] | None:
        document = self.outline.document
        names = list(map(str, document["columns"])) if has_rows(document) else []
        places: dict[Place, Kinds] = {names.index(n) if n in names else n: kinds[n] for n in kinds}
        return read_alike(self.outline.table, places, self.text.field)

    def _from_runs(self, kinds: Mapping[str, Kinds]) -> list[Column] | None:
        """Values that name their rows line up only if they do so as the first column does."""
        columns = []
        for name in kinds:
            if (read := self._run(name, kinds[name])) is None:
                return None
            column, *row_names = read
            if row_names and not self._are_first_row_names(name, row_names[0]):
                return None
            columns.append(column)
        return columns

    def _run(self, name: str, kinds: Kinds) -> list[Column] | None:
        is_named = isinstance(self.outline.document.get(name), dict)
        places: dict[Place, Kinds] = {0: kinds, None: frozenset()} if is_named else {0: kinds}
        return read_alike(self.outline.runs.get(name), places, self.text.field)

    def _are_first_row_names(self, name: str, row_names: Column) -> bool:
        first = next(iter(self.outline.document))
        if self._row_names is None:
            run, field = self.outline.runs.get(first), self.text.field
            read = [row_names] if name == first else read_alike(run, {None: frozenset()}, field)
            self._row_names = read[0] if read else None
        return self._row_names is not None and self._row_names.cells.equals(row_names.cells)

    @cached_property
    def _whole(self) -> Values:
        document, *more = self.text.first(2)
        return {} if more else table_in(document, self.text.field) or {}


def table_in(document: Record, field: str) -> Values | None:
    """None if the object is itself the only record."""
    lists = {name: value for name, value in document.items() if isinstance(value, list) and value}
    if has_rows(document):
        names = list(map(str, lists["columns"]))
        if len(set(names)) == len(names) and set(map(len, lists["data"])) == {len(names)}:
            return {name: [row[i] for row in lists["data"]] for i, name in enumerate(names)}
    elif tables := [each for each in lists.values() if _are_all(each, dict)]:
        if len(tables) == 1:
            return by_key(tables[0], field)
    elif len(set(map(len, lists.values()))) == 1:
        return lists
    elif _are_all(document.values(), dict):
        if all(map(str.isdecimal, document)):  # by row, then by column
            return by_key(list(document.values()), field)
        return _by_row_name(document, field)
    elif not lists:
        return None
    raise _no_table(field)


def _by_row_name(columns: dict[str, Record], field: str) -> Values:
    rows = dict.fromkeys(row for cells in columns.values() for row in cells)
    check_size("cells", len(rows) * len(columns), limits.WORKBOOK_CELLS, field)
    return {name: list(map(cells.get, rows)) for name, cells in columns.items()}


def _are_all(values: Collection[Any], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)


def _no_table(field: str) -> Refusal:
    return Refusal(Problem("unreadable_file", variant="json_shape", field=field))
