"""A study's size in a chart and a table."""

import numpy as np

from roccalc.analysis.sample_size import ForAccuracy, ForAuc, ForComparison, SampleSizeResult
from roccalc.calculators.sample_size import paragraphs
from roccalc.report.chart import Chart, Line, Marker, round_axis, unit_axis
from roccalc.report.description import Description, View, captioned
from roccalc.report.languages import N_
from roccalc.report.names import SHORT_MEASURES
from roccalc.report.phrases import Headline, Phrases
from roccalc.report.table import Column, Figures, Table, Texts


def _headline(r: SampleSizeResult, phrase: Phrases) -> Headline:
    """Whoever gives a width asks for the cases that it takes."""
    _, count, name = phrase.gettext, phrase.formats.count, phrase.gettext("Cases needed")
    sample = r.for_width if isinstance(r, ForAuc) and r.for_width else r
    if not isinstance(r, ForComparison) and r.width:
        name = _("Cases for an interval %(width)s wide", width=phrase.formats.exact(r.width))
    sizes = {"positives": count(sample.positives), "negatives": count(sample.negatives)}
    parts = (
        _("Expect about %(positives)s positive and %(negatives)s negative", **sizes)
        if isinstance(r, ForAccuracy)
        else _("%(positives)s positive, %(negatives)s negative", **sizes)
    )
    return Headline(name, count(sample.total), parts)


def _width_chart(r: SampleSizeResult, phrase: Phrases) -> Chart:
    assert isinstance(r, ForAccuracy)
    _, formats = phrase.gettext, phrase.formats
    x = round_axis(_("Cases in all"), 0, 2 * r.total, formats, whole=True)
    y = round_axis(_("Width of the confidence interval"), 0, 2 * r.width, formats)
    lines = []
    for series, (name, aim) in enumerate(r.aims.items()):
        needed = aim.unrounded_cases / aim.share
        sizes = np.geomspace(needed * (r.width / y.high) ** 2, x.high, 100)
        lines.append(
            Line(sizes, r.width * np.sqrt(needed / sizes), _(SHORT_MEASURES[name]), series)
        )
    label = _headline(r, phrase).joined(", ")
    return Chart(
        title=_("Width of the interval by sample size"),
        description=f"{_('Width of the interval by sample size')}. {label}.",
        x=x,
        y=y,
        lines=[*lines, Line([0, x.high], [r.width] * 2, _("Target width"), series=None)],
        markers=[Marker(r.total, r.width, f"{_('Cases needed')}: {formats.count(r.total)}")],
        aspect=0.7,
    )


def _power_chart(r: SampleSizeResult, phrase: Phrases) -> Chart:
    assert not isinstance(r, ForAccuracy)
    _, formats, power = phrase.gettext, phrase.formats, r.power_with
    x = round_axis(_("Positive cases"), 0, 2 * r.positives, formats, whole=True)
    sizes = np.linspace(0, x.high, 101).tolist()
    label = _(
        "Power %(power)s with %(positives)s positives",
        power=formats.percent(power(r.positives)),
        positives=formats.count(r.positives),
    )
    return Chart(
        title=_("Power curve"),
        description=f"{_('Power curve')}. {label}.",
        x=x,
        y=unit_axis(_("Power"), formats),
        lines=[
            Line(sizes, list(map(power, sizes))),
            Line([0, x.high], [r.power] * 2, _("Target power"), series=None),
        ],
        markers=[Marker(r.positives, power(r.positives), label)],
        aspect=0.7,
    )


def _table(r: SampleSizeResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    if isinstance(r, ForAccuracy):
        return _accuracy_table(r, phrase)
    for_width = r.for_width if isinstance(r, ForAuc) else None
    aim = _("To show an AUC above chance") if r.goal == "auc" else _("To tell the two AUCs apart")
    aims = {aim: r, _("For the width of the interval"): for_width}
    samples = {aim: sample for aim, sample in aims.items() if sample}
    both = _("By Hanley and McNeil’s variance. To meet both aims, take the larger numbers.")
    return Table(
        [
            Texts(_("Aim"), list(samples)),
            Figures(_("Positive cases"), [each.positives for each in samples.values()], "count"),
            Figures(_("Negative cases"), [each.negatives for each in samples.values()], "count"),
            Figures(_("Cases needed"), [each.total for each in samples.values()], "count"),
        ],
        notes=[f"{_('For the width of the interval')}: {both}"] if for_width else [],
    )


def _accuracy_table(r: ForAccuracy, phrase: Phrases) -> Table:
    _, aims = phrase.gettext, r.aims.values()
    columns: list[Column] = [
        Texts(_("Measure"), [_(SHORT_MEASURES[name]) for name in r.aims]),
        Figures(_("Expected value"), [aim.rate for aim in aims], "percent"),
        Figures(_("Cases of its class"), [aim.cases for aim in aims], "count"),
        Figures(_("Cases in all"), [aim.total for aim in aims], "count"),
    ]
    note = _(
        "By Buderer’s formula, at a prevalence of %(prevalence)s. Sensitivity is measured in the "
        "positive cases and specificity in the negative ones.",
        prevalence=phrase.formats.level(r.prevalence),
    )
    return Table(columns, [note])


DESCRIPTION: Description[SampleSizeResult] = Description(
    result_type=SampleSizeResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    charts={
        "power": View(
            N_("Power curve"),
            _power_chart,
            lambda r: r.goal != "accuracy",
            caption=captioned(N_("Power by the number of positive cases")),
        ),
        "width": View(
            N_("Width of the interval by sample size"), _width_chart, lambda r: r.goal == "accuracy"
        ),
    },
    tables={
        "cases": View(
            N_("Cases needed"),
            _table,
            caption=captioned(N_("Sample size needed for each aim of the study")),
        )
    },
)
