"""Kendall's tau in a scatter plot and a table."""

from collections.abc import Sequence

import numpy as np

from roccalc.analysis.kendall_tau import KendallResult
from roccalc.calculators.kendall_tau import paragraphs
from roccalc.calculators.kendall_tau.words import PAIR_COUNTS, TESTS
from roccalc.calculators.shared import tables
from roccalc.report.chart import Axis, Chart, Dots, round_axis
from roccalc.report.description import Description, View
from roccalc.report.languages import N_
from roccalc.report.phrases import Headline, Phrases
from roccalc.report.table import Measure, Table
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Floats, Integers

# A scatter plot of more points shows one dot for each occupied cell of a square grid.
MOST_DOTS, GRID_CELLS = 1_000, 55


def _headline(r: KendallResult, phrase: Phrases) -> Headline:
    note = phrase.bounds(r.tau_b, r.confidence)
    if r.p_value is not None:
        note += f"; {phrase.formats.p_statement(r.p_value)}"
    return Headline(phrase.gettext("Kendall’s tau-b"), phrase.value(r.tau_b), note)


def _scatter_plot(r: KendallResult, phrase: Phrases) -> Chart:
    """A dot grows with the number of points that it stands for."""
    _, x, y = phrase.gettext, r.x.values, r.y.values
    axes = [round_axis(v.name, v.values.min(), v.values.max(), phrase.formats) for v in (r.x, r.y)]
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
            x=r.x.name,
            y=r.y.name,
            summary=_headline(r, phrase).joined(", "),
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
        caption=_("A larger dot stands for more observations.") if counts.max() > 1 else "",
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


def _table(r: KendallResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    test = "" if r.p_value is None else _(TESTS[r.p_method])
    rows = [
        Measure(_("Kendall’s tau-b"), r.tau_b),
        Measure(_("p-value"), Estimate(r.p_value, reason=r.tau_b.reason), "p_value", test),
        Measure(_("Somers’ D"), r.somers_d),
        *(Measure(_(name), getattr(r, key), "count") for key, name in PAIR_COUNTS.items()),
    ]
    return tables.measures_table(rows, r.confidence, is_note_first=True)


def _table_caption(r: KendallResult, phrase: Phrases) -> str:
    x, y = (
        name if name == letter else f"{name} ({letter})"
        for letter, name in paragraphs.names(r, phrase).items()
    )
    return phrase.gettext("Rank correlation between %(x)s and %(y)s", x=x, y=y)


def _plot_caption(r: KendallResult, phrase: Phrases) -> str:
    return phrase.gettext("Scatter plot of %(y)s against %(x)s.", **paragraphs.names(r, phrase))


DESCRIPTION: Description[KendallResult] = Description(
    result_type=KendallResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: r.p_value is not None,
    charts={"scatter": View(N_("Scatter plot"), _scatter_plot, caption=_plot_caption)},
    tables={"measures": View(N_("Tau and the pair counts"), _table, caption=_table_caption)},
)
