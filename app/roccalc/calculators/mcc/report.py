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


def _scale(r: MccResult, phrase: Phrases) -> Chart:
    _ = phrase.gettext
    ticks = [(tick, phrase.formats.tick(tick)) for tick in (-1, -0.5, 0, 0.5, 1)]
    axis = Axis(_("MCC: −1 all wrong, 0 chance, 1 all right"), -1, 1, ticks)
    shown = phrase.estimate(r.mcc, r.confidence) if r.mcc.low is not None else phrase.value(r.mcc)
    rows = [(f"MCC: {shown}", r.mcc)]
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
    return tables.measures_table(rows, r.confidence, is_note_first=True)


def _paragraph(r: MccResult, phrase: Phrases) -> Iterator[str]:
    yield sentences.class_sizes(r, phrase)
    _ = phrase.gettext
    yield from sentences.interval_methods(
        phrase, (_("MCC"), r.mcc), (_("Accuracy"), r.accuracy), (_("F1 score"), r.f1)
    )
    yield _(
        "The Matthews correlation coefficient was %(mcc)s, accuracy %(accuracy)s and the F1 "
        "score %(f1)s.",
        mcc=phrase.estimate(r.mcc, r.confidence),
        accuracy=phrase.estimate(r.accuracy, r.confidence, "percent"),
        f1=phrase.estimate(r.f1, r.confidence),
    )


DESCRIPTION: Description[MccResult] = Description(
    result_type=MccResult,
    headline=lambda r, phrase: phrase.headline("MCC", r.mcc, r.confidence),
    paragraph=_paragraph,
    charts={"scale": View(N_("The scale from −1 to +1"), _scale)},
    tables={"measures": View(N_("MCC and its parts"), _table)},
)
