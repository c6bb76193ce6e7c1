"""A table as data. Each column can be `shown`, rounded for a reader, or `exact`, for a file."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc.report.formats import Style
from roccalc.report.phrases import Phrases
from roccalc.stats.estimate import Estimate
from roccalc.stats.roc import evenly_spaced
from roccalc.stats.sweep import Integers


class Cell(NamedTuple):
    """`aside` is a smaller second line. `shade` runs from 0, for nothing, to 4."""

    text: str
    aside: str = ""
    is_best: bool = False
    shade: int | None = None


Shown = tuple[str, list[Cell]]


@dataclass(frozen=True)
class Texts:
    heading: str
    texts: Sequence[str] | pl.Series

    def shown(self, phrase: Phrases) -> list[Shown]:
        return [(self.heading, [Cell(text or "") for text in self.texts])]

    def exact(self, phrase: Phrases) -> list[pl.Series]:
        return [pl.Series(self.heading, self.texts).cast(pl.String)]


@dataclass(frozen=True)
class Figures:
    """None or NaN is undefined. A `style` that is a function writes those too."""

    heading: str
    values: Sequence[float | None] | NDArray[Any]
    style: Style | Callable[[Any], str] = "fixed"
    best_rows: Collection[int] = ()
    shades: Sequence[int] = ()
    # In place of the values, where each row has its own way of being written.
    texts: Sequence[str] = ()

    def shown(self, phrase: Phrases) -> list[Shown]:
        values = self.values.tolist() if isinstance(self.values, np.ndarray) else self.values
        shades: Sequence[int | None] = self.shades or [None] * len(values)
        texts = self.texts or [self._text(value, phrase) for value in values]
        cells = [Cell(text, "", i in self.best_rows, shades[i]) for i, text in enumerate(texts)]
        return [(self.heading, cells)]

    def exact(self, phrase: Phrases) -> list[pl.Series]:
        return [pl.Series(self.heading, self.values, strict=False, nan_to_null=True)]

    def _text(self, value: float | None, phrase: Phrases) -> str:
        if callable(self.style):
            return self.style(value)
        if value is None or math.isnan(value):
            return phrase.gettext("undefined")
        return phrase.formats.show(value, self.style)


@dataclass(frozen=True)
class Estimates:
    """One measure in many rows, each value with its interval. A file has three columns for it."""

    heading: str
    estimates: Sequence[Estimate]
    confidence: float
    style: Style = "fixed"
    best_rows: Collection[int] = ()

    def shown(self, phrase: Phrases) -> list[Shown]:
        cells = []
        for row, estimate in enumerate(self.estimates):
            value, interval = phrase.parts(estimate, self.style)
            aside = "" if estimate.low is None else f"({interval})"
            cells.append(Cell(value, aside, row in self.best_rows))
        return [(self.heading, cells)]

    def exact(self, phrase: Phrases) -> list[pl.Series]:
        interval = f"{self.heading}, {phrase.ci(self.confidence)}"
        return [
            _floats(self.heading, [each.value for each in self.estimates]),
            *_bounds(interval, self.estimates, phrase),
        ]


@dataclass(frozen=True)
class Measure:
    """A row of `Measures`. `method` is for a figure whose estimate names none."""

    name: str
    figure: Estimate | float | None
    style: Style = "fixed"
    method: str = ""
    # In place of the figure itself, for a threshold's short form.
    shown_as: Estimate | None = None
    # In place of its value alone, for a cut-off that may be a word.
    text: str = ""

    @property
    def estimate(self) -> Estimate:
        return self.figure if isinstance(self.figure, Estimate) else Estimate(self.figure)


@dataclass(frozen=True)
class Measures:
    """Another measure in each row."""

    rows: Sequence[Measure]
    confidence: float
    # A file's columns keep their places, and some had the note before they had intervals.
    is_note_first: bool = False

    def shown(self, phrase: Phrases) -> list[Shown]:
        _ = phrase.gettext
        parts = [phrase.parts(row.shown_as or row.estimate, row.style) for row in self.rows]
        values = [
            row.text or phrase.with_unit(v, row.style)
            for (v, _i), row in zip(parts, self.rows, strict=True)
        ]
        columns = {
            _("Value"): values,
            phrase.ci(self.confidence): [i for _v, i in parts],
            _("Method"): self._methods(phrase),
        }
        return [
            (_("Measure"), [Cell(row.name) for row in self.rows]),
            *(
                (heading, list(map(Cell, texts)))
                for heading, texts in columns.items()
                if any(texts)
            ),
        ]

    def exact(self, phrase: Phrases) -> list[pl.Series]:
        _, estimates = phrase.gettext, [row.estimate for row in self.rows]
        columns = [
            pl.Series(_("Measure"), [row.name for row in self.rows]),
            _floats(_("Value"), [each.value for each in estimates]),
        ]
        note = _texts(_("Note"), list(map(phrase.reason, estimates)))
        interval = [
            *_bounds(phrase.ci(self.confidence), estimates, phrase),
            _texts(_("Method"), self._methods(phrase)),
        ]
        return [*columns, note, *interval] if self.is_note_first else [*columns, *interval, note]

    def _methods(self, phrase: Phrases) -> list[str]:
        return [row.method or phrase.method(row.estimate) for row in self.rows]


Column = Texts | Figures | Estimates | Measures


@dataclass(frozen=True)
class Part:
    """Columns as a reader sees them. Each row's first cell is its heading."""

    headings: list[str]
    rows: list[tuple[Cell, ...]]


@dataclass(frozen=True)
class Table:
    """A wide table is shown in `parts`: lists of column numbers, each after the first column."""

    columns: Sequence[Column]
    notes: Sequence[str] = ()
    chosen_row: int | None = None
    parts: Sequence[Sequence[int]] = ()
    # How many rows the whole table has, where this is an excerpt.
    excerpt_of: int | None = None

    def whole(self) -> "Table":
        return self

    def excerpt(self, phrase: Phrases) -> "Table":
        return self

    def shown(self, phrase: Phrases) -> list[Part]:
        each = [column.shown(phrase) for column in self.columns]
        parts = []
        for numbers in self.parts or [range(1, len(each))]:
            headings, cells = zip(*(c for n in (0, *numbers) for c in each[n]), strict=True)
            parts.append(Part(list(headings), list(zip(*cells, strict=True))))
        return parts

    def words(self, phrase: Phrases) -> Iterator[str]:
        """The headings and cells of text on show, without the work of writing any number."""
        shown = {0}.union(*self.parts) if self.parts else range(len(self.columns))
        for column in (self.columns[number] for number in sorted(shown)):
            if isinstance(column, Measures):
                yield from (row.name for row in column.rows)
                if any(row.estimate.low is not None for row in column.rows):
                    yield phrase.ci(column.confidence)
                continue
            yield column.heading
            if isinstance(column, Texts):
                yield from filter(None, column.texts)

    def exact(self, phrase: Phrases) -> pl.DataFrame:
        """A class or model may bear the name of another column."""
        columns: dict[str, pl.Series] = {}
        for series in (series for column in self.columns for series in column.exact(phrase)):
            name = series.name
            while name in columns:
                name += " "
            columns[name] = series
        return pl.DataFrame(columns)


@dataclass(frozen=True)
class LongTable:
    """Up to millions of rows, of which only those asked for are made. A file has them all."""

    size: int
    take: Callable[[Integers | slice], Table]
    most_shown: int = 11
    # An excerpt has the first rows of a ranking, and else some from the first to the last.
    is_ranked: bool = False
    chosen_row: int | None = None

    def whole(self) -> Table:
        return self.take(slice(None))

    def excerpt(self, phrase: Phrases) -> Table:
        _ = phrase.gettext
        rows = evenly_spaced(
            min(self.size, self.most_shown) if self.is_ranked else self.size, self.most_shown
        )
        chosen = None
        if self.chosen_row is not None:
            rows = np.union1d(rows, [self.chosen_row])
            chosen = int(np.searchsorted(rows, self.chosen_row))
        table = replace(self.take(rows), chosen_row=chosen)
        if len(rows) == self.size:
            return table
        counts = {"shown": len(rows), "total": phrase.formats.count(self.size)}
        note = (
            _("Showing the first %(shown)s of %(total)s rows.", **counts)
            if self.is_ranked
            else _("Showing %(shown)s of %(total)s rows, evenly spaced.", **counts)
        )
        return replace(table, notes=[*table.notes, note], excerpt_of=self.size)


def shades(counts: Sequence[int], totals: Sequence[int]) -> list[int]:
    """From 0 for an empty cell to 4 for one that holds most of its row."""
    return [-(-4 * n // total) if n else 0 for n, total in zip(counts, totals, strict=True)]


def _floats(heading: str, values: list[float | None]) -> pl.Series:
    return pl.Series(heading, values, dtype=pl.Float64)


def _texts(heading: str, texts: list[str]) -> pl.Series:
    return pl.Series(heading, [text or None for text in texts], pl.String)


def _bounds(interval: str, estimates: Sequence[Estimate], phrase: Phrases) -> list[pl.Series]:
    _ = phrase.gettext
    return [
        _floats(_("%(interval)s, lower bound", interval=interval), [e.low for e in estimates]),
        _floats(_("%(interval)s, upper bound", interval=interval), [e.high for e in estimates]),
    ]
