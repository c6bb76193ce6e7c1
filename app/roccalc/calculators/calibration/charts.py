"""The calibration plot and the decision curve, on axes that fit the probabilities."""

from collections.abc import Sequence
from itertools import chain

from roccalc.analysis.calibration import CalibrationResult
from roccalc.calculators.calibration.words import RECALIBRATIONS
from roccalc.calculators.shared.reliability import frame_for
from roccalc.report.chart import Chart, Dots, Line, Marker, round_axis
from roccalc.report.phrases import Phrases
from roccalc.stats.backtest import Grade
from roccalc.stats.calibration import Bin
from roccalc.stats.sweep import Floats


def reliability(r: CalibrationResult, phrase: Phrases) -> Chart:
    """Of the rating grades, if there are any."""
    _, formats, interval = phrase.gettext, phrase.formats, phrase.ci(r.confidence)
    groups: Sequence[Bin | Grade] = r.grades or r.reliability
    mended = {
        name: each.reliability for name, each in (r.recalibrated or {}).items() if not r.grades
    }

    def rates(each: Sequence[Bin | Grade]) -> tuple[list[float], list[float]]:
        return [b.predicted for b in each], [b.positives / b.cases for b in each]

    frame = frame_for(*rates([*groups, *chain(*mended.values())]), phrase, is_graded=bool(r.grades))

    def places(each: Sequence[Bin | Grade]) -> tuple[Floats, Floats]:
        predicted, observed = rates(each)
        return frame.place(predicted), frame.place(observed)

    label = (
        _("Grades, with %(interval)s", interval=interval)
        if r.grades
        else _("Groups, with %(interval)s", interval=interval)
    )
    dots = [Dots(*places(groups), label, radius=4)]
    if failed := [grade for grade in r.grades or () if grade.name in (r.underestimated or ())]:
        label = _("Predicted too low: %(names)s", names=", ".join(g.name for g in failed))
        dots.append(Dots(*places(failed), label, series=1, radius=5))
    lines = [
        *(
            Line(frame.place([b.predicted] * 2), frame.place(b.observed.figures[1:]))
            for b in groups
        ),
        *(
            Line(*places(bins), _(RECALIBRATIONS[name]), series)
            for series, (name, bins) in enumerate(mended.items(), 1)
        ),
    ]
    told = (
        f"{formats.percent(predicted)} → {formats.percent(observed)}"
        for predicted, observed in zip(*rates(groups), strict=True)
    )
    description = _("Predicted against observed in each group: %(groups)s.", groups="; ".join(told))
    return frame.chart(description, lines, dots, phrase)


def decision(r: CalibrationResult, phrase: Phrases) -> Chart:
    _, formats, at = phrase.gettext, phrase.formats, r.at_threshold
    reach = max(1.2 * r.reliability[-1].highest, at.threshold if r.is_threshold_given else 0, 0.05)
    x = round_axis(_("Threshold probability"), 0, min(reach, 1), formats)
    curve = [b for b in (*r.low_decision_curve, *r.decision_curve) if b.threshold <= x.high]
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
