"""What each kind of workbook offers of a sheet."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Protocol

import numpy as np
import polars as pl

from roccalc import limits
from roccalc.reading.formats.workbooks.blocks import Blocks

CORNERS = ("top", "left", "bottom", "right")
# Beyond so much XML, the rest of a sheet is worth leaving unread until its columns are chosen.
LONG_BYTES = 8 * limits.MEGABYTE


class Sheet(Protocol):
    """Rows and columns count from 0."""

    @property
    def name(self) -> str: ...

    @property
    def is_long(self) -> bool:
        """Whether anything but `first_cells` takes a noticeable time."""

    @property
    def merged(self) -> pl.DataFrame:
        """The `CORNERS` of each merged range, which ends before `bottom` and `right`."""

    @property
    def height(self) -> int:
        """Down to the last value."""

    @property
    def hidden_rows(self) -> pl.Series: ...

    def first_cells(self, rows: int) -> pl.DataFrame:
        """Like `cells`, and quick however long the sheet is."""

    def cells(self, columns: Sequence[int] | None, rows: pl.Series | None = None) -> pl.DataFrame:
        """The `row`, `column`, and `text` or `number` of the cells there that hold something."""


class StoredSheet:
    """Repeats a block's value only for the rows and columns that are asked for."""

    is_long = False

    def __init__(self, blocks: Blocks) -> None:
        self.name = blocks.name
        self.merged = _ranges(blocks.merged)
        self._blocks = _ranges(blocks.corners).with_columns(
            text=pl.Series(blocks.texts, dtype=pl.String),
            number=pl.Series(np.asarray(blocks.numbers), nan_to_null=True),
        )
        self.height = blocks.height
        hidden = [np.arange(top, min(bottom, self.height)) for top, bottom in blocks.hidden_rows]
        self.hidden_rows = pl.Series(np.concatenate([[], *hidden]), dtype=pl.Int64)

    def first_cells(self, rows: int) -> pl.DataFrame:
        return self.cells(None, pl.int_range(rows, eager=True))

    def cells(self, columns: Sequence[int] | None, rows: pl.Series | None = None) -> pl.DataFrame:
        return spread(self._blocks, columns, rows)


class LongSheet:
    """Its head is at hand, and the whole is read when more is asked for."""

    is_long = True

    def __init__(self, head: StoredSheet, read_whole: Callable[[], StoredSheet]) -> None:
        self.name, self.first_cells, self._whole = head.name, head.first_cells, cache(read_whole)

    @property
    def merged(self) -> pl.DataFrame:
        return self._whole().merged

    @property
    def height(self) -> int:
        return self._whole().height

    @property
    def hidden_rows(self) -> pl.Series:
        return self._whole().hidden_rows

    def cells(self, columns: Sequence[int] | None, rows: pl.Series | None = None) -> pl.DataFrame:
        return self._whole().cells(columns, rows)


def spread(
    blocks: pl.DataFrame, columns: Sequence[int] | None, rows: pl.Series | None
) -> pl.DataFrame:
    """Ranges with a value, to one entry for each of their cells in those columns and rows."""
    axes = [("column", "left", "right", columns), ("row", "top", "bottom", rows)]
    for name, first, end, wanted in reversed(axes) if columns is None else axes:
        if wanted is None:
            places = pl.int_ranges(first, end).alias(name)
            blocks = blocks.with_columns(places).explode(name).drop_nulls(name)
            continue
        known = np.unique(np.asarray(wanted, dtype=np.int64))
        low, high = (np.searchsorted(known, blocks[edge].to_numpy()) for edge in (first, end))
        blocks = blocks.with_columns(low=low, high=high).filter(high > low)
        blocks = blocks.with_columns(place=pl.int_ranges("low", "high")).explode("place")
        blocks = blocks.with_columns(pl.Series(name, known).gather(blocks["place"]))
    return blocks.select("row", "column", "text", "number")


def _ranges(corners: Sequence[object]) -> pl.DataFrame:
    table = np.asarray(corners, dtype=np.int64).reshape(-1, len(CORNERS))
    return pl.DataFrame(table, schema=CORNERS, orient="row")
