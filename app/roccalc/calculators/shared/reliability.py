"""The frame of a plot of observed against predicted rates, on axes that fit them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from roccalc.report.chart import Axis, Chart, Dots, Line, log_axis, round_axis
from roccalc.report.phrases import Phrases
from roccalc.stats.sweep import Floats

# Rates crowd into a corner if the highest is so many times the median and the lowest prediction.
CROWDED_MEDIAN, CROWDED_LOWEST = 8, 30
LOWEST_SHOWN = 1e-6


@dataclass(frozen=True)
class Frame:
    """Both axes have one scale, so that the diagonal is perfect calibration."""

    axis: Axis
    # Whether a rate is too low for a logarithmic axis.
    is_cut: bool = False

    def place(self, rates: ArrayLike) -> Floats:
        if not self.axis.is_logarithmic:
            return np.asarray(rates, dtype=np.float64)
        return np.asarray(np.log10(np.maximum(rates, 10.0**self.axis.low)))

    def chart(
        self, description: str, lines: Sequence[Line], dots: Sequence[Dots], phrase: Phrases
    ) -> Chart:
        _, ends = phrase.gettext, [self.axis.low, self.axis.high]
        caption = [_("Both axes are logarithmic.")] if self.axis.is_logarithmic else []
        if self.is_cut:
            caption.append(_("A rate below their range, such as 0, is drawn on the edge."))
        return Chart(
            title=_("Calibration plot"),
            description=description,
            x=replace(self.axis, title=_("Predicted probability")),
            y=replace(self.axis, title=_("Observed share of positives")),
            lines=[*lines, Line(ends, ends, _("Perfect calibration"), series=None)],
            dots=dots,
            caption=" ".join(caption),
        )


def frame_for(
    predicted: Sequence[float],
    observed: Sequence[float],
    phrase: Phrases,
    *,
    is_graded: bool = False,
) -> Frame:
    """Logarithmic for rare events, and for a rating scale, whose rates rise geometrically."""
    rates, highest = [*predicted, *observed], max(predicted)
    top = min(1.15 * max(rates), 1)
    is_crowded = max(rates) > max(
        CROWDED_MEDIAN * np.median(predicted), CROWDED_LOWEST * min(predicted)
    )
    if not is_crowded or highest < 10 * LOWEST_SHOWN or (highest > 0.5 and not is_graded):
        return Frame(round_axis("", 0, top, phrase.formats))
    lowest = max(min(filter(None, rates)) / 1.5, LOWEST_SHOWN)
    axis = log_axis("", lowest, top, phrase.formats)
    ticks = [(at, phrase.formats.level(10**at)) for at, _ in axis.ticks]
    return Frame(replace(axis, ticks=ticks), is_cut=min(rates) < 10**axis.low)
