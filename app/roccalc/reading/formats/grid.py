"""What every source of a table offers: its first rows at once, and whole columns on request."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from functools import cached_property
from typing import Protocol

import polars as pl

from roccalc import limits
from roccalc.data.names import LONGEST_CELL
from roccalc.reading.column import Column
from roccalc.reading.layout import HEAD_ROWS, Layout, Rows

COLUMNS_THAT_SHOW_A_ROW = 8


class Grid(Protocol):
    @property
    def head(self) -> Rows:
        """The first rows as trimmed text."""

    @property
    def may_lack_corner(self) -> bool:
        """Whether a heading that is one cell short can mean a column of row names."""

    def columns(self, positions: Sequence[int], layout: Layout) -> list[Column]:
        """Whole columns from `layout.start` on. The others are never kept."""

    def find_empty_rows(self, layout: Layout) -> pl.Series: ...


class Records(Protocol):
    """A source whose columns have their names and types already."""

    @property
    def first(self) -> pl.DataFrame:
        """The first rows, of plain columns."""

    def load(self, names: Sequence[str]) -> list[Column]: ...


@dataclass
class RecordGrid:
    """Each column is read once, however often it is asked for."""

    records: Records
    loaded: dict[str, Column] = dataclass_field(default_factory=dict)
    may_lack_corner = False

    @cached_property
    def head(self) -> Rows:
        first = self.records.first
        cells = (as_shown(column).fill_null("NA").to_list() for column in first)
        return [first.columns, *map(list, zip(*cells, strict=True))]

    @property
    def layout(self) -> Layout:
        names = self.records.first.columns
        return Layout(1, len(names), [name[: limits.NAME_CHARACTERS] for name in names])

    def columns(self, positions: Sequence[int], layout: Layout) -> list[Column]:
        names = [self.head[0][position] for position in positions]
        if new := [name for name in dict.fromkeys(names) if name not in self.loaded]:
            self.loaded |= zip(new, self.records.load(new), strict=True)
        return [self.loaded[name] for name in names]

    def find_empty_rows(self, layout: Layout) -> pl.Series:
        """A record is a case, even if all its values are missing."""
        column, *_ = self.loaded.values() or self.columns([0], layout)
        return pl.repeat(False, len(column), eager=True)


@dataclass(frozen=True)
class FrameRecords:
    field: str
    frame: pl.DataFrame

    @property
    def first(self) -> pl.DataFrame:
        return self.frame.head(HEAD_ROWS)

    def load(self, names: Sequence[str]) -> list[Column]:
        return [Column(self.field, self.frame[name]) for name in names]


def is_plain(dtype: pl.DataType) -> bool:
    """Whether each cell is one number or one piece of text."""
    return not dtype.is_nested() and dtype not in (pl.Object, pl.Binary, pl.Duration)


def as_plain(cells: pl.Series) -> pl.Series:
    if cells.dtype in (pl.Float16, pl.Float32, pl.Decimal):
        return _widened(cells)
    return cells if cells.dtype.is_numeric() or cells.dtype == pl.Boolean else cells.cast(pl.String)


def _widened(cells: pl.Series) -> pl.Series:
    """Through text: as it is, a single-precision 0.7 would fall below the threshold 0.7."""
    wide = cells.cast(pl.Float64)
    if all((part.cast(pl.Int16, strict=False).eq_missing(part)).all() for part in (wide[:9], wide)):
        return wide  # labels or counts, which need no text
    through_text = pl.first().cast(pl.String).cast(pl.Float64)
    return cells.to_frame().lazy().select(through_text).collect(engine="streaming").to_series()


def as_shown(cells: pl.Series) -> pl.Series:
    """As a head shows them: trimmed text, and whole numbers without a decimal mark."""
    text = cells.cast(pl.String)
    if cells.dtype.is_float():
        return text.str.strip_suffix(".0")
    return text.str.head(LONGEST_CELL + 1).str.strip_chars()


def find_empty(rows: pl.LazyFrame) -> pl.Series:
    """By the first columns, where names and numbers stand. All could take gigabytes."""
    first = pl.col(rows.collect_schema().names()[:COLUMNS_THAT_SHOW_A_ROW])
    is_empty = pl.all_horizontal(first.str.strip_chars().fill_null("") == "")
    return rows.select(is_empty).collect(engine="streaming").to_series()
