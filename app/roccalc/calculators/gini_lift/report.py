"""A scorecard's discrimination in charts and tables."""

import numpy as np

from roccalc.analysis.gini_lift import GiniResult
from roccalc.calculators.gini_lift import paragraphs
from roccalc.calculators.shared import tables
from roccalc.calculators.shared.charts import LINE_PIECES, chance_line
from roccalc.report.chart import Chart, Dots, Line, Marker, round_axis, unit_axis
from roccalc.report.description import Description, View
from roccalc.report.formats import Style
from roccalc.report.languages import N_
from roccalc.report.phrases import Phrases
from roccalc.report.table import Figures, Measure, Table
from roccalc.stats import roc
from roccalc.stats.estimate import Estimate

BAND_COLUMNS: dict[str, tuple[str, Style]] = {
    "first_score": (N_("From score"), "score"),
    "last_score": (N_("To score"), "score"),
    "cases": (N_("Cases"), "count"),
    "positives": (N_("Bad cases"), "count"),
    "rate": (N_("Bad rate"), "percent"),
    "lift": (N_("Lift"), "ratio"),
    "share_of_cases": (N_("Cumulative share of cases"), "percent"),
    "share_of_positives": (N_("Cumulative share of bad cases"), "percent"),
    "share_of_negatives": (N_("Cumulative share of good cases"), "percent"),
    "cumulative_lift": (N_("Cumulative lift"), "ratio"),
}


def _cap_chart(r: GiniResult, phrase: Phrases) -> Chart:
    _, formats, sweep = phrase.gettext, phrase.formats, r.sweep
    gini, ks = (
        f"Gini {phrase.estimate(r.gini, r.confidence)}",
        f"KS {phrase.estimate(r.ks.estimate, r.confidence)}",
    )
    points = roc.curve(sweep, roc.outline(sweep, 2 * LINE_PIECES))
    model = Line((points.tp + points.fp) / sweep.total, points.sensitivity, gini, is_shaded=True)
    perfect = Line([0, r.bad_rate, 1], [0, 1, 1], _("Perfect ranking"), series=1)
    return Chart(
        title=_("CAP curve"),
        description=f"{_('CAP curve')}. {gini}. {ks}.",
        x=unit_axis(_("Share of all cases, riskiest first"), formats),
        y=unit_axis(_("Cumulative share of bad cases"), formats),
        lines=[model, perfect, chance_line(phrase)],
        markers=[Marker(r.ks.share_of_cases, r.ks.share_of_positives, ks)],
    )


def _lift_chart(r: GiniResult, phrase: Phrases) -> Chart:
    _, formats = phrase.gettext, phrase.formats
    ends, lifts = [band.share_of_cases for band in r.bands], [band.lift for band in r.bands]
    cumulative = Line(ends, [b.cumulative_lift for b in r.bands], _("Cumulative lift"), series=1)
    steps = np.repeat([0, *ends], 2)[1:-1], np.repeat(lifts, 2)
    return Chart(
        title=_("Lift chart"),
        description=f"{_('Lift in each band')}: {'; '.join(map(formats.ratio, lifts))}.",
        x=unit_axis(_("Share of all cases, riskiest first"), formats),
        y=round_axis(_("Lift"), 0, max(lifts), formats),
        lines=[
            Line(*steps, _("Lift in each band"), is_shaded=True),
            cumulative,
            Line([0, 1], [1, 1], _("Chance"), series=None),
        ],
        dots=[Dots(cumulative.x, cumulative.y, series=1, radius=3)],
    )


def _summary_table(r: GiniResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    rows = [
        Measure(_("Gini coefficient"), r.gini),
        Measure("AUC", r.auc),
        Measure(_("KS statistic"), r.ks.estimate),
        tables.threshold_row(_("Score at the KS maximum"), Estimate(r.ks.threshold), r.sweep),
        Measure(_("Bad rate"), r.bad_rate, "percent"),
        Measure(_("Lift in the riskiest band"), r.bands[0].lift_interval, "ratio"),
    ]
    return tables.measures_table(rows, r.confidence)


def _bands_table(r: GiniResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    note = _(
        "The riskiest band comes first. Equal scores always stay in one band, so bands can "
        "differ in size, and there can be fewer than ten."
    )
    columns = [
        Figures(_(name), [getattr(band, key) for band in r.bands], style)
        for key, (name, style) in BAND_COLUMNS.items()
    ]
    return Table(columns, [note])


DESCRIPTION: Description[GiniResult] = Description(
    result_type=GiniResult,
    headline=lambda r, phrase: phrase.headline("Gini", r.gini, r.confidence),
    methods=paragraphs.methods,
    results=paragraphs.results,
    charts={"cap": View(N_("CAP curve"), _cap_chart), "lift": View(N_("Lift chart"), _lift_chart)},
    tables={
        "summary": View(N_("Gini and KS"), _summary_table),
        "bands": View(N_("Band table"), _bands_table),
    },
)
