"""What a chart shows, in the units of its data. `drawing` turns that into shapes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from app.presentation.formats import Formats


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Line:
    """`series` picks a colour and a dash; None is a grey line of reference."""

    x: ArrayLike
    y: ArrayLike
    label: str
    series: int | None = 0
    is_shaded: bool = False


@dataclass(frozen=True)
class Marker:
    x: float
    y: float
    label: str


@dataclass(frozen=True)
class Probes:
    """Points that a visitor can step through. Choosing one gives `field` its entry of `values`."""

    x: ArrayLike
    y: ArrayLike
    field: str
    values: Sequence[str | None]
    # A heading and each point's text, for every line of the read-out.
    readout: Sequence[tuple[str, Sequence[str]]]
    start: int


@dataclass(frozen=True)
class Chart:
    """`description` is the text alternative."""

    title: str
    description: str
    x: Axis
    y: Axis
    lines: Sequence[Line] = ()
    markers: Sequence[Marker] = ()
    probes: Probes | None = None


def unit_axis(title: str, formats: Formats) -> Axis:
    ticks = [(value, formats.exact(value)) for value in (np.arange(6) / 5).tolist()]
    return Axis(title, 0, 1, ticks)
