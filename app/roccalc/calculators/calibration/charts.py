"""The calibration plot and the decision curve, on axes that fit the probabilities."""

from collections.abc import Sequence

import numpy as np

from roccalc.analysis.calibration import CalibrationResult
from roccalc.calculators.calibration.words import RECALIBRATIONS
from roccalc.report.chart import Chart, Dots, Line, Marker, round_axis
from roccalc.report.phrases import Phrases
from roccalc.stats.calibration import Bin


def reliability(r: CalibrationResult, phrase: Phrases) -> Chart:
    _, formats = phrase.gettext, phrase.formats

    def places(bins: Sequence[Bin]) -> tuple[list[float], list[float]]:
        return [b.predicted for b in bins], [b.positives / b.cases for b in bins]

    mended = [
        Line(*places(each.reliability), _(RECALIBRATIONS[name]), series)
        for series, (name, each) in enumerate((r.recalibrated or {}).items(), 1)
    ]
    dots = Dots(
        *places(r.reliability),
        _("Groups, with %(interval)s", interval=phrase.ci(r.confidence)),
        radius=4,
    )
    every = [r.reliability, *(each.reliability for each in (r.recalibrated or {}).values())]
    top = min(1.15 * max(float(np.max(places(bins))) for bins in every), 1)
    x = round_axis(_("Predicted probability"), 0, top, formats)
    told = (
        f"{formats.percent(predicted)} → {formats.percent(observed)}"
        for predicted, observed in zip(*places(r.reliability), strict=True)
    )
    return Chart(
        title=_("Calibration plot"),
        description=_(
            "Predicted against observed in each group: %(groups)s.", groups="; ".join(told)
        ),
        x=x,
        y=round_axis(_("Observed share of positives"), 0, top, formats),
        lines=[
            *(Line([b.predicted] * 2, b.observed.figures[1:]) for b in r.reliability),
            *mended,
            Line([0, x.high], [0, x.high], _("Perfect calibration"), series=None),
        ],
        dots=[dots],
    )


def decision(r: CalibrationResult, phrase: Phrases) -> Chart:
    _, formats, at = phrase.gettext, phrase.formats, r.at_threshold
    reach = max(1.2 * r.reliability[-1].highest, at.threshold if r.is_threshold_given else 0, 0.05)
    x = round_axis(_("Threshold probability"), 0, min(reach, 1), formats)
    curve = [benefit for benefit in r.decision_curve if benefit.threshold <= x.high]
    highest = max(at.net_benefit, *(max(b.net_benefit, b.treat_all) for b in curve), r.observed)
    y = round_axis(_("Net benefit"), -highest / 10, highest, formats)

    def line(values: list[float], label: str, series: int) -> Line:
        """Ends where it last leaves the plot, so that it does not run along the lower edge."""
        values = [r.observed, *values]  # with no price on a false positive, all are treated
        end = max(i for i, value in enumerate(values) if value >= y.low) + 2
        return Line([0, *(b.threshold for b in curve)][:end], values[:end], label, series)

    marker = _(
        "Net benefit %(benefit)s at %(threshold)s",
        benefit=formats.fixed(at.net_benefit),
        threshold=formats.exact(at.threshold),
    )
    is_marked = at.threshold <= x.high
    return Chart(
        title=_("Decision curve"),
        description=f"{_('Decision curve')}. {marker}.",
        x=x,
        y=y,
        lines=[
            line([b.net_benefit for b in curve], _("Treat by the model"), 0),
            line([b.treat_all for b in curve], _("Treat all"), 1),
            Line([0, x.high], [0, 0], _("Treat none"), series=None),
        ],
        markers=[Marker(at.threshold, max(at.net_benefit, y.low), marker)] if is_marked else [],
    )
