"""Each class's AUC and their means in a chart and tables."""

from dataclasses import replace

from roccalc import limits
from roccalc.analysis.multiclass_auc import MulticlassResult
from roccalc.calculators.multiclass_auc import paragraphs
from roccalc.calculators.shared import tables
from roccalc.calculators.shared.charts import curves_chart
from roccalc.report.chart import Chart
from roccalc.report.description import Description, View, captioned
from roccalc.report.languages import N_
from roccalc.report.phrases import Phrases
from roccalc.report.table import Estimates, Figures, Measure, Table, Texts


def _chart(r: MulticlassResult, phrase: Phrases) -> Chart:
    curves = [(each.name, each.sweep, each.auc) for each in r.classes[: limits.CURVES]]
    chart = curves_chart(curves, r.confidence, phrase)
    if len(curves) == len(r.classes):
        return chart
    caption = phrase.gettext(
        "Showing the first %(shown)s of %(total)s classes.",
        shown=len(curves),
        total=len(r.classes),
    )
    return replace(chart, caption=caption)


def _summary_table(r: MulticlassResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    rows = [
        Measure(_("Macro-averaged AUC"), r.macro),
        Measure(_("Weighted AUC"), r.weighted),
        Measure(_("Hand and Till’s measure"), r.hand_till),
    ]
    return tables.measures_table(rows, r.confidence, is_note_first=True)


def _classes_table(r: MulticlassResult, phrase: Phrases) -> Table:
    _, classes = phrase.gettext, r.classes
    against = [
        Figures(
            _("AUC against “%(name)s”", name=other.name),
            [each.against[index] for each in classes],
            lambda auc: "–" if auc is None else phrase.formats.fixed(auc),
        )
        for index, other in enumerate(classes)
    ]
    method = 3 + len(against)
    return Table(
        [
            Texts(_("Class"), [each.name for each in classes]),
            Figures(_("Cases"), [each.cases for each in classes], "count"),
            Estimates("AUC", [each.auc for each in classes], r.confidence),
            *against,
            Texts(_("Interval by"), [phrase.method(each.auc) for each in classes]),
        ],
        notes=[
            _("In brackets: %(interval)s.", interval=phrase.ci(r.confidence)),
            _("Against one class, the AUC is that of the row’s score on those two classes alone."),
        ],
        parts=[[1, 2, method], range(3, method)],
    )


DESCRIPTION: Description[MulticlassResult] = Description(
    result_type=MulticlassResult,
    headline=lambda r, phrase: phrase.headline(
        phrase.gettext("Macro-averaged AUC"), r.macro, r.confidence
    ),
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    charts={
        "roc": View(
            N_("ROC curves"),
            _chart,
            caption=captioned(N_("ROC curve of each class against the rest")),
        )
    },
    tables={
        "summary": View(N_("Mean AUCs"), _summary_table),
        "classes": View(
            N_("Each class against the rest"),
            _classes_table,
            caption=captioned(
                N_("AUC of each class against the rest and against each other class")
            ),
        ),
    },
)
