"""Columns with cells emptied, moved or stacked. A refusal still names the row as it was entered."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
import polars as pl

from roccalc.errors import Problem
from roccalc.reading.column import Column
from roccalc.stats.sweep import Flags


@dataclass(frozen=True)
class Moved(Column):
    came_from: Callable[[int], tuple[Column, int]] = field(kw_only=True)

    def locate(self, problem: Problem, index: int) -> Problem:
        column, row = self.came_from(index)
        return column.locate(problem, row)


def emptied(column: Column, rows: Flags) -> Column:
    def empty(cells: pl.Series) -> pl.Series:
        return pl.select(pl.when(~pl.Series(rows)).then(cells)).to_series()

    read_text = column.read_text
    return replace(
        column,
        cells=empty(column.cells),
        numbers=None if column.numbers is None else empty(column.numbers),
        read_text=cache(lambda: empty(read_text())) if read_text else None,
    )


def is_filled(column: Column) -> Flags:
    if not column.cells.has_nulls():
        return np.ones(len(column), dtype=np.bool_)
    has_cell = column.cells.is_not_null()
    if column.numbers is not None:
        has_cell |= column.numbers.is_not_null()
    return has_cell.to_numpy()


def reordered(column: Column, rows: pl.Series) -> Column:
    """Of a pasted list."""
    read_text = column.read_text
    return Moved(
        column.field,
        column.cells.rechunk().gather(rows),
        name=column.name,
        read_text=cache(lambda: read_text().gather(rows)) if read_text else None,
        mark=column.mark,
        came_from=lambda index: (column, rows[index]),
    )


def stacked(upper: Column, lower: Column) -> Column:
    def came_from(index: int) -> tuple[Column, int]:
        return (upper, index) if index < len(upper) else (lower, index - len(upper))

    parts = [_text_and_numbers(upper), _text_and_numbers(lower)]
    text, numbers = (pl.concat(each) for each in zip(*parts, strict=True))
    has_text, has_numbers = text.count() > 0, numbers.count() > 0
    is_read_text = not has_text and upper.read_text and lower.read_text
    return Moved(
        upper.field,
        text if has_text else numbers,
        numbers if has_text and has_numbers else None,
        read_text=(lambda: pl.concat([upper.as_text(), lower.as_text()])) if is_read_text else None,
        mark=upper.mark if is_read_text else None,
        value_labels=upper.value_labels,
        came_from=came_from,
    )


def _text_and_numbers(column: Column) -> tuple[pl.Series, pl.Series]:
    nothing = pl.repeat(None, len(column), eager=True)
    if column.cells.dtype != pl.String:
        return nothing.cast(pl.String), column.cells.cast(pl.Float64)
    return column.cells, (nothing if column.numbers is None else column.numbers).cast(pl.Float64)
