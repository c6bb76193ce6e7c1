"""The chosen curves together, a forest plot of the AUCs, and a dot plot for each chosen marker."""

from dataclasses import replace

from roccalc.analysis.markers import Marker, MarkersResult
from roccalc.calculators.shared import sentences
from roccalc.calculators.shared.charts import curves_chart, interval_chart
from roccalc.calculators.shared.distributions import distributions_chart
from roccalc.report.chart import Chart, round_axis
from roccalc.report.phrases import Phrases, quote

# A taller forest plot fits no page.
MOST_ROWS = 16


def curves(r: MarkersResult, phrase: Phrases) -> Chart:
    plotted = list(map(r.marker, r.plotted_columns))
    chart = curves_chart(((m.title, m.sweep, m.auc) for m in plotted), r.confidence, phrase)
    if len(plotted) == len(r.markers):
        return chart
    caption = phrase.gettext(
        "Showing %(shown)s of %(total)s markers.", shown=len(plotted), total=len(r.markers)
    )
    return replace(chart, caption=caption)


def forest(r: MarkersResult, phrase: Phrases) -> Chart:
    _, ranked = phrase.gettext, sorted(r.markers, key=lambda marker: -marker.area)[:MOST_ROWS]
    lowest = min(0.5, *(m.area if m.auc.low is None else m.auc.low for m in ranked))
    axis = round_axis(f"AUC ({phrase.ci(r.confidence)})", lowest, 1, phrase.formats)
    rows = [(f"{quote(m.title)}: {_with_interval(m, phrase)}", m.auc) for m in ranked]
    chart = interval_chart(_("AUC of each marker"), axis, rows, [0.5])
    if len(ranked) == len(r.markers):
        return chart
    caption = _(
        "Showing the %(shown)s highest of %(total)s AUCs.", shown=len(ranked), total=len(r.markers)
    )
    return replace(chart, caption=caption)


def dots(place: int, r: MarkersResult, phrase: Phrases) -> Chart:
    m = r.marker(r.plotted_columns[place])
    chart = distributions_chart(
        m.sweep, m.cases, m.title, m.at_threshold.threshold, phrase, prefers_dots=True
    )
    caption = phrase.gettext(
        "The line marks the cut-off %(cut_off)s: sensitivity %(sensitivity)s, specificity "
        "%(specificity)s.",
        cut_off=cut_off(m, r, phrase),
        sensitivity=phrase.measure(m.at_threshold, "sensitivity"),
        specificity=phrase.measure(m.at_threshold, "specificity"),
    )
    return replace(chart, title=dots_title(place, r, phrase), caption=caption)


def dots_title(place: int, r: MarkersResult, phrase: Phrases) -> str:
    title = r.marker(r.plotted_columns[place]).title
    return phrase.gettext("Values in each class: %(marker)s", marker=title)


def cut_off(m: Marker, r: MarkersResult, phrase: Phrases) -> str:
    return sentences.cut_off(m.at_threshold.threshold, r.subject.unit(m.title), phrase, m.sweep)


def _with_interval(m: Marker, phrase: Phrases) -> str:
    value, interval = phrase.parts(m.auc)
    return value if m.auc.low is None else f"{value} ({interval})"
