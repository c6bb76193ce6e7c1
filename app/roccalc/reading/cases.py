"""Two classes and one or more columns of scores, as arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roccalc.reading.cells import Mark
from roccalc.reading.labels import Classes, positive_code, read_classes, require_both_classes
from roccalc.reading.numbers import Floats, Numbers
from roccalc.reading.rows import Flags, Rows, Source


@dataclass(frozen=True)
class ScoredCases:
    rows: Rows
    classes: Classes
    positive_code: int
    score_columns: list[Numbers]
    groups: Classes | None = None

    @cached_property
    def is_positive(self) -> Flags:
        return self.rows.used(np.equal(self.classes.codes, self.positive_code))

    @property
    def positive(self) -> str:
        return self.classes.names[self.positive_code]

    @property
    def numbers(self) -> Numbers:
        """The first column of scores, which for most calculators is the only one."""
        return self.score_columns[0]

    @cached_property
    def scores(self) -> Floats:
        return self.rows.used(self.numbers.values)

    @property
    def score_name(self) -> str | None:
        return self.rows.source.heading(self.numbers.column)


def read_cases(
    source: Source, positive: str | None, decimal: Mark | None, *, has_groups: bool = False
) -> ScoredCases:
    """The source's columns are the labels, the scores and, last, any groups."""
    label_column, *columns = source.columns
    [classes] = read_classes(label_column)
    groups = read_classes(columns.pop()) if has_groups else []
    scores = [source.numbers(column, decimal) for column in columns]
    rows = Rows(source, [classes, *scores, *groups], source.counts(decimal))
    cases = ScoredCases(rows, classes, positive_code(classes, positive), scores, *groups)

    has_class = {
        cases.positive_code: cases.is_positive.any(),
        1 - cases.positive_code: not cases.is_positive.all(),
    }
    require_both_classes(classes, [code for code in has_class if has_class[code]])
    rows.ask_if_order_is_in_doubt()
    return cases
