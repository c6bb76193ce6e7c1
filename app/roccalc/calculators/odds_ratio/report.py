"""Two groups' risks in a chart and a table."""

import math

from roccalc.analysis.odds_ratio import OddsResult
from roccalc.calculators.odds_ratio import paragraphs
from roccalc.calculators.shared import tables
from roccalc.calculators.shared.charts import interval_chart
from roccalc.report.chart import Chart, log_axis
from roccalc.report.description import Description, View, captioned
from roccalc.report.languages import N_
from roccalc.report.phrases import Headline, Phrases
from roccalc.report.table import Figures, Measure, Table, Texts
from roccalc.stats.estimate import Estimate


def _headline(r: OddsResult, phrase: Phrases) -> Headline:
    return phrase.headline(phrase.gettext("Odds ratio"), r.odds_ratio, r.confidence, "ratio")


def _chart(r: OddsResult, phrase: Phrases) -> Chart:
    _ = phrase.gettext
    ratios = {_("Odds ratio"): r.odds_ratio, _("Relative risk"): r.relative_risk}

    def row(name: str, ratio: Estimate) -> tuple[str, Estimate]:
        value, interval = phrase.parts(ratio, "ratio")
        at = math.log10(ratio.value) if ratio.value else None
        if ratio.low is None:
            return f"{name}: {value}", Estimate(at)
        # An interval that reaches 0 or infinity runs to the end of the axis.
        low = math.log10(ratio.low) if ratio.low else axis.low
        high = math.log10(ratio.high) if ratio.high else axis.high
        return f"{name}: {value} ({interval})", Estimate(at, low, high)

    ends = [x for each in ratios.values() for x in (each.value, each.low, each.high) if x]
    if any(each.method == "score" for each in ratios.values()):
        ends += [min(ends) / 10 if r.odds_ratio.value == 0 else max(ends) * 10]
    title = _("Ratio with %(interval)s (1 is no effect)", interval=phrase.ci(r.confidence))
    axis = log_axis(title, min([0.5, *ends]), max([2, *ends]), phrase.formats)
    rows = [row(name, ratio) for name, ratio in ratios.items()]
    return interval_chart(_("Interval plot"), axis, rows, references=[0])


def _table(r: OddsResult, phrase: Phrases) -> Table:
    _, is_harm = phrase.gettext, r.number_needed.kind == "harm"
    needed = _("Number needed to harm") if is_harm else _("Number needed to treat")
    rows = [
        Measure(_("Risk among the exposed"), r.exposed_risk, "percent"),
        Measure(_("Risk among the unexposed"), r.control_risk, "percent"),
        Measure(_("Risk difference"), r.risk_difference, "points"),
        Measure(_("Relative risk"), r.relative_risk, "ratio"),
        Measure(_("Odds ratio"), r.odds_ratio, "ratio"),
        Measure(needed, r.number_needed, "tenths"),
        Measure(_("p-value"), r.fisher_p, "p_value", _("Fisher’s exact test")),
    ]
    return tables.measures_table(rows, r.confidence)


def _groups_table(r: OddsResult, phrase: Phrases) -> Table:
    _, groups = phrase.gettext, (r.exposed, r.control)
    return Table(
        [
            Texts(_("Group"), [_("Exposed"), _("Unexposed")]),
            Figures(_("With the event"), [group.events for group in groups], "count"),
            Figures(_("Without the event"), [group.non_events for group in groups], "count"),
            Figures(_("Total"), [group.size for group in groups], "count"),
        ],
        notes=[_("Values are numbers of observations.")],
    )


DESCRIPTION: Description[OddsResult] = Description(
    result_type=OddsResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: True,
    charts={
        "intervals": View(
            N_("Interval plot"),
            _chart,
            caption=captioned(N_("Odds ratio and relative risk on a logarithmic scale")),
        )
    },
    tables={
        "measures": View(
            N_("All measures"), _table, caption=captioned(N_("Risks and measures of effect"))
        ),
        "groups": View(N_("Events in each group"), _groups_table),
    },
)
