"""A chart as positions and paths for `templates/charts/chart.svg`: the page's and the export's."""

import textwrap
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from app.presentation.charts import Axis, Chart, Line
from app.stats.sweep import Floats

WIDTH = 400
LEFT, RIGHT, TOP = 56, 386, 10
BELOW_PLOT = 58
LEGEND_LEFT = 22
LEGEND_LINE_HEIGHT = 18
LEGEND_CHARACTERS = 44

# Colour-blind-safe hues, darkened to stand out on white. Each series has its own dash as well.
COLOURS = ("#0b6a80", "#c2500a", "#1b7f4f", "#a8448a", "#8a6d00", "#333333")
DASHES = ("", "8 3", "2 3", "9 3 2 3", "14 4", "5 5", "9 3 2 3 2 3")
REFERENCE_COLOUR, REFERENCE_DASH = "#767676", "4 4"


@dataclass(frozen=True)
class Pen:
    css_class: str
    colour: str
    dash: str
    width: float


@dataclass(frozen=True)
class LegendEntry:
    """Without a pen, the entry explains the marker."""

    y: float
    lines: list[str]
    pen: Pen | None


class Drawing:
    width, left, right, top = WIDTH, LEFT, RIGHT, TOP
    legend_left, line_height = LEGEND_LEFT, LEGEND_LINE_HEIGHT

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.bottom = TOP + RIGHT - LEFT
        self.legend: list[LegendEntry] = []
        self.height = self.bottom + BELOW_PLOT
        entries = [(line.label, self.pen(line)) for line in chart.lines]
        for label, pen in [*entries, *((marker.label, None) for marker in chart.markers)]:
            if lines := textwrap.wrap(label, LEGEND_CHARACTERS, max_lines=4, placeholder=" …"):
                self.legend.append(LegendEntry(self.height + 8, lines, pen))
                self.height += LEGEND_LINE_HEIGHT * len(lines) + 2
        self.height += 2

    def x(self, values: ArrayLike) -> Floats:
        return _scale(values, self.chart.x, LEFT, RIGHT)

    def y(self, values: ArrayLike) -> Floats:
        return _scale(values, self.chart.y, self.bottom, TOP)

    def points(self, line: Line) -> str:
        xs, ys = self.x(line.x), self.y(line.y)
        # A point in the middle of a level or upright stretch adds nothing.
        keep = np.ones(len(xs), dtype=np.bool_)
        for a, b in ((xs, ys), (ys, xs)):
            is_straight = (a[:-2] == a[1:-1]) & (a[1:-1] == a[2:])
            keep[1:-1] &= ~(is_straight & ((b[1:-1] - b[:-2]) * (b[2:] - b[1:-1]) > 0))
        pairs = np.column_stack([xs[keep], ys[keep]]).ravel()
        return str(pl.Series(pairs).cast(pl.String).str.join(" ").item())

    def probes(self) -> dict[str, object] | None:
        """For the script that shows them."""
        if (probes := self.chart.probes) is None:
            return None
        return vars(probes) | {"x": self.x(probes.x).tolist(), "y": self.y(probes.y).tolist()}

    def pen(self, line: Line) -> Pen:
        if line.series is None:
            return Pen("reference", REFERENCE_COLOUR, REFERENCE_DASH, 1)
        hue = line.series % len(COLOURS)
        return Pen(f"series-{hue}", COLOURS[hue], DASHES[line.series % len(DASHES)], 2)


def _scale(values: ArrayLike, axis: Axis, start: float, end: float) -> Floats:
    share = (np.asarray(values, dtype=np.float64) - axis.low) / (axis.high - axis.low)
    return np.round(start + share * (end - start), 1)
