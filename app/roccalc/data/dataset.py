"""The columns in use, with everything that has been decided about them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import and_, or_
from typing import Literal, TypeVar, cast

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc.data.names import in_natural_order
from roccalc.data.remarks import Remark
from roccalc.data.roles import FREQUENCIES, LABELS, Role
from roccalc.stats.sweep import Direction, Flags, Floats, Integers

Codes = NDArray[np.int16]
Scalar = TypeVar("Scalar", bound=np.generic)
# In a bare table the columns have no headings, and are named by their letters.
Origin = Literal["lists", "table", "bare_table"]

MISSING = -1
# What a list of scores is called where it has no heading.
UNNAMED_SCORE = "score"


@dataclass(frozen=True, eq=False)
class ClassColumn:
    """Each row's index into `classes`, or MISSING."""

    name: str | None
    codes: Codes
    classes: list[str]
    title: str | None = None

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def is_present(self) -> Flags:
        return np.not_equal(self.codes, MISSING)

    def as_series(self, rows: Integers | slice = slice(None)) -> pl.Series:
        """MISSING wraps round to no class, and so becomes null."""
        codes = pl.Series(self.codes[rows].astype(np.uint16))
        return codes.cat.to(pl.Enum(self.classes), strict=False)


@dataclass(frozen=True, eq=False)
class NumberColumn:
    """Finite values, or NaN where missing. Among class scores, `of_class` says whose they are.

    A value in `words` only holds the rank of an ordered word, or of a limit such as "<0.01".
    """

    name: str | None
    values: Floats
    direction: Direction = "higher"
    of_class: str | None = None
    words: Mapping[float, str] = field(default_factory=dict)
    title: str | None = None

    def __len__(self) -> int:
        return len(self.values)

    @property
    def is_present(self) -> Flags:
        return ~np.isnan(self.values)

    @property
    def is_all_words(self) -> bool:
        return bool(self.words) and bool(np.isin(self.values[self.is_present], [*self.words]).all())

    def as_series(self) -> pl.Series:
        return pl.Series(self.values, nan_to_null=True)


Column = ClassColumn | NumberColumn


@dataclass(frozen=True, eq=False)
class Dataset:
    """Columns by the name of their role. They keep every row; `used` gives those that count."""

    columns: Mapping[str, list[Column]] = field(default_factory=dict)
    positive: str | None = None
    origin: Origin = "lists"
    # Rows that are empty or were set aside. They keep the others in their places, and are no cases.
    is_blank: Flags | None = None
    remarks: tuple[Remark, ...] = ()
    # What the classes were called before a report renamed them. That still gives their order.
    former_classes: Mapping[str, str] = field(default_factory=dict)
    # The names of the roles of which a row needs just one column to count.
    with_own_rows: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.columns)

    def __contains__(self, role: Role) -> bool:
        return role.name in self.columns

    def classes(self, role: Role) -> ClassColumn:
        [column] = self.all_classes(role)
        return column

    def all_classes(self, role: Role) -> list[ClassColumn]:
        return cast(list[ClassColumn], self.columns[role.name])

    def numbers(self, role: Role) -> NumberColumn:
        [column] = self.all_numbers(role)
        return column

    def all_numbers(self, role: Role) -> list[NumberColumn]:
        return cast(list[NumberColumn], self.columns[role.name])

    @property
    def all_columns(self) -> list[Column]:
        return [column for each in self.columns.values() for column in each]

    @property
    def table_columns(self) -> list[str]:
        """Their names. Empty where the data came as lists."""
        return [] if self.origin == "lists" else [c.name for c in self.all_columns if c.name]

    def heading(self, column: Column) -> str | None:
        """The visitor's own name for the column, and not a mere letter. A file's title wins."""
        return column.title or (None if self.origin == "bare_table" else column.name)

    def only(self, role: Role, *columns: Column) -> "Dataset":
        """With just these columns in that role, and the rows that have them all."""
        return replace(self, columns={**self.columns, role.name: [*columns]}, with_own_rows=())

    def with_gaps_at(self, rows: Flags) -> "Dataset":
        """Those rows lose their true class, and so count as having a missing value."""
        labels = self.classes(LABELS)
        gapped = replace(labels, codes=np.where(rows, np.int16(MISSING), labels.codes))
        return replace(self, columns={**self.columns, LABELS.name: [gapped]})

    def used(self, values: NDArray[Scalar]) -> NDArray[Scalar]:
        return values if self._is_used is None else values.compress(self._is_used)

    @cached_property
    def counts(self) -> Integers | None:
        """How many cases each used row stands for, in grouped data."""
        if FREQUENCIES not in self:
            return None
        return self.used(self.numbers(FREQUENCIES).values).astype(np.int64)

    @cached_property
    def used_rows(self) -> int:
        rows = len(self._is_complete)
        return rows if self._is_used is None else int(np.count_nonzero(self._is_used))

    @cached_property
    def left_out(self) -> Mapping[str, int]:
        """How many rows do not count, by the reason."""
        blank = 0 if self.is_blank is None else np.count_nonzero(self.is_blank)
        return {"missing": int(np.count_nonzero(~self._is_complete) - blank)}

    @cached_property
    def is_positive(self) -> Flags:
        """Of the used rows."""
        labels = self.classes(LABELS)
        return self.used(np.equal(labels.codes, labels.classes.index(str(self.positive))))

    def classes_in_use(self, *roles: Role) -> list[str]:
        """Sorted. Two classes both stay, so that a class lost to gaps gives undefined figures."""
        columns = [self.classes(role) for role in roles]
        names = {name for column in columns for name in column.classes}
        if len(names) > 2 and self._is_used is not None:
            names = {name for role in roles for name in self.classes_with_cases(role)}
        return self.in_order(names)

    def in_order(self, classes: Iterable[str]) -> list[str]:
        by_former = {self.former_classes.get(name, name): name for name in classes}
        return [by_former[name] for name in in_natural_order(by_former)]

    def classes_with_cases(self, role: Role) -> list[str]:
        column = self.classes(role)
        sizes = np.bincount(self.used(column.codes))
        return [column.classes[code] for code in np.flatnonzero(sizes)]

    @cached_property
    def _is_complete(self) -> Flags:
        is_complete = reduce(
            and_,
            (
                reduce(or_ if name in self.with_own_rows else and_, (c.is_present for c in columns))
                for name, columns in self.columns.items()
            ),
        )
        return np.asarray(is_complete if self.is_blank is None else is_complete & ~self.is_blank)

    @cached_property
    def _is_used(self) -> Flags | None:
        """Complete, and standing for at least one case. None where all rows are."""
        is_used = self._is_complete
        if FREQUENCIES in self:
            is_used = is_used & (self.numbers(FREQUENCIES).values > 0)
        return None if is_used.all() else is_used
