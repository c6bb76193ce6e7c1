"""Labels and scores from two lists or from a table, as arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from app import limits
from app.problems import Picker, Problem, Refusal, past_limit
from app.reading.cells import Mark
from app.reading.labels import MISSING, Classes, positive_code, read_classes, require_both_classes
from app.reading.lists import Values, is_empty, read_labels_and_scores, require_same_length
from app.reading.numbers import Floats, Numbers, as_counts, read_numbers
from app.reading.picking import pick_columns
from app.reading.tables import Table, TableSource, is_table, read_table

Flags = NDArray[np.bool_]
Scalar = TypeVar("Scalar", bound=np.generic)


@dataclass(frozen=True)
class ScoredCases:
    """Every row as it was read, gaps included. The properties give the rows that count."""

    classes: Classes
    positive_code: int
    numbers: Numbers
    all_counts: Floats | None = None
    table: Table | None = None
    picker: Picker | None = None

    @cached_property
    def is_complete(self) -> Flags:
        is_complete: Flags = (self.classes.codes != MISSING) & ~np.isnan(self.numbers.values)
        if self.all_counts is not None:
            is_complete &= ~np.isnan(self.all_counts)
        return is_complete

    @cached_property
    def is_positive(self) -> Flags:
        return self.used(np.equal(self.classes.codes, self.positive_code))

    @cached_property
    def scores(self) -> Floats:
        return self.used(self.numbers.values)

    @cached_property
    def counts(self) -> NDArray[np.int64] | None:
        return None if self.all_counts is None else self.used(self.all_counts).astype(np.int64)

    @cached_property
    def is_row(self) -> Flags:
        """A table's wholly empty rows are no rows at all, and so do not count as left out."""
        is_row: Flags = (self.classes.codes != MISSING) | ~np.isnan(self.numbers.values)
        if is_row.all() or not self.table:
            return np.ones_like(is_row)
        return ~self.table.find_empty_rows()

    @property
    def dropped(self) -> int:
        return 0 if self.is_complete.all() else int((self.is_row & ~self.is_complete).sum())

    @property
    def score_name(self) -> str | None:
        """The heading above the scores, if they have one."""
        return None if self.table and not self.table.has_headings else self.numbers.column.name

    def used(self, values: NDArray[Scalar]) -> NDArray[Scalar]:
        """The entries of the rows that are complete and stand for at least one case."""
        is_used = self.is_complete
        if self.all_counts is not None:
            is_used = is_used & (self.all_counts > 0)
        return values if is_used.all() else values.compress(is_used)


def read_cases(
    *,
    labels: Values,
    scores: Values,
    table: TableSource,
    sheet: str | None,
    columns: Mapping[str, str | None],
    positive: str | None,
    decimal: Mark | None,
) -> ScoredCases:
    """A table wins over the two lists, which may still hold the example."""
    wanted = [name for name in columns.values() if name]
    if not isinstance(table, str) or not is_empty(table):
        source = read_table(table, "table", sheet, wanted)
    elif isinstance(labels, str | bytes) and is_table(labels, "labels"):
        source = read_table(labels, "labels", sheet, wanted)
    else:
        return _from_lists(labels, scores, positive, decimal)

    picker = source.picker(pick_columns(source, columns))
    try:
        return _from_table(source, picker, positive, decimal)
    except Refusal as refusal:
        raise Refusal(*refusal.problems, picker=picker) from None


def _from_lists(
    labels: Values, scores: Values, positive: str | None, decimal: Mark | None
) -> ScoredCases:
    given = {"labels": labels, "scores": scores}
    if empty := [Problem("empty", field=field) for field in given if is_empty(given[field])]:
        raise Refusal(*empty)
    label_column, score_column = read_labels_and_scores(labels, scores)
    classes, numbers = read_classes(label_column), read_numbers(score_column, decimal)
    require_same_length(label_column, score_column)
    return _checked(ScoredCases(classes, positive_code(classes, positive), numbers))


def _from_table(
    table: Table, picker: Picker, positive: str | None, decimal: Mark | None
) -> ScoredCases:
    names = [name for name in picker.picked.values() if name]
    label_column, score_column, *count_columns = table.load(names)
    classes = read_classes(label_column)
    numbers, *frequencies = (
        read_numbers(column, decimal, table.decimal_mark)
        for column in (score_column, *count_columns)
    )
    counts = as_counts(frequencies[0]) if frequencies else None
    if counts is not None and np.nansum(counts.clip(max=1e18)) > limits.GROUPED_CASES:
        raise past_limit("cases", limits.GROUPED_CASES, table.field)
    code = positive_code(classes, positive)
    return _checked(ScoredCases(classes, code, numbers, counts, table, picker))


def _checked(cases: ScoredCases) -> ScoredCases:
    """Both classes outlast the gaps, and no doubt about the decimal mark changes the order."""
    positives = np.count_nonzero(cases.is_positive)
    sizes = {cases.positive_code: positives, 1 - cases.positive_code: len(cases.scores) - positives}
    require_both_classes(cases.classes, [code for code, size in sizes.items() if size])
    if cases.numbers.other_values is not None:
        order = np.argsort(cases.scores)
        other = cases.used(cases.numbers.other_values)
        if (np.sign(np.diff(cases.scores[order])) != np.sign(np.diff(other[order]))).any():
            raise Refusal(cases.numbers.question())
    return cases
