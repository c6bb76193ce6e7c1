"""Charts and tables for risk scores: CAP, lift, reliability and the decision curve."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from roccalc.report.charts import Chart, Dots, Line, Marker, round_axis, unit_axis
from roccalc.report.languages import Language
from roccalc.report.roc_views import LINE_PIECES, chance_line
from roccalc.report.tables import attributes_table, estimate_headings
from roccalc.stats import roc
from roccalc.stats.bands import Band, KolmogorovSmirnov
from roccalc.stats.calibration import Benefit, Bin
from roccalc.stats.sweep import Sweep


def cap_chart(sweep: Sweep, gini: str, ks: KolmogorovSmirnov, language: Language) -> Chart:
    _, formats = language.gettext, language.formats
    points = roc.curve(sweep, roc.outline(sweep, 2 * LINE_PIECES))
    model = Line((points.tp + points.fp) / sweep.total, points.sensitivity, gini, is_shaded=True)
    perfect = Line([0, sweep.positives / sweep.total, 1], [0, 1, 1], _("Perfect ranking"), series=1)
    return Chart(
        title=_("CAP curve"),
        description=f"{_('CAP curve')}. {gini}. KS {formats.fixed(ks.value)}.",
        x=unit_axis(_("Share of all cases, riskiest first"), formats),
        y=unit_axis(_("Share of bad cases caught"), formats),
        lines=[model, perfect, chance_line(language)],
        markers=[Marker(ks.share_of_cases, ks.share_of_positives, f"KS {formats.fixed(ks.value)}")],
    )


def lift_chart(bands: Sequence[Band], language: Language) -> Chart:
    _, formats = language.gettext, language.formats
    ends, lifts = [band.share_of_cases for band in bands], [band.lift for band in bands]
    cumulative = Line(
        ends, [band.cumulative_lift for band in bands], _("Cumulative lift"), series=1
    )
    told = "; ".join(formats.fixed(lift, 2) for lift in lifts)
    steps = np.repeat([0, *ends], 2)[1:-1], np.repeat(lifts, 2)
    return Chart(
        title=_("Lift chart"),
        description=f"{_('Lift in each band')}: {told}.",
        x=unit_axis(_("Share of all cases, riskiest first"), formats),
        y=round_axis(_("Lift"), 0, max(lifts), formats),
        lines=[
            Line(*steps, _("Lift in each band"), is_shaded=True),
            cumulative,
            Line([0, 1], [1, 1], _("Chance"), series=None),
        ],
        dots=[Dots(cumulative.x, cumulative.y, series=1, radius=3)],
    )


def reliability_chart(
    bins: Sequence[Bin],
    interval: str,
    recalibrated: Mapping[str, Sequence[Bin]],
    language: Language,
) -> Chart:
    _, formats = language.gettext, language.formats

    def places(each: Sequence[Bin]) -> tuple[list[float], list[float]]:
        return [b.predicted for b in each], [b.positives / b.cases for b in each]

    told = (
        f"{formats.percent(x)} → {formats.percent(y)}" for x, y in zip(*places(bins), strict=True)
    )
    return Chart(
        title=_("Reliability chart"),
        description=_(
            "Predicted against observed in each group: %(groups)s.", groups="; ".join(told)
        ),
        x=unit_axis(_("Predicted probability"), formats),
        y=unit_axis(_("Observed share of positives"), formats),
        lines=[
            *(Line([b.predicted] * 2, b.observed.figures[1:]) for b in bins),
            *(
                Line(*places(each), name, series)
                for series, (name, each) in enumerate(recalibrated.items(), 1)
            ),
            Line([0, 1], [0, 1], _("Perfect calibration"), series=None),
        ],
        dots=[Dots(*places(bins), _("Groups, with %(interval)s", interval=interval), radius=4)],
    )


def decision_chart(curve: Sequence[Benefit], at: Benefit, language: Language) -> Chart:
    _, formats = language.gettext, language.formats
    highest = max(at.net_benefit, *(max(b.net_benefit, b.treat_all) for b in curve), 0.01)
    y = round_axis(_("Net benefit"), -highest / 10, highest, formats)
    thresholds = np.array([b.threshold for b in curve])

    def line(values: list[float], label: str, series: int) -> Line:
        """Ends where it last leaves the plot, so that it does not run along the lower edge."""
        end = max((i for i, value in enumerate(values) if value >= y.low), default=0) + 2
        return Line(thresholds[:end], values[:end], label, series)

    marker = _(
        "Net benefit %(benefit)s at %(threshold)s",
        benefit=formats.fixed(at.net_benefit),
        threshold=formats.exact(at.threshold),
    )
    return Chart(
        title=_("Decision curve"),
        description=f"{_('Decision curve')}. {marker}.",
        x=unit_axis(_("Threshold probability"), formats),
        y=y,
        lines=[
            line([b.net_benefit for b in curve], _("Act on the model"), 0),
            line([b.treat_all for b in curve], _("Act on everyone"), 1),
            Line([0, 1], [0, 0], _("Act on nobody"), series=None),
        ],
        markers=[Marker(at.threshold, max(at.net_benefit, y.low), marker)],
    )


def reliability_table(bins: Sequence[Bin], confidence: float, language: Language) -> pl.DataFrame:
    _ = language.gettext
    headings = {
        "lowest": _("From score"),
        "highest": _("To score"),
        "cases": _("Cases"),
        "positives": _("Positive cases"),
        "predicted": _("Predicted probability"),
    }
    observed = estimate_headings("observed", _("Observed share of positives"), confidence, language)
    return attributes_table(bins, headings | observed)


def benefit_table(curve: Sequence[Benefit], language: Language) -> pl.DataFrame:
    _ = language.gettext
    names = (_("Threshold probability"), _("Act on the model"), _("Act on everyone"))
    return attributes_table(
        curve, dict(zip(("threshold", "net_benefit", "treat_all"), names, strict=True))
    )
