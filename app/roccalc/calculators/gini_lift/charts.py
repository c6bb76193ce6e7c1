"""The CAP curve, the lift chart, and the scores' distribution then and now."""

import numpy as np

from roccalc.analysis.gini_lift import GiniResult
from roccalc.calculators.gini_lift import wording
from roccalc.calculators.shared.charts import LINE_PIECES, chance_line
from roccalc.report.chart import Axis, Chart, Dots, Line, Marker, round_axis, unit_axis
from roccalc.report.phrases import Phrases
from roccalc.stats import roc

# An axis has room for about this many characters in two lines of names.
AXIS_CHARACTERS = 64


def cap(r: GiniResult, phrase: Phrases) -> Chart:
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


def lift(r: GiniResult, phrase: Phrases) -> Chart:
    _, formats = phrase.gettext, phrase.formats
    ends, lifts = (
        [band.share_of_cases for band in r.shown_bands],
        [band.lift for band in r.shown_bands],
    )
    cumulative = Line(
        ends, [b.cumulative_lift for b in r.shown_bands], _("Cumulative lift"), series=1
    )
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


def stability(r: GiniResult, phrase: Phrases) -> Chart:
    assert r.stability
    _, formats, bands = phrase.gettext, phrase.formats, r.stability.bands
    places, names = list(range(len(bands))), wording.band_names(r, phrase)
    fit = r.stability.is_by_grade and len(bands) * (max(map(len, names)) + 1) <= AXIS_CHARACTERS
    ticks = list(enumerate(names)) if fit else [(place, str(place + 1)) for place in places]
    lines = [
        Line(places, [band.actual for band in bands], _("Current data")),
        Line(places, [band.expected for band in bands], _("Derivation data"), series=1),
    ]
    title = _("Grade, riskiest first") if r.stability.is_by_grade else _("Band, riskiest first")
    highest = max(max(band.actual, band.expected) for band in bands)
    told = (
        f"{name}: {formats.percent(band.expected)} → {formats.percent(band.actual)}"
        for name, band in zip(names, bands, strict=True)
    )
    return Chart(
        title=_("Distribution of the scores"),
        description=f"{_('Distribution of the scores')}. {'; '.join(told)}.",
        x=Axis(title, -0.5, len(bands) - 0.5, ticks, names_categories=fit),
        y=round_axis(_("Share of cases"), 0, highest, formats),
        lines=lines,
        dots=[Dots(line.x, line.y, series=line.series) for line in lines],
    )
