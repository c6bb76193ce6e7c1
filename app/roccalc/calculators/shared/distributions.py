"""The two classes' scores on one axis, with a threshold between them."""

from collections.abc import Callable

import numpy as np

from roccalc.analysis.scored import Cases
from roccalc.report.chart import Axis, Bars, Chart, Dots, Line, Marker, Note, log_axis, round_axis
from roccalc.report.phrases import Phrases, quote
from roccalc.stats import roc
from roccalc.stats.sweep import Floats, Integers, Sweep, steps_of

BINS = 40
MOST_DOTS, TALLEST_STACK, MOST_CROWDED_DOTS = 200, 14, 1_000
# Each class has a lane of height 1, of which its name takes the top.
LANE_FILL, DOT_SPACING = 0.7, 0.08
# Scores whose middle lies in this first part of their range get a logarithmic axis.
SKEWED = 0.1
GOLDEN_RATIO = 1.618034

Placing = Callable[[Floats], Floats]


def distributions_chart(
    sweep: Sweep,
    cases: Cases,
    name: str | None,
    threshold: float,
    phrase: Phrases,
    *,
    prefers_dots: bool = False,
) -> Chart:
    """A dot for each case of a small sample, else histograms of each class's own proportions."""
    _, count = phrase.gettext, phrase.formats.count
    axis, place = score_axis(sweep, name, phrase)
    edges = 2 * np.linspace(axis.low / 2, axis.high / 2, BINS + 1)
    points = sweep.points_at(10**edges if axis.is_logarithmic else _without_noise(edges))
    points[[0, -1]] = (len(sweep) - 1, 0) if sweep.direction == "higher" else (0, len(sweep) - 1)
    binned = [np.abs(np.diff(flagged[points])) for flagged in (sweep.tp, sweep.fp)]
    is_sparse = sweep.total <= MOST_DOTS and np.max(binned) <= TALLEST_STACK
    is_small = is_sparse or (prefers_dots and sweep.total <= MOST_CROWDED_DOTS)
    lanes = list(zip((1, 0), binned, (sweep.tp, sweep.fp), strict=True))
    tallest = max(counts.max() / counts.sum() for counts in binned)
    names = (
        _(
            "Positive: %(name)s (n = %(count)s)",
            name=quote(cases.positive),
            count=count(sweep.positives),
        ),
        _(
            "Negative: %(name)s (n = %(count)s)",
            name=quote(cases.negative),
            count=count(sweep.negatives),
        ),
    )
    cut = phrase.threshold(threshold, sweep)
    return Chart(
        title=_("Scores in each class"),
        description=f"{_('Scores in each class')}. {'; '.join(names)}. {_('Threshold')} {cut}.",
        x=axis,
        y=Axis("", 0, 2, ()),
        lines=[Line([axis.low, axis.high], [1, 1], series=None)],
        dots=[
            _stacked(
                place(np.repeat(sweep.thresholds[1:], steps_of(flagged))),
                counts,
                lane,
                int(np.max(binned)),
            )
            for lane, counts, flagged in lanes
            if is_small
        ],
        bars=[
            Bars(edges, lane, counts / counts.sum() / tallest * LANE_FILL, series=lane)
            for lane, counts, _flagged in lanes
            if not is_small
        ],
        notes=[Note(axis.low, lane + 0.66, text) for lane, text in zip((1, 0), names, strict=True)],
        markers=[Marker(float(place(np.array([threshold]))[0]), None)],
        aspect=0.48 if is_sparse or not is_small else 0.75,
    )


def score_axis(sweep: Sweep, name: str | None, phrase: Phrases) -> tuple[Axis, Placing]:
    title = name or phrase.gettext("Score or test value")
    low, high = sweep.score_range
    if low > 0 and high > 20 * low and _median(sweep) - low < SKEWED * (high - low):
        title = phrase.gettext("%(name)s (log scale)", name=quote(title))
        return log_axis(title, low, high, phrase.formats), lambda s: np.log10(s.clip(min=low / 10))
    return round_axis(quote(title), low, high, phrase.formats), lambda scores: scores


def _without_noise(edges: Floats) -> Floats:
    """So that a score of 0.3 lies on the edge 0.3, and not just below it."""
    return np.array([float(f"{edge:.12g}") for edge in edges.tolist()])


def _median(sweep: Sweep) -> float:
    points = roc.evenly_spaced(len(sweep), 1_000)
    middle = np.searchsorted(sweep.tp[points] + sweep.fp[points], sweep.total / 2)
    return float(sweep.thresholds[points[middle]])


def _stacked(places: Floats, counts: Integers, lane: int, tallest: int) -> Dots:
    # In the order of their values, the dots of a tall stack would draw a slanting line.
    scattered = np.arange(tallest) * (GOLDEN_RATIO if tallest > TALLEST_STACK else 0) % 1
    order = np.argsort(scattered, kind="stable")
    heights = np.tile(order, (len(counts), 1))[order < counts[:, None]] + 0.7
    spacing = min(DOT_SPACING, LANE_FILL / tallest)
    return Dots(
        np.sort(places),
        lane + heights * spacing,
        series=lane,
        radius=3 if tallest <= TALLEST_STACK else 1.8,
    )
