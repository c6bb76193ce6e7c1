"""A pasted table or a file of any accepted kind, to named columns."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc import limits
from roccalc.data.names import fold
from roccalc.errors import Answer, Message, Problem, Refusal, ask, check_size
from roccalc.reading.cells import ELLIPSES, Mark
from roccalc.reading.column import Column
from roccalc.reading.formats.delimited import (
    HEAD_BYTES,
    SEPARATOR_LINE,
    TextGrid,
    find_separator,
    read_text_grid,
    sniff_rows,
)
from roccalc.reading.formats.grid import FrameRecords, Grid, RecordGrid
from roccalc.reading.formats.json.records import JsonRecords, is_json
from roccalc.reading.formats.kinds import foreign_file, kind_of
from roccalc.reading.formats.packages import PackageRecords
from roccalc.reading.formats.parquet import ParquetRecords
from roccalc.reading.formats.workbooks.opening import read_sheets
from roccalc.reading.formats.workbooks.sheet_grid import SheetGrid
from roccalc.reading.labels import class_keys
from roccalc.reading.layout import (
    Layout,
    Rows,
    find_layout,
    is_mostly_numeric,
    name_columns,
    to_columns,
)
from roccalc.reading.numbers import mark_shown
from roccalc.reading.pasted import printed
from roccalc.reading.text import plain_text

HiddenRows = Literal["use", "skip"]

PREVIEW_ROWS = 5
# "01.02" and "12.2023" have the shape of numbers, but prove no decimal mark.
DATE = re.compile(r"0\d\.|\d\d?\.(19|20)\d\d$")


@dataclass(frozen=True)
class Table:
    field: str
    grid: Grid
    layout: Layout
    positions: dict[str, int]
    # The first cells of each column, by name.
    samples: dict[str, list[str]]
    sheets: list[str]
    sheet: str | None
    # Which rows of the loaded columns are hidden in their workbook, and are to be skipped.
    find_hidden_rows: Callable[[], NDArray[np.bool_] | None] = lambda: None
    # False where an earlier search has found no rows such as Mean or Total.
    may_have_summaries: bool = True

    @classmethod
    def of(cls, grid: Grid, layout: Layout, field: str) -> Self:
        body = [row for row in grid.head[layout.start :] if any(row)]
        if not body:
            raise Refusal(Problem("empty", variant="table", field=field))
        if any(set(row) <= ELLIPSES for row in body):
            raise Refusal(Problem("cut_short", field=field))
        columns = to_columns(body, layout.width)
        positions = name_columns(layout, columns)
        check_size("columns", len(positions), limits.COLUMNS, field)
        if len(positions) < 2:
            raise Refusal(Problem("one_column", field=field))
        samples = {name: columns[position] for name, position in positions.items()}
        return cls(field, grid, layout, positions, samples, sheets=[], sheet=None)

    @property
    def has_headings(self) -> bool:
        return bool(self.layout.headings)

    def find(self, name: str) -> str | None:
        """The column that the visitor means, whatever the case of the letters."""
        if name in self.positions:
            return name
        matches = [known for known in self.positions if fold(known) == fold(name)]
        return matches[0] if len(matches) == 1 else None

    def load(self, names: Sequence[str]) -> list[Column]:
        columns = self.grid.columns([self.positions[name] for name in names], self.layout)
        return [
            replace(column, name=name, first_row=self.layout.start + 1)
            for name, column in zip(names, columns, strict=True)
        ]

    def find_empty_rows(self) -> NDArray[np.bool_]:
        return self.grid.find_empty_rows(self.layout).to_numpy()

    def decimal_mark(self) -> Mark | None:
        """The mark on which the columns of numbers agree."""
        if not isinstance(self.grid, TextGrid):
            return None  # a workbook's own numbers say nothing about text typed beside them
        columns = (cells for cells in self.samples.values() if not any(map(DATE.match, cells)))
        marks = {mark_shown(cells) for cells in columns if is_mostly_numeric(cells)}
        marks.discard(None)
        return marks.pop() if len(marks) == 1 else None

    @property
    def first_rows(self) -> list[tuple[str, ...]]:
        columns = (
            [_with_label(cell, self.value_labels(name)) for cell in cells[:PREVIEW_ROWS]]
            for name, cells in self.samples.items()
        )
        return list(zip(*columns, strict=True))

    def value_labels(self, name: str) -> Mapping[str, str]:
        """Those of `Column`, without loading it. The samples hold the codes."""
        if isinstance(self.grid, RecordGrid) and isinstance(self.grid.records, PackageRecords):
            return self.grid.records.value_labels[self.positions[name]]
        return {}


class TablePart(ABC):
    """Stands in for a file that is not at hand."""

    @abstractmethod
    def open(
        self, field: str, sheet: str | None, wanted: Collection[str], hidden_rows: HiddenRows | None
    ) -> Table: ...


TableSource = str | bytes | pl.DataFrame | TablePart


def read_table(
    source: TableSource,
    field: str,
    sheet: str | None = None,
    wanted: Collection[str] = (),
    hidden_rows: HiddenRows | None = None,
) -> Table:
    """`wanted` are the column names that the visitor has given, if any."""
    if isinstance(source, TablePart):
        return source.open(field, sheet, wanted, hidden_rows)
    sheets: list[SheetGrid] = []
    grid: Grid
    if isinstance(source, bytes) and kind_of(source) in ("zip", "ole"):
        sheets = read_sheets(source, field)
        grid = _choose_sheet(sheets, sheet, field)
    else:
        grid = _open(source, field, wanted)
    if isinstance(grid, RecordGrid):
        layout = grid.layout
    else:
        layout = find_layout(grid.head, wanted, may_lack_corner=grid.may_lack_corner)
    table = Table.of(grid, layout, field)
    if not isinstance(grid, SheetGrid):
        return table
    find_hidden_rows = cache(partial(_rows_to_skip, grid, layout, hidden_rows))
    if not grid.sheet.is_long:
        find_hidden_rows()  # its question comes first, unless that would hold up the others
    names = [each.name for each in sheets]
    return replace(table, sheets=names, sheet=grid.name, find_hidden_rows=find_hidden_rows)


def is_table(pasted: str | bytes, field: str, *, only_with_tabs: bool, needs_numbers: bool) -> bool:
    """Whether what stands in a box meant for one list is a table instead."""
    if kind_of(pasted):
        return True
    text = plain_text(pasted, field)
    if SEPARATOR_LINE.match(text) or is_json(text):
        return True
    if b"\n" not in text[:HEAD_BYTES] or printed.is_printed(text):
        return False
    separator = find_separator(text)
    if separator is None or (only_with_tabs and separator != "\t"):
        return False
    rows = sniff_rows(text, separator)
    if len(rows) < 2 or (needs_numbers and _count_values(rows) <= 2):
        return False  # a wrapped list
    columns = [cells for cells in to_columns(rows, max(map(len, rows))) if any(cells)]
    if len(columns) < 2 or (needs_numbers and not any(map(is_mostly_numeric, columns))):
        return False
    # "grade 1" and "grade 2", or "1,0" and "0,0" under a heading, are labels and not two cells.
    is_two_labels = len(rows) > 2 and _count_values([[separator.join(r)] for r in rows[1:]]) <= 2
    return separator in "\t;" or not is_two_labels


def _with_label(code: str, labels: Mapping[str, str]) -> str:
    return f"{code} = {labels[fold(code)]}" if labels and fold(code) in labels else code


def _open(source: str | bytes | pl.DataFrame, field: str, wanted: Collection[str]) -> Grid:
    if isinstance(source, pl.DataFrame):
        return RecordGrid(FrameRecords(field, source))
    if isinstance(source, bytes):
        match kind_of(source):
            case "foreign":
                raise foreign_file(source, field)
            case "parquet":
                return RecordGrid(ParquetRecords(source, field))
            case "sav" | "dta" | "sas7bdat" | "xport" as package:
                return RecordGrid(PackageRecords(source, package, field))
        if is_json(source) and source.isascii():  # it has no encoding or line ends to settle
            return RecordGrid(JsonRecords(source, field, wanted))
    text = plain_text(source, field)
    if is_json(text):
        return RecordGrid(JsonRecords(text, field, wanted))
    return read_text_grid(text, field, wanted)


def _rows_to_skip(
    grid: SheetGrid, layout: Layout, answer: HiddenRows | None
) -> NDArray[np.bool_] | None:
    """A filter may have been left on by chance, or be the very choice of cases."""
    hidden = None if answer == "use" else grid.find_hidden_rows(layout)
    if hidden is None or answer == "skip":
        return hidden
    answers = (
        Answer("hidden_rows", "skip", Message("skip_hidden_rows")),
        Answer("hidden_rows", "use", Message("use_hidden_rows")),
    )
    raise Refusal(ask("hidden_rows", grid.field, answers, {"count": int(hidden.sum())}))


def _count_values(rows: Rows) -> int:
    return len(class_keys({fold(cell) for cell in {cell for row in rows for cell in row}}))


def _choose_sheet(sheets: list[SheetGrid], chosen: str | None, field: str) -> SheetGrid:
    if not sheets:
        raise Refusal(Problem("one_column", field=field))
    for sheet in sheets:
        if sheet.name == chosen or len(sheets) == 1:
            return sheet
    answers = tuple(
        Answer("sheet", sheet.name, Message("sheet", {"value": sheet.name})) for sheet in sheets
    )
    raise Refusal(ask("choose_sheet", field, answers))
