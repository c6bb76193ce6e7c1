"""Charts for the calculators on counts and ranks."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from roccalc import limits
from roccalc.report.charts import Axis, Chart, Dots, Line, Note, log_axis, round_axis, slots
from roccalc.report.languages import Language
from roccalc.report.terms import Phrases
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Floats, Integers

# A scatter plot of more points shows one dot for each occupied cell of a square grid.
MOST_DOTS, GRID_CELLS = 1_000, 55


def interval_chart(
    title: str, axis: Axis, rows: Sequence[tuple[str, Estimate]], references: Sequence[float] = ()
) -> Chart:
    """Each row is a line of text, and under it the estimate with its interval, where defined."""
    y = slots(len(rows))
    whiskers = [Line(e.figures[1:], [i, i]) for i, (_, e) in enumerate(rows) if e.low is not None]
    values = [(e.value, i) for i, (_, e) in enumerate(rows) if e.value is not None]
    return Chart(
        title=title,
        description=f"{title}. {'; '.join(text for text, _ in rows)}.",
        x=axis,
        y=y,
        lines=[*whiskers, *(Line([x, x], [y.low, y.high], series=None) for x in references)],
        dots=[Dots([x for x, _ in values], [i for _, i in values], radius=5)],
        notes=[Note(axis.low, i, text) for i, (text, _) in enumerate(rows)],
        aspect=0.06 + 0.15 * len(rows),
    )


def ratios_chart(ratios: Mapping[str, Estimate], confidence: float, language: Language) -> Chart:
    _, phrases = language.gettext, Phrases(language)

    def log(ratio: float | None) -> float | None:
        return math.log10(ratio) if ratio else None

    ends = [x for e in ratios.values() for x in (e.value, e.low, e.high) if x]
    title = _("Ratio with %(interval)s (1 is no effect)", interval=phrases.ci(confidence))
    axis = log_axis(title, min([0.5, *ends]), max([2, *ends]), language.formats)
    rows = [
        (
            f"{name}: {phrases.value(e)}" + (f" ({phrases.interval(e)})" if e.low else ""),
            Estimate(log(e.value), log(e.low), log(e.high)),
        )
        for name, e in ratios.items()
    ]
    return interval_chart(_("Interval plot"), axis, rows, references=[0])


def mcc_scale(mcc: Estimate, language: Language) -> Chart:
    _, formats = language.gettext, language.formats
    ticks = [(value, formats.tick(value)) for value in (-1, -0.5, 0, 0.5, 1)]
    axis = Axis(_("MCC: −1 all wrong, 0 chance, 1 all right"), -1, 1, ticks)
    from_chance = (
        mcc if mcc.value is None else Estimate(mcc.value, min(mcc.value, 0), max(mcc.value, 0))
    )
    rows = [(f"MCC: {Phrases(language).value(mcc)}", from_chance)]
    return interval_chart(_("The scale from −1 to +1"), axis, rows, references=[0])


def rank_chart(
    measures: Sequence[str], ranks: Mapping[str, Sequence[int | None]], language: Language
) -> Chart:
    """The models with the best mean rank, each as a line across the measures."""
    _ = language.gettext
    best = sorted(ranks, key=lambda name: sum(rank or len(ranks) for rank in ranks[name]))
    lines = [
        Line([i for i, rank in enumerate(own) if rank], list(filter(None, own)), name, series)
        for series, (name, own) in enumerate(
            item for item in ranks.items() if item[0] in best[: limits.CURVES]
        )
    ]
    places = range(1, len(ranks) + 1, math.ceil(len(ranks) / 12))
    told = "; ".join(
        f"{line.label}: {', '.join(str(r or '–') for r in ranks[line.label])}" for line in lines
    )
    return Chart(
        title=_("Rank chart"),
        description=_(
            "Ranks by %(measures)s. %(ranks)s.", measures=", ".join(measures), ranks=told
        ),
        x=Axis("", -0.35, len(measures) - 0.65, list(enumerate(measures))),
        y=Axis(_("Rank"), len(ranks) + 0.4, 0.6, [(place, str(place)) for place in places]),
        lines=lines,
        dots=[Dots(line.x, line.y, series=line.series) for line in lines],
        aspect=0.7,
    )


def scatter_chart(
    x: Floats, y: Floats, names: Sequence[str], summary: str, language: Language
) -> Chart:
    """A dot grows with the number of points that it stands for."""
    _ = language.gettext
    axes = [
        round_axis(n, v.min(), v.max(), language.formats)
        for n, v in zip(names, (x, y), strict=True)
    ]
    if len(x) <= MOST_DOTS:
        places, counts = np.unique(np.column_stack([x, y]), axis=0, return_counts=True)
    else:
        places, counts = _occupied_cells(x, y, axes)
    sizes = (
        np.ceil(4 * np.sqrt(counts / counts.max())) if counts.max() > 1 else np.full(len(counts), 2)
    )
    largest = 6 if len(counts) <= 200 else 3.2
    return Chart(
        title=_("Scatter plot"),
        description=_(
            "Scatter plot of %(y)s against %(x)s. %(summary)s.",
            x=names[0],
            y=names[1],
            summary=summary,
        ),
        x=axes[0],
        y=axes[1],
        dots=[
            Dots(
                places[sizes == size, 0],
                places[sizes == size, 1],
                radius=round(largest * (size + 1) / 5, 1),
            )
            for size in np.unique(sizes).tolist()
        ],
    )


def _occupied_cells(x: Floats, y: Floats, axes: Sequence[Axis]) -> tuple[Floats, Integers]:
    halves = np.array([[axis.low, axis.high] for axis in axes]) / 2
    steps = (halves[:, 1] - halves[:, 0]) / GRID_CELLS
    column, row = (
        ((values / 2 - low) / step + 0.5).clip(0, GRID_CELLS).astype(np.int64)
        for values, low, step in zip((x, y), halves[:, 0], steps, strict=True)
    )
    counts = np.bincount(column * (GRID_CELLS + 1) + row)
    cells = np.flatnonzero(counts)
    places = 2 * (halves[:, 0] + steps * np.column_stack(np.divmod(cells, GRID_CELLS + 1)))
    return places, counts[cells]
