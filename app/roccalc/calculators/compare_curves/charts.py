"""The models' curves on one figure each, and forest plots of the groups."""

from dataclasses import replace
from itertools import chain

from roccalc.analysis.compare_curves import CurvesResult
from roccalc.calculators.compare_curves import wording
from roccalc.calculators.compare_curves.words import FOREST_TITLES
from roccalc.calculators.shared.charts import curves_chart
from roccalc.calculators.shared.reliability import frame_for
from roccalc.calculators.shared.steps import precision_line
from roccalc.report.chart import Axis, Chart, Dots, Line, Note, round_axis, unit_axis
from roccalc.report.names import SHORT_MEASURES
from roccalc.report.phrases import Phrases, quote

# In a forest plot of several models, a group's name takes as much height as this many models.
NAME_HEIGHT = 2.4


def roc(r: CurvesResult, phrase: Phrases) -> Chart:
    return curves_chart(((c.name, c.sweep, c.auc) for c in r.curves), r.confidence, phrase)


def precision_recall(r: CurvesResult, phrase: Phrases) -> Chart:
    _, formats = phrase.gettext, phrase.formats
    prevalence = r.cases.positives / r.cases.total
    lines = [
        precision_line(
            c.sweep, f"{c.name}: {_('Average precision')} {formats.fixed(c.average_precision)}", i
        )
        for i, c in enumerate(r.curves)
    ]
    chance = _("Chance at a prevalence of %(prevalence)s", prevalence=formats.percent(prevalence))
    return Chart(
        title=_("Precision–recall curve"),
        description=f"{_('Precision–recall curve')}. {'; '.join(line.label for line in lines)}.",
        x=unit_axis(_("Sensitivity (recall)"), formats),
        y=unit_axis(_("PPV (precision)"), formats),
        lines=[*lines, Line([0, 1], [prevalence] * 2, chance, series=None)],
    )


def reliability(r: CurvesResult, phrase: Phrases) -> Chart:
    _, each = phrase.gettext, [curve.reliability or [] for curve in r.curves]
    predicted = [[b.predicted for b in bins] for bins in each]
    observed = [[b.positives / b.cases for b in bins] for bins in each]
    frame = frame_for([*chain(*predicted)], [*chain(*observed)], phrase)
    lines = [
        Line(
            frame.place(predicted[i]),
            frame.place(observed[i]),
            f"{c.name}: {_('Brier score')} {phrase.formats.fixed(c.brier or 0)}",
            i,
        )
        for i, c in enumerate(r.curves)
    ]
    description = f"{_('Calibration plot')}. {'; '.join(line.label for line in lines)}."
    dots = [Dots(line.x, line.y, series=line.series, radius=3) for line in lines]
    return frame.chart(description, lines, dots, phrase)


def forest(key: str, r: CurvesResult, phrase: Phrases) -> Chart:
    """One rate in each group and in all of them. Several models stand under the group's name."""
    _, segments = phrase.gettext, r.segments or []
    names = [*(quote(group.name) for group in segments[0].groups), _("All groups")]
    rates = [[getattr(c.at_threshold, key) for c in (*s.groups, s.pooled)] for s in segments]
    lowest = min(e.low for e in chain(*rates) if e.low is not None)
    x = round_axis(_(SHORT_MEASURES[key]), lowest, 1, phrase.formats)
    pitch = len(segments) + NAME_HEIGHT
    y = Axis("", pitch * len(names) - NAME_HEIGHT, -NAME_HEIGHT - 0.2, ())
    lines, dots, told = [], [], []
    for series, (segment, estimates) in enumerate(zip(segments, rates, strict=True)):
        rows = [pitch * row + series for row in range(len(names))]
        label = wording.with_cut_off(segment.pooled, r, phrase)
        drawn = {row: e for row, e in zip(rows, estimates, strict=True) if e.value is not None}
        dots.append(Dots([e.value for e in drawn.values()], [*drawn], series=series, radius=4))
        for row, e in drawn.items():
            is_first = row == min(drawn)
            lines.append(Line([e.low, e.high], [row, row], label if is_first else "", series))
        for name, e in zip(names, estimates, strict=True):
            told.append(f"{name}: {phrase.estimate(e, r.confidence, 'percent')}")
    if len(segments) == 1:
        names = [f"{n}: {phrase.value(e, 'percent')}" for n, e in zip(names, rates[0], strict=True)]
        lines.append(Line([rates[0][-1].value] * 2, [y.low, y.high], series=None))
    title = _(FOREST_TITLES[key])
    return Chart(
        title=title,
        description=f"{title}. {'; '.join(told)}.",
        x=replace(x, title=f"{x.title} ({phrase.ci(r.confidence)})"),
        y=y,
        lines=lines,
        dots=dots,
        notes=[Note(x.low, pitch * row, name) for row, name in enumerate(names)],
        caption=_("Dots are estimates, and horizontal lines their intervals."),
        aspect=0.036 * (y.low - y.high),
    )
