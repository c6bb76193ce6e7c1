"""What a chart shows, in the units of its data. `render.drawing` turns that into shapes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from roccalc.report.formats import Formats


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    is_logarithmic: bool = False
    # Such labels are staggered where they would touch; numbers are thinned out.
    names_categories: bool = False


@dataclass(frozen=True)
class Line:
    """`series` picks a colour and a dash; None is a grey line of reference."""

    x: ArrayLike
    y: ArrayLike
    label: str = ""
    series: int | None = 0
    is_shaded: bool = False


@dataclass(frozen=True)
class Ribbon:
    """A band from `low` to `high` along `x`."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    label: str = ""
    series: int = 0


@dataclass(frozen=True)
class Dots:
    x: ArrayLike
    y: ArrayLike
    label: str = ""
    series: int | None = 0
    radius: float = 3.5


@dataclass(frozen=True)
class Bars:
    """A histogram that stands on `base`."""

    edges: ArrayLike
    base: float
    heights: ArrayLike
    series: int = 0


@dataclass(frozen=True)
class Note:
    """Text that starts just above a place in the plot."""

    x: float
    y: float
    text: str


@dataclass(frozen=True)
class Marker:
    """A ring around a point, or without a `y` an upright line."""

    x: float
    y: float | None
    label: str = ""


@dataclass(frozen=True)
class Readout:
    """Points to step through, lowest first. Choosing one gives `field` its entry of `values`."""

    field: str
    values: Sequence[str | None]
    start: int
    # What each point shows in the elements that read that name.
    texts: Mapping[str, Sequence[str]]
    # Each point's x and y, or x alone, by the name of the chart.
    places: Mapping[str, tuple[ArrayLike, ArrayLike | None]]


@dataclass(frozen=True)
class Chart:
    """`description` is the text alternative."""

    title: str
    description: str
    x: Axis
    y: Axis
    lines: Sequence[Line] = ()
    markers: Sequence[Marker] = ()
    dots: Sequence[Dots] = ()
    notes: Sequence[Note] = ()
    bars: Sequence[Bars] = ()
    ribbons: Sequence[Ribbon] = ()
    # What the picture leaves out, or how to read it.
    caption: str = ""
    # The plot's height as a share of its width.
    aspect: float = 1

    @property
    def shapes(self) -> list[Line | Ribbon | Dots | Marker]:
        """Those that can have a label, in the order of the legend."""
        return [*self.lines, *self.ribbons, *self.dots, *self.markers]


@cache
def unit_axis(title: str, formats: Formats) -> Axis:
    ticks = [(value, formats.exact(value)) for value in (np.arange(6) / 5).tolist()]
    return Axis(title, 0, 1, ticks)


def round_axis(
    title: str, low: float, high: float, formats: Formats, *, whole: bool = False
) -> Axis:
    """From a round number at or below `low` to one at or above `high`, in about five steps."""
    low, high = float(low), float(high)
    span = max(high / 5 - low / 5, abs(high) * 1e-9, 1e-300) if high > low else max(abs(low), 1) / 5
    power = 10.0 ** math.floor(math.log10(span))
    step = max(next(m * power for m in (1, 2, 5, 10) if m * power >= span * 0.999), whole)
    first = math.floor(low / step + 1e-9)
    values = [k * step for k in range(first, max(math.ceil(high / step - 1e-9), first + 1) + 1)]
    values = [value for value in values if math.isfinite(value)]
    return Axis(title, values[0], values[-1], [(v, formats.tick(v)) for v in values])


def log_axis(title: str, low: float, high: float, formats: Formats) -> Axis:
    """Its positions are logarithms to base 10, and its labels the numbers themselves."""
    first, last = max(math.floor(math.log10(low)), -307), min(math.ceil(math.log10(high)), 308)
    multiples = (1, 2, 5) if last - first <= 2 else (1,)
    values = [m * 10.0**k for k in range(first, last) for m in multiples] + [10.0**last]
    return Axis(
        title, first, last, [(math.log10(v), formats.tick(v)) for v in values], is_logarithmic=True
    )


def slots(count: int) -> Axis:
    """Room for rows at 0, 1, …, the first on top."""
    return Axis("", count - 0.55, -0.75, ())
