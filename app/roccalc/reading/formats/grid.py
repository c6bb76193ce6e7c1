"""What every source of a table offers: its first rows at once, and whole columns on request."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import polars as pl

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


@dataclass(frozen=True)
class FrameGrid:
    """A data frame, whose columns have their names and types already."""

    field: str
    frame: pl.DataFrame
    may_lack_corner = False

    @property
    def head(self) -> Rows:
        rows = self.frame.head(HEAD_ROWS).cast(pl.String).fill_null("NA").rows()
        return [self.frame.columns, *map(list, rows)]

    def columns(self, positions: Sequence[int], layout: Layout) -> list[Column]:
        return [Column(self.field, self.frame.to_series(position)) for position in positions]

    def find_empty_rows(self, layout: Layout) -> pl.Series:
        return pl.repeat(False, len(self.frame), eager=True)


def find_empty(rows: pl.LazyFrame) -> pl.Series:
    """By the first columns, where names and numbers stand. All could take gigabytes."""
    first = pl.col(rows.collect_schema().names()[:COLUMNS_THAT_SHOW_A_ROW])
    is_empty = pl.all_horizontal(first.str.strip_chars().fill_null("") == "")
    return rows.select(is_empty).collect(engine="streaming").to_series()
