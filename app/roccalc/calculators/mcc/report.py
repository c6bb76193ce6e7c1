"""The MCC on its scale and in a table."""

from roccalc.analysis.mcc import MccResult
from roccalc.calculators.mcc import paragraphs
from roccalc.calculators.shared import tables
from roccalc.calculators.shared.charts import interval_chart
from roccalc.calculators.shared.paper_tables import cross_table
from roccalc.report.chart import Axis, Chart
from roccalc.report.description import Description, View, captioned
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
    mcc, *others = _measures(r, phrase)
    parts = [
        Measure(_("Numerator"), float(r.numerator), "amount"),
        Measure(_("Denominator"), r.denominator, "amount"),
    ]
    return tables.measures_table([mcc, *parts, *others], r.confidence, is_note_first=True)


def _measures(r: MccResult, phrase: Phrases) -> list[Measure]:
    _ = phrase.gettext
    return [
        Measure(_("MCC"), r.mcc),
        Measure(_("Accuracy"), r.accuracy, "percent"),
        Measure(_("F1 score"), r.f1),
    ]


DESCRIPTION: Description[MccResult] = Description(
    result_type=MccResult,
    headline=lambda r, phrase: phrase.headline("MCC", r.mcc, r.confidence),
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    charts={
        "scale": View(
            N_("The scale from −1 to +1"),
            _scale,
            caption=captioned(N_("The MCC with its confidence interval")),
        )
    },
    tables={
        "measures": View(
            N_("MCC and its parts"),
            _table,
            caption=captioned(N_("Classification performance")),
            paper_form=lambda r, p: tables.measures_table(_measures(r, p), r.confidence),
        ),
        "matrix": View(
            N_("Confusion matrix"),
            lambda r, phrase: cross_table(r, r.subject, phrase),
            caption=captioned(N_("Test results against the true classes")),
        ),
    },
)
