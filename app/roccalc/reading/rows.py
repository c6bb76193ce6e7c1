"""Columns that have been read, and which of their rows count."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from roccalc import limits
from roccalc.errors import Picked, Picker, Problem, Refusal, names_in, past_limit
from roccalc.reading.cells import Mark
from roccalc.reading.column import Column
from roccalc.reading.labels import Classes
from roccalc.reading.numbers import Floats, Numbers, as_counts, read_numbers
from roccalc.reading.tables import Table

Flags = NDArray[np.bool_]
Scalar = TypeVar("Scalar", bound=np.generic)


@dataclass(frozen=True)
class Source:
    """The columns in use, from lists or from a table, in the order of their roles."""

    columns: list[Column]
    count_column: Column | None = None
    table: Table | None = None
    picker: Picker | None = None

    def numbers(self, column: Column, decimal: Mark | None) -> Numbers:
        if self.table is None:
            return read_numbers(column, decimal)
        return read_numbers(column, decimal, self.table.decimal_mark)

    def counts(self, decimal: Mark | None) -> Floats | None:
        if self.count_column is None:
            return None
        counts = as_counts(self.numbers(self.count_column, decimal))
        if np.nansum(counts.clip(max=1e18)) > limits.GROUPED_CASES:
            raise past_limit("cases", limits.GROUPED_CASES, self.count_column.field)
        return counts

    def heading(self, column: Column) -> str | None:
        """The visitor's own name for the column, and not a mere letter."""
        return None if self.table and not self.table.has_headings else column.name


@contextmanager
def table_source(table: Table, picked: Picked) -> Iterator[Source]:
    """Whatever is refused within still shows the picker, as other columns may be the way out."""
    picker = table.picker(picked)
    try:
        columns = table.load(names_in(picked))
        count_column = columns.pop() if picked.get("count_column") else None
        yield Source(columns, count_column, table, picker)
    except Refusal as refusal:
        raise Refusal(*refusal.problems, picker=picker) from None


@dataclass(frozen=True)
class Rows:
    """`parts` and `all_counts` have every row, gaps included; `used` gives the rows that count."""

    source: Source
    parts: Sequence[Classes | Numbers]
    all_counts: Floats | None = None

    def __post_init__(self) -> None:
        first = self.parts[0].column
        for other in (part.column for part in self.parts if len(part.column) != len(first)):
            lengths = {"first": len(first), "second": len(other)}
            raise Refusal(Problem("length_mismatch", lengths, field=other.field))
        if not self._is_used.any():
            raise Refusal(Problem("empty", variant="all_missing", field=first.field))

    @cached_property
    def is_row(self) -> Flags:
        """A table's wholly empty rows are no rows at all, and so do not count as left out."""
        is_row = np.ones_like(self._is_complete)
        if self.source.table is None or self._is_complete.all():
            return is_row
        has_values = np.logical_or.reduce([part.is_present for part in self.parts])
        return is_row if has_values.all() else has_values | ~self.source.table.find_empty_rows()

    @property
    def column_names(self) -> list[str]:
        """Empty where the data came as lists."""
        columns = [*(part.column for part in self.parts), self.source.count_column]
        return [column.name for column in columns if self.source.table and column and column.name]

    @property
    def dropped(self) -> int:
        return 0 if self._is_complete.all() else int((self.is_row & ~self._is_complete).sum())

    @cached_property
    def counts(self) -> NDArray[np.int64] | None:
        return None if self.all_counts is None else self.used(self.all_counts).astype(np.int64)

    def used(self, values: NDArray[Scalar]) -> NDArray[Scalar]:
        return values if self._is_used.all() else values.compress(self._is_used)

    def ask_if_order_is_in_doubt(self) -> None:
        for part in self.parts:
            if isinstance(part, Numbers) and part.other_values is not None:
                order = np.argsort(self.used(part.values))
                first, second = (self.used(v)[order] for v in (part.values, part.other_values))
                if (np.sign(np.diff(first)) != np.sign(np.diff(second))).any():
                    raise Refusal(part.question())

    @cached_property
    def _is_complete(self) -> Flags:
        is_present = [part.is_present for part in self.parts]
        if self.all_counts is not None:
            is_present.append(~np.isnan(self.all_counts))
        return np.asarray(np.logical_and.reduce(is_present))

    @cached_property
    def _is_used(self) -> Flags:
        """Complete, and standing for at least one case."""
        return (
            self._is_complete
            if self.all_counts is None
            else self._is_complete & (self.all_counts > 0)
        )
