"""A sheet as a table, with its merged cells filled."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc import limits
from roccalc.errors import Problem, Refusal, check_size
from roccalc.reading.cells import is_number
from roccalc.reading.column import Column
from roccalc.reading.formats.grid import COLUMNS_THAT_SHOW_A_ROW, as_shown
from roccalc.reading.formats.kinds import check_unpacked, refusing_damage, unreadable
from roccalc.reading.formats.workbooks.blocks import ERROR, UNSAVED, Range
from roccalc.reading.formats.workbooks.sheet import CORNERS, Sheet, spread
from roccalc.reading.layout import HEAD_ROWS, Layout, Rows

FEW_ROWS = 3
PLACE = ["row", "column"]
HOLDS_SOMETHING = pl.col("text").str.contains(r"\S").fill_null(True)


class SheetGrid:
    may_lack_corner = False

    def __init__(self, field: str, sheet: Sheet) -> None:
        self.field, self.sheet, self.name = field, sheet, sheet.name
        self._loaded: dict[int, pl.DataFrame] = {}

    def has_two_columns(self, *, is_alone: bool) -> bool:
        """Of a sheet that may not be chosen, a few rows mostly tell."""
        top = self._first_cells if is_alone else self.sheet.first_cells(FEW_ROWS)
        return top.filter(HOLDS_SOMETHING)["column"].n_unique() > 1 or len(self._used_columns) > 1

    @cached_property
    def _first_cells(self) -> pl.DataFrame:
        with refusing_damage(self.field):
            return self.sheet.first_cells(HEAD_ROWS).filter(HOLDS_SOMETHING)

    @cached_property
    def _used_columns(self) -> list[int]:
        used = sorted(self._first_cells["column"].unique())
        check_size("columns", max(used, default=-1) + 1, limits.COLUMNS, self.field)
        return used

    @property
    def _width(self) -> int:
        return max(self._used_columns, default=-1) + 1

    @cached_property
    def head(self) -> Rows:
        """Empty columns on the left stay, so that the others keep their letters."""
        cells, height, merged = self._first_cells, HEAD_ROWS, list[Range]()
        width = self._width
        # Merged cells are listed last, and a full first row shows that the headings have none.
        if not self.sheet.is_long or len(cells.filter(row=0)) < len(self._used_columns):
            with refusing_damage(self.field):
                height = min(self._height, HEAD_ROWS)
                cells = self._with_merged(cells, None, pl.int_range(height, eager=True))
                merged = self._merged.filter(pl.col("top") < HEAD_ROWS).select(CORNERS).rows()
        shown = as_shown(cells["text"].replace(UNSAVED, ERROR)).fill_null(as_shown(cells["number"]))
        head = [[""] * width for _ in range(height)]
        for row, column, text in zip(cells["row"], cells["column"], shown, strict=True):
            head[row][column] = text
        _join_heading_rows(head, merged)
        return head

    @cached_property
    def _height(self) -> int:
        with refusing_damage(self.field):
            height = self.sheet.height
        check_size("cells", height * self._width, limits.WORKBOOK_CELLS, self.field)
        return height

    def columns(self, positions: Sequence[int], layout: Layout) -> list[Column]:
        check_size("rows", self._height - layout.start, limits.ROWS, self.field)
        if new := sorted(set(positions) - self._loaded.keys()):
            with refusing_damage(self.field):
                cells = self._with_merged(self.sheet.cells(new), new, None)
            # One shared or repeated text may fill every row.
            check_unpacked(int(cells["text"].str.len_bytes().cast(pl.Int64).sum()), self.field)
            self._loaded |= {position: cells.filter(column=position) for position in new}
        return [self._column(position, layout) for position in positions]

    def find_empty_rows(self, layout: Layout) -> pl.Series:
        rows = pl.int_range(layout.start, self._height, eager=True)
        return rows.is_in(self._empty_among(rows).implode())

    def find_hidden_rows(self, layout: Layout) -> NDArray[np.bool_] | None:
        """Among the rows of data. Hiding an empty one changes nothing."""
        last, hidden = self._height - 1, self.sheet.hidden_rows
        hidden = hidden.filter(hidden.is_between(layout.start, last))
        hidden = hidden.filter(~hidden.is_in(self._empty_among(hidden, self._width).implode()))
        if hidden.is_empty():
            return None
        return np.isin(np.arange(layout.start, self._height), hidden.to_numpy())

    def _empty_among(self, rows: pl.Series, width: int = COLUMNS_THAT_SHOW_A_ROW) -> pl.Series:
        """One column shows most rows, so the others are read only for the rest."""
        first, *others = self._used_columns[:width]
        for columns in ([first], others):
            if len(rows):
                with refusing_damage(self.field):
                    filled = self.sheet.cells(columns, rows).filter(HOLDS_SOMETHING)["row"]
                rows = rows.filter(~rows.is_in(filled.implode()))
        return rows

    def _column(self, position: int, layout: Layout) -> Column:
        cells = self._loaded[position].filter(pl.col("row") >= layout.start)
        if len(unsaved := cells.filter(text=UNSAVED)):
            heading = "".join(layout.headings[position : position + 1]) or None
            row = unsaved["row"][0] + 1
            raise Refusal(
                Problem(
                    "unreadable_file", variant="formulas", field=self.field, column=heading, row=row
                )
            )
        places = pl.repeat(None, self._height - layout.start, dtype=pl.UInt32, eager=True)
        places = places.scatter(cells["row"] - layout.start, pl.int_range(len(cells), eager=True))
        cells = cells.select(pl.col("text", "number").gather(places))
        if cells["text"].count():
            return Column(self.field, cells["text"], cells["number"])
        return Column(self.field, cells["number"])

    def _with_merged(
        self, cells: pl.DataFrame, columns: Sequence[int] | None, rows: pl.Series | None
    ) -> pl.DataFrame:
        """What a merged cell covers is replaced, since nobody can see it."""
        if self._merged.is_empty():
            return cells
        filling = spread(self._merged, columns, rows)
        return pl.concat([cells.join(filling, on=PLACE, how="anti"), filling])

    @cached_property
    def _merged(self) -> pl.DataFrame:
        """The ranges with their values. A title or a note, alone in its row, stays one cell."""
        ranges = self.sheet.merged.with_columns(
            pl.col("bottom").clip(upper_bound=self._height),
            pl.col("right").clip(upper_bound=self._width),
        ).filter(pl.col("top") < pl.col("bottom"), pl.col("left") < pl.col("right"))
        if ranges.is_empty():
            return ranges
        top, left, bottom, right = map(pl.col, CORNERS)
        if ranges.select(((bottom - top) * (right - left)).sum()).item() > (
            self._height * self._width
        ):
            raise unreadable("damaged", self.field)  # they overlap
        columns = {*ranges["left"].unique(), *self._used_columns[:COLUMNS_THAT_SHOW_A_ROW]}
        values = self.sheet.cells(sorted(columns), ranges["top"]).filter(HOLDS_SOMETHING)
        alone = values["row"].filter(values["row"].is_unique())
        ranges = ranges.join(values, left_on=["top", "left"], right_on=PLACE)
        return ranges.filter((right - left == 1) | ~top.is_in(alone.implode()))


def _join_heading_rows(head: Rows, merged: list[Range]) -> None:
    """Where groups stand above names, leaves one row of headings, and empties those above it."""
    first = next((i for i, row in enumerate(head) if sum(map(bool, row)) > 1), len(head))
    for index in range(first, len(head) - 2):
        upper, lower = head[index : index + 2]
        groups = [
            (left, right)
            for top, left, bottom, right in merged
            if top <= index == bottom - 1 and right - left > 1
        ]
        grouped = {column for left, right in groups for column in range(left, right)}
        # Below a heading of one row, the columns outside the groups have begun their data.
        others = (column for column in range(len(upper)) if column not in grouped)
        has_begun = any(lower[column] not in ("", upper[column]) for column in others)
        are_words = not any(map(is_number, lower))
        is_new = not any(lower[c] == row[c] for row in head[index + 2 :] for c in grouped if row[c])
        has_names = all(lower[column] for column in grouped) and (is_new or not are_words)
        is_plain_to_see = len(grouped) < sum(map(bool, upper)) and not has_begun
        if not groups or not has_names or not (is_plain_to_see or are_words):
            return
        counts = Counter(name for _, name in set(zip(upper, lower, strict=True)))
        for column, (group, name) in enumerate(zip(upper, lower, strict=True)):
            if column not in grouped:
                lower[column] = (name or group) if has_begun else group
            elif counts[name] > 1 or is_number(name):
                lower[column] = f"{group} {name}"
        head[index] = [""] * len(upper)
