"""The MCC on its scale, in a table and in sentences."""

from collections.abc import Iterator

from roccalc.analysis.mcc import MccResult
from roccalc.calculators.shared import sentences, tables
from roccalc.calculators.shared.charts import interval_chart
from roccalc.report.chart import Axis, Chart
from roccalc.report.description import Description, View
from roccalc.report.languages import N_
from roccalc.report.phrases import Phrases
from roccalc.report.table import Measure, Table
from roccalc.stats.estimate import Estimate


def _scale(r: MccResult, phrase: Phrases) -> Chart:
    _, value = phrase.gettext, r.mcc.value
    ticks = [(tick, phrase.formats.tick(tick)) for tick in (-1, -0.5, 0, 0.5, 1)]
    axis = Axis(_("MCC: −1 all wrong, 0 chance, 1 all right"), -1, 1, ticks)
    from_chance = r.mcc if value is None else Estimate(value, min(value, 0), max(value, 0))
    rows = [(f"MCC: {phrase.value(r.mcc)}", from_chance)]
    return interval_chart(_("The scale from −1 to +1"), axis, rows, references=[0])


def _table(r: MccResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    rows = [
        Measure(_("MCC"), r.mcc),
        Measure(_("Numerator"), float(r.numerator), "amount"),
        Measure(_("Denominator"), r.denominator, "amount"),
        Measure(_("Accuracy"), r.accuracy, "percent"),
        Measure(_("F1 score"), r.f1),
    ]
    return tables.measures_table(rows, None)


def _paragraph(r: MccResult, phrase: Phrases) -> Iterator[str]:
    yield sentences.class_sizes(r, phrase)
    yield phrase.gettext(
        "The Matthews correlation coefficient was %(mcc)s, accuracy %(accuracy)s and the F1 "
        "score %(f1)s.",
        mcc=phrase.estimate(r.mcc, 0.95),
        accuracy=phrase.value(r.accuracy, "percent"),
        f1=phrase.value(r.f1),
    )


DESCRIPTION: Description[MccResult] = Description(
    result_type=MccResult,
    headline=lambda r, phrase: phrase.headline("MCC", r.mcc),
    paragraph=_paragraph,
    charts={"scale": View(N_("The scale from −1 to +1"), _scale)},
    tables={"measures": View(N_("MCC and its parts"), _table)},
)
