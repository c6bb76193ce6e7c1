"""A study's size in a chart and a table."""

import numpy as np

from roccalc.analysis.sample_size import SampleSizeResult
from roccalc.calculators.sample_size import paragraphs
from roccalc.report.chart import Chart, Line, Marker, round_axis, unit_axis
from roccalc.report.description import Description, View
from roccalc.report.languages import N_
from roccalc.report.phrases import Headline, Phrases
from roccalc.report.table import Figures, Table, Texts
from roccalc.stats import sample_size


def _headline(r: SampleSizeResult, phrase: Phrases) -> Headline:
    """Whoever gives a width asks for the cases that it takes."""
    _, count, sample = phrase.gettext, phrase.formats.count, r.for_width or r
    name = _("Cases needed")
    if r.width:
        name = _("Cases for an interval %(width)s wide", width=phrase.formats.exact(r.width))
    parts = _(
        "%(positives)s positive, %(negatives)s negative",
        positives=count(sample.positives),
        negatives=count(sample.negatives),
    )
    return Headline(name, count(sample.total), parts)


def _chart(r: SampleSizeResult, phrase: Phrases) -> Chart:
    _, formats = phrase.gettext, phrase.formats

    def power(positives: float) -> float:
        return sample_size.power_with(positives, r.auc, r.ratio, r.confidence)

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
    aims = {_("To show an AUC above chance"): r, _("For the width of the interval"): r.for_width}
    samples = {aim: sample for aim, sample in aims.items() if sample}
    both = _("By Hanley and McNeil’s variance. To meet both aims, take the larger numbers.")
    return Table(
        [
            Texts(_("Aim"), list(samples)),
            Figures(_("Positive cases"), [each.positives for each in samples.values()], "count"),
            Figures(_("Negative cases"), [each.negatives for each in samples.values()], "count"),
            Figures(_("Cases needed"), [each.total for each in samples.values()], "count"),
        ],
        notes=[f"{_('For the width of the interval')}: {both}"] if r.for_width else [],
    )


DESCRIPTION: Description[SampleSizeResult] = Description(
    result_type=SampleSizeResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    charts={"power": View(N_("Power curve"), _chart)},
    tables={"cases": View(N_("Cases needed"), _table)},
)
