"""A chart as positions and paths for `templates/charts/chart.svg`: the page's and the export's."""

import math
import re
import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from roccalc.report.chart import Axis, Bars, Chart, Dots, Line, Marker, Note, Ribbon
from roccalc.report.figures import PAGE, FigureStyle
from roccalc.stats.sweep import Floats

WIDTH, TOP = 400, 10
# Two of these fit side by side in an embed, at the same size of type.
NARROW_WIDTH = 250
# Across a journal's page. Its type is then 10 points, and in one column 8.
PAGE_WIDTH = 660
# Of a digit at the largest size that a style sheet gives the labels.
CHARACTER_WIDTH = 8.5
# Of the mean letter in a legend, and in the larger type of a title.
LETTER_WIDTH, TITLE_LETTER_WIDTH = 7.8, 7.4
NARROW_LETTERS, NARROW_LETTER_WIDTH = " .,:;()-iıljtfr", 4.1
TITLE_SIZE, SMALLEST_SHARE, FEWEST_LETTERS = 14, 0.65, 20
# A line with more points is thinned to the extremes of each of this many upright strips.
MOST_POINTS, STRIPS = 3_000, 700

# Colour-blind-safe hues, darkened to stand out on white. Each series has its own dash as well.
COLOURS = ("#0b6a80", "#c2500a", "#1b7f4f", "#a8448a", "#8a6d00", "#333333")
GREYS = ("#000000", "#707070")
DASHES = ("", "8 3", "2 3", "9 3 2 3", "14 4", "5 5", "9 3 2 3 2 3")


@dataclass(frozen=True)
class Pen:
    css_class: str
    colour: str
    dash: str
    width: float
    # Without colour, dots are told apart by being full or hollow.
    is_hollow: bool = False


REFERENCE = Pen("reference", "#767676", "4 4", 1)


@dataclass(frozen=True)
class LegendEntry:
    """Without a pen, the entry explains the marker."""

    y: float
    lines: list[str]
    pen: Pen | None
    is_dot: bool
    is_ribbon: bool


class Drawing:
    """A narrow one has no legend."""

    legend_left, line_height = 22, 18

    def __init__(
        self,
        chart: Chart,
        *,
        is_narrow: bool = False,
        is_wide: bool = False,
        is_black_and_white: bool = False,
        heading: str = "",
    ) -> None:
        self.chart, self.is_narrow, self.is_black_and_white = chart, is_narrow, is_black_and_white
        self.width = NARROW_WIDTH if is_narrow else PAGE_WIDTH if is_wide else WIDTH
        self.heading = _wrapped(heading, self.width - 20, TITLE_LETTER_WIDTH)
        self.top = TOP + (self.line_height * len(self.heading) + 6 if heading else 0)
        longest = max((len(label) for _, label in chart.y.ticks), default=0)
        last = len(chart.x.ticks[-1][1]) if chart.x.ticks and not chart.x.names_categories else 0
        self.left = round(32 + longest * CHARACTER_WIDTH) if chart.y.title else 22
        self.right = self.width - max(14, round(last * CHARACTER_WIDTH / 2) + 2)
        aspect = max(chart.aspect, 0.8) if is_narrow else chart.aspect
        # Rows need no more height for being longer.
        is_of_rows = is_wide and (aspect > 1 or not chart.y.ticks)
        across = self.right - self.left - (PAGE_WIDTH - WIDTH if is_of_rows else 0)
        self.bottom = self.top + round(across * aspect)

    @property
    def x_title(self) -> tuple[str, float]:
        """With its size of type."""
        middle = (self.left + self.right) / 2
        return _fitted(self.chart.x.title, 2 * min(middle, self.width - middle))

    @property
    def y_title(self) -> tuple[str, float]:
        return _fitted(self.chart.y.title, self.bottom + self.top)

    @cached_property
    def x_labels(self) -> list[tuple[float, float, str]]:
        """Each with its place. Where they would touch, some drop out or onto a second line."""
        axis = self.chart.x
        widest = max((len(label) for _, label in axis.ticks), default=0) + 1
        every = math.ceil(
            len(axis.ticks) * widest * CHARACTER_WIDTH / (self.right - self.left + 30)
        )
        if axis.names_categories:
            return [
                (self.x(value), self.bottom + 18 + (15 if every > 1 and index % 2 else 0), label)
                for index, (value, label) in enumerate(axis.ticks)
            ]
        return [(self.x(v), self.bottom + 18, label) for v, label in axis.ticks[:: every or 1]]

    @cached_property
    def legend(self) -> list[LegendEntry]:
        y, entries = self.bottom + 66, []
        for shape in () if self.is_narrow else self.chart.shapes:
            if lines := _wrapped(shape.label, self.width - self.legend_left - 34, LETTER_WIDTH):
                pen = None if isinstance(shape, Marker) else self.pen(shape)
                entries.append(
                    LegendEntry(y, lines, pen, isinstance(shape, Dots), isinstance(shape, Ribbon))
                )
                y += self.line_height * len(lines) + 2
        return entries

    @property
    def height(self) -> float:
        if not self.legend:
            return self.bottom + 50
        return self.legend[-1].y + self.line_height * len(self.legend[-1].lines) - 8

    def x(self, value: float) -> float:
        return min(
            max(round(_scale(value, self.chart.x, self.left, self.right), 1), self.left), self.right
        )

    def y(self, value: float) -> float:
        return round(_scale(value, self.chart.y, self.bottom, self.top), 1)

    def points(self, line: Line) -> str:
        x, y = np.asarray(line.x, dtype=np.float64), np.asarray(line.y, dtype=np.float64)
        xs, ys = self._place(*(_thinned(x, y) if len(x) > MOST_POINTS else (x, y)))
        # A point in the middle of a level or upright stretch adds nothing.
        keep = np.ones(len(xs), dtype=np.bool_)
        for a, b in ((xs, ys), (ys, xs)):
            is_straight = (a[:-2] == a[1:-1]) & (a[1:-1] == a[2:])
            keep[1:-1] &= ~(is_straight & ((b[1:-1] - b[:-2]) * (b[2:] - b[1:-1]) > 0))
        return " ".join(
            map("%g %g".__mod__, zip(xs[keep].tolist(), ys[keep].tolist(), strict=True))
        )

    def spots(self, dots: Dots) -> str:
        """Strokes with round ends take less room than circles. LibreOffice needs some length."""
        xs, ys = self._place(dots.x, dots.y)
        return "".join(map("M%g %gh.01".__mod__, zip(xs.tolist(), ys.tolist(), strict=True)))

    def outline(self, bars: Bars) -> str:
        tops = np.append(np.add(bars.heights, bars.base), bars.base)
        xs, ys = self._place(bars.edges, tops)
        steps = "".join(map("H%gV%g".__mod__, zip(xs.tolist(), ys.tolist(), strict=True)))
        return f"M{xs[0]:g} {ys[-1]:g}{steps}z"

    def border(self, ribbon: Ribbon) -> str:
        upper, lower = Line(ribbon.x, ribbon.high), Line(np.flip(ribbon.x), np.flip(ribbon.low))
        return f"M{self.points(upper)} {self.points(lower)}z"

    def places(self, x: ArrayLike, y: ArrayLike | None) -> dict[str, list[float]]:
        """A readout's points, for the script that shows them."""
        xs, ys = self._place(x, 0 if y is None else y)
        return {"x": xs.tolist()} if y is None else {"x": xs.tolist(), "y": ys.tolist()}

    def fitted_note(self, note: Note, x: float) -> tuple[str, int]:
        """With its width. A long one loses letters from its name, and keeps its figures."""
        text, kept = note.text, len(note.text)
        room = (self.width - x) / 1.1  # a phone's type is larger
        while _width_of(text) > room and kept > FEWEST_LETTERS:
            kept -= 1
            text = f"{note.text[: kept // 3]}…{note.text[kept // 3 - kept :]}"
        return text, _width_of(text)

    def pen(self, shape: Line | Ribbon | Dots | Bars) -> Pen:
        if shape.series is None:
            return REFERENCE
        hue, dash = shape.series % len(COLOURS), DASHES[shape.series % len(DASHES)]
        if self.is_black_and_white:
            grey = GREYS[shape.series // 2 % len(GREYS)]
            return Pen(f"series-{hue}", grey, dash, 2, is_hollow=bool(shape.series % 2))
        return Pen(f"series-{hue}", COLOURS[hue], dash, 2)

    def _place(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        xs = _scale(np.asarray(x, dtype=np.float64), self.chart.x, self.left, self.right)
        ys = _scale(np.asarray(y, dtype=np.float64), self.chart.y, self.bottom, self.top)
        return xs.clip(self.left, self.right).round(1), ys.clip(self.top, self.bottom).round(1)


def figure_of(name: str, chart: Chart, style: FigureStyle) -> Drawing:
    """For a file, as the visitor wants it."""
    return Drawing(
        style.labelled(name, chart),
        is_wide=style.millimetres == PAGE,
        is_black_and_white=style.is_black_and_white,
        heading=style.headings.get(name, ""),
    )


def _wrapped(text: str, room: float, letter_width: float) -> list[str]:
    """An interval in brackets stays on one line, and with its value."""
    bound = re.sub(r"(?:AUC )?[−\d.,]+ \([^()]{1,28}\)$", lambda m: m[0].replace(" ", "\0"), text)
    lines = textwrap.wrap(bound, int(room / letter_width), max_lines=4, placeholder=" …")
    return [line.replace("\0", " ") for line in lines]


def _width_of(text: str) -> int:
    narrow = sum(letter in NARROW_LETTERS for letter in text)
    return round(narrow * NARROW_LETTER_WIDTH + (len(text) - narrow) * LETTER_WIDTH)


def _fitted(title: str, room: float) -> tuple[str, float]:
    """A long title is set smaller, and cut only where it could no longer be read."""
    most = int(room / TITLE_LETTER_WIDTH / SMALLEST_SHARE)
    title = title if len(title) <= most else title[: most - 1] + "…"
    share = min(room / TITLE_LETTER_WIDTH / (len(title) or 1), 1)
    return title, round(TITLE_SIZE * share, 1)


Position = TypeVar("Position", float, Floats)


def _scale(values: Position, axis: Axis, start: float, end: float) -> Position:
    """In halves, so that the widest range of floats does not overflow."""
    return start + (values / 2 - axis.low / 2) / (axis.high / 2 - axis.low / 2) * (end - start)


def _thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """For sorted `x`: each strip's first, lowest, highest and last point."""
    if x[0] > x[-1]:
        x, y = x[::-1], y[::-1]
    edges = 2 * np.linspace(x[0] / 2, x[-1] / 2, STRIPS, endpoint=False)
    starts = np.unique(np.searchsorted(x, edges))
    ends = np.append(starts[1:], len(x)) - 1
    middles = x[starts] / 2 + x[ends] / 2
    lowest, highest = np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)
    xs = np.column_stack([x[starts], middles, middles, x[ends]])
    return xs.ravel(), np.column_stack([y[starts], lowest, highest, y[ends]]).ravel()
