"""Parts of a large file that stand in for it: its head, or an excerpt with the columns in use.

The same reader reads them as the whole file. A part answers only what it knows for certain, and
raises `NeedsWholeFile` for anything else, so it never gives another result than the file would.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NoReturn, cast

import polars as pl

from roccalc.data.roles import WORDS, of_kind
from roccalc.errors import Refusal
from roccalc.reading import excerpt_format
from roccalc.reading.cells import Mark
from roccalc.reading.column import Column
from roccalc.reading.excerpt_format import Description, Unpacked
from roccalc.reading.formats.delimited import HEAD_BYTES, TextGrid
from roccalc.reading.formats.grid import RecordGrid
from roccalc.reading.formats.kinds import kind_of
from roccalc.reading.layout import Layout, Rows, find_layout
from roccalc.reading.reader import Reader
from roccalc.reading.stray_rows import caption_positions
from roccalc.reading.tables import HiddenRows, Table, TablePart, read_table

EMPTY_ROWS, HIDDEN_ROWS = "empty rows", "hidden rows"


class NeedsWholeFile(Exception):
    """No Refusal: the visitor has nothing to mend, and nobody may pass over it."""

    def __init__(self, field: str) -> None:
        self.field = field


@dataclass(frozen=True)
class Head(TablePart):
    """The first bytes of a text. They are enough to ask which columns to use."""

    data: bytes

    def open(
        self, field: str, sheet: str | None, wanted: Collection[str], hidden_rows: HiddenRows | None
    ) -> Table:
        if kind_of(self.data):
            raise NeedsWholeFile(field)
        with _blaming_the_part(field):
            table = read_table(self.data[: self.data.rfind(b"\n") + 1], field, wanted=wanted)
        # So much of any text decides its separator, its headings and its first rows.
        if not isinstance(table.grid, TextGrid) or len(table.grid.text) <= HEAD_BYTES:
            raise NeedsWholeFile(field)
        return replace(table, grid=_PartialGrid(field, _describe(table)))


@dataclass(frozen=True)
class Excerpt(TablePart):
    """What `excerpt_of` made. It has been in a browser since, and may be anything."""

    data: bytes

    def open(
        self, field: str, sheet: str | None, wanted: Collection[str], hidden_rows: HiddenRows | None
    ) -> Table:
        with _blaming_the_part(field):
            unpacked = Unpacked(self.data, field)
            known, hidden = unpacked.description, unpacked.column(HIDDEN_ROWS, pl.Boolean)
            layout = Layout(known.start, known.width, known.headings)
            table = _ExcerptTable.of(_PartialGrid(field, known, unpacked), layout, field)
        is_opened_alike = (
            hidden_rows == known.hidden_rows
            and (sheet == known.sheet or len(known.sheets) < 2)
            and all(map(table.find, wanted))
            and layout == _layout_for(wanted, known, layout)
        )
        if not is_opened_alike:
            raise NeedsWholeFile(field)
        return replace(
            table,
            sheets=known.sheets,
            sheet=known.sheet,
            find_hidden_rows=lambda: None if hidden is None else hidden.to_numpy(),
            may_have_summaries=known.may_have_summaries,
        )


def excerpt_of(reader: Reader) -> bytes | None:
    """With the columns that it has used, or while they are asked about, those that it suggests."""
    if reader.selection is None or _has_surplus_cells(table := reader.selection.table):
        return None
    try:
        captions, hidden = caption_positions(table), table.find_hidden_rows()
        loaded = _load_in_use(reader, table, captions)
        columns = {EMPTY_ROWS: pl.Series(table.find_empty_rows())}
        description = _describe(
            table,
            may_have_summaries=bool(captions),
            hidden_rows=reader.entry.hidden_rows,
            titles={position: each.title for position, each in loaded.items() if each.title},
            from_text={position: each.mark for position, each in loaded.items() if each.read_text},
        )
    except (Refusal, ValueError, pl.exceptions.ComputeError):
        return None  # the reader will say what is wrong, if it comes to that
    if hidden is not None:
        columns[HIDDEN_ROWS] = pl.Series(hidden)
    for position, column in loaded.items():
        columns[f"cells {position}"] = column.cells
        if column.numbers is not None:
            columns[f"numbers {position}"] = column.numbers
    return excerpt_format.pack(description, columns)


@dataclass(frozen=True)
class _PartialGrid:
    field: str
    known: Description
    unpacked: Unpacked | None = None

    @property
    def head(self) -> Rows:
        return self.known.head

    @property
    def may_lack_corner(self) -> bool:
        return self.known.may_lack_corner

    def columns(self, positions: Sequence[int], layout: Layout) -> list[Column]:
        return list(map(self._column, positions))

    def find_empty_rows(self, layout: Layout) -> pl.Series:
        is_empty = self._held(EMPTY_ROWS, pl.Boolean)
        return _lacking(self.field) if is_empty is None else is_empty

    def _held(self, name: str, dtype: type[pl.DataType] | None = None) -> pl.Series | None:
        with _blaming_the_part(self.field):
            return self.unpacked.column(name, dtype) if self.unpacked else None

    def _column(self, position: int) -> Column:
        if (cells := self._held(f"cells {position}")) is None:
            _lacking(self.field)
        return Column(
            self.field,
            cells,
            self._held(f"numbers {position}", pl.Float64),
            read_text=partial(_lacking, self.field) if position in self.known.from_text else None,
            mark=self.known.from_text.get(position),
            value_labels=self.known.value_labels.get(position, {}),
            title=self.known.titles.get(position),
        )


class _ExcerptTable(Table):
    """What depends on the kind of file was noted down when it was at hand."""

    def decimal_mark(self) -> Mark | None:
        return cast(_PartialGrid, self.grid).known.decimal_mark

    def value_labels(self, name: str) -> Mapping[str, str]:
        return cast(_PartialGrid, self.grid).known.value_labels.get(self.positions[name], {})


def _describe(table: Table, **more: object) -> Description:
    labels = {position: table.value_labels(name) for name, position in table.positions.items()}
    return Description.model_validate(
        {
            "head": table.grid.head,
            "start": table.layout.start,
            "width": table.layout.width,
            "headings": table.layout.headings,
            "is_layout_given": isinstance(table.grid, RecordGrid),
            "may_lack_corner": table.grid.may_lack_corner,
            "decimal_mark": table.decimal_mark(),
            "sheets": table.sheets,
            "sheet": table.sheet,
            "value_labels": {position: each for position, each in labels.items() if each},
            **more,
        }
    )


def _layout_for(wanted: Collection[str], known: Description, given: Layout) -> Layout:
    """Other column names may point to another row of headings."""
    if known.is_layout_given:
        return given
    return find_layout(known.head, wanted, may_lack_corner=known.may_lack_corner)


def _load_in_use(reader: Reader, table: Table, more: list[int]) -> dict[int, Column]:
    """By position. Decimals that serve as classes are needed as they were written."""

    def positions(names: Iterable[str | None]) -> set[int]:
        return {table.positions[name] for name in map(table.find, filter(None, names)) if name}

    entry, chosen = reader.entry, reader.selection.chosen if reader.selection else {}
    worded = positions([entry.filter_column, entry.cohort_column, entry.prediction_column])
    worded |= positions(name for role in of_kind(chosen, *WORDS) for name in chosen[role])
    others = positions(chain(reader.choices.class_columns.values(), *chosen.values()))
    wanted = sorted({*worded, *others, *more})
    return {
        position: column.as_written() if position in worded else column
        for position, column in zip(wanted, table.grid.columns(wanted, table.layout), strict=True)
    }


def _has_surplus_cells(table: Table) -> bool:
    """Whether such a text is refused as ragged depends on the columns that are read together."""
    return any(len(row) > table.layout.width for row in table.grid.head[table.layout.start :])


def _lacking(field: str) -> NoReturn:
    raise NeedsWholeFile(field)


@contextmanager
def _blaming_the_part(field: str) -> Iterator[None]:
    """Only the file itself can show that something is wrong with it."""
    try:
        yield
    except Refusal as refusal:
        if refusal.problems[0].code in ("busy", "too_large"):
            raise
        raise NeedsWholeFile(field) from None
    except (ValueError, KeyError, TypeError):
        raise NeedsWholeFile(field) from None
