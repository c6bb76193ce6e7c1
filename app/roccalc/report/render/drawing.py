"""A chart as positions and paths for `templates/charts/chart.svg`: the page's and the export's."""

import math
import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from roccalc.report.chart import Axis, Bars, Chart, Dots, Line, Marker, Ribbon
from roccalc.stats.sweep import Floats

WIDTH, TOP = 400, 10
# Two of these fit side by side in an embed, at the same size of type.
NARROW_WIDTH = 250
# Of a digit at the largest size that a style sheet gives the labels.
CHARACTER_WIDTH = 8.5
LEGEND_CHARACTERS = 44
# A line with more points is thinned to the extremes of each of this many upright strips.
MOST_POINTS, STRIPS = 3_000, 700

# Colour-blind-safe hues, darkened to stand out on white. Each series has its own dash as well.
COLOURS = ("#0b6a80", "#c2500a", "#1b7f4f", "#a8448a", "#8a6d00", "#333333")
DASHES = ("", "8 3", "2 3", "9 3 2 3", "14 4", "5 5", "9 3 2 3 2 3")


@dataclass(frozen=True)
class Pen:
    css_class: str
    colour: str
    dash: str
    width: float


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

    top, legend_left, line_height = TOP, 22, 18

    def __init__(self, chart: Chart, *, is_narrow: bool = False) -> None:
        self.chart, self.is_narrow = chart, is_narrow
        self.width = NARROW_WIDTH if is_narrow else WIDTH
        longest = max((len(label) for _, label in chart.y.ticks), default=0)
        last = len(chart.x.ticks[-1][1]) if chart.x.ticks and not chart.x.names_categories else 0
        self.left = round(32 + longest * CHARACTER_WIDTH) if chart.y.title else 22
        self.right = self.width - max(14, round(last * CHARACTER_WIDTH / 2) + 2)
        aspect = max(chart.aspect, 0.8) if is_narrow else chart.aspect
        self.bottom = TOP + round((self.right - self.left) * aspect)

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
        chart, y, entries = self.chart, self.bottom + 66, []
        shapes: list[Line | Ribbon | Dots | Marker] = [
            *chart.lines,
            *chart.ribbons,
            *chart.dots,
            *chart.markers,
        ]
        for shape in () if self.is_narrow else shapes:
            if lines := textwrap.wrap(
                shape.label, LEGEND_CHARACTERS, max_lines=4, placeholder=" …"
            ):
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
        return round(_scale(value, self.chart.y, self.bottom, TOP), 1)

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
        """Strokes of no length with round ends, which take far less room than circles."""
        xs, ys = self._place(dots.x, dots.y)
        return "".join(map("M%g %gh0".__mod__, zip(xs.tolist(), ys.tolist(), strict=True)))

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

    def pen(self, shape: Line | Ribbon | Dots | Bars) -> Pen:
        if shape.series is None:
            return REFERENCE
        hue = shape.series % len(COLOURS)
        return Pen(f"series-{hue}", COLOURS[hue], DASHES[shape.series % len(DASHES)], 2)

    def _place(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        xs = _scale(np.asarray(x, dtype=np.float64), self.chart.x, self.left, self.right)
        ys = _scale(np.asarray(y, dtype=np.float64), self.chart.y, self.bottom, TOP)
        return xs.clip(self.left, self.right).round(1), ys.clip(TOP, self.bottom).round(1)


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
