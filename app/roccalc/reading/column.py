"""One column as it arrived, before its cells mean anything."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from dataclasses import field as dataclass_field
from typing import Self

import polars as pl

from roccalc import limits
from roccalc.errors import NO_DETAILS, Details, Problem, Refusal, check_size
from roccalc.reading.cells import ELLIPSES, Mark


@dataclass(frozen=True)
class Column:
    """`cells` are text, or floats where they arrived as numbers, which are never in doubt.

    Where a workbook or a JSON array mixes both, `cells` has the text and `numbers` the rest.
    Where text with a decimal `mark` was read straight to floats, `read_text` gets it back.
    A statistics package's file may give the column a `title`, and `value_labels` by folded code.
    """

    field: str
    cells: pl.Series
    numbers: pl.Series | None = None
    name: str | None = None
    first_row: int | None = 1
    read_text: Callable[[], pl.Series] | None = None
    mark: Mark | None = None
    value_labels: Mapping[str, str] = dataclass_field(default_factory=dict)
    title: str | None = None

    def __post_init__(self) -> None:
        check_size("rows", len(self.cells), limits.ROWS, self.field)

    def __len__(self) -> int:
        return len(self.cells)

    def as_text(self) -> pl.Series:
        if self.read_text:
            return self.read_text()
        text = self.cells.cast(pl.String)
        return text if self.numbers is None else text.fill_null(self.numbers.cast(pl.String))

    def first_texts(self, count: int) -> list[str | None]:
        numbers = None if self.numbers is None else self.numbers.head(count)
        return Column(self.field, self.cells.head(count), numbers).as_text().to_list()

    def distinct(self, most: int) -> list[str]:
        cells = self.cells if self.numbers is None else self.as_text()
        return cells.unique().drop_nulls().head(most).cast(pl.String).to_list()

    def as_written(self) -> Self:
        if self.read_text is None:
            return self
        return replace(self, cells=self.read_text(), read_text=None, mark=None)

    def locate(self, problem: Problem, index: int) -> Problem:
        """The problem, placed at one of this column's cells."""
        row = None if self.first_row is None else self.first_row + index
        return replace(problem, field=self.field, column=self.name, row=row)

    def refuse(
        self, code: str, index: int, details: Details = NO_DETAILS, variant: str | None = None
    ) -> Refusal:
        value = self.as_text()[index] or ""
        if value.strip() in ELLIPSES:
            return Refusal(Problem("cut_short", field=self.field))
        problem = Problem(code, {"value": value, **details}, variant=variant)
        return Refusal(self.locate(problem, index))


def column_from_array(values: list[object] | pl.Series, field: str) -> Column:
    """A JSON array, whose entries may be numbers, text, booleans or null."""
    if isinstance(values, pl.Series):
        return Column(field, values)
    check_size("rows", len(values), limits.ROWS, field)
    kinds = set(map(type, values)) - {type(None)}
    if not kinds <= {int, float, str, bool}:
        raise Refusal(Problem("wrong_type", field=field))
    if kinds <= {int, float}:
        try:
            return Column(field, pl.Series(values, dtype=pl.Float64))
        except (TypeError, OverflowError):  # an integer beyond the range of floats
            raise Refusal(Problem("wrong_type", field=field)) from None
    if len(kinds) == 1:
        return Column(field, pl.Series(values).cast(pl.String))
    text = [str(value) if isinstance(value, str | bool) else None for value in values]
    numbers = [None if isinstance(value, str | bool) else value for value in values]
    return Column(field, pl.Series(text, dtype=pl.String), column_from_array(numbers, field).cells)
