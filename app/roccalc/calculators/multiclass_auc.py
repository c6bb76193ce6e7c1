"""AUCs for more than two classes: each against the rest, their means, and Hand and Till's."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from roccalc import limits
from roccalc.calculators.fields import Confidence
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Internal, Result
from roccalc.calculators.settled import Settled, spell_options
from roccalc.calculators.tabular import LabelledInputs, reading_notices, settle_rows
from roccalc.errors import Problem, Refusal
from roccalc.reading.class_scores import pick_class_labels, read_class_scores
from roccalc.reading.rows import Rows
from roccalc.reading.sources import has_table, open_table
from roccalc.report import roc_views, tables
from roccalc.report.charts import Chart
from roccalc.report.languages import N_, Language
from roccalc.report.terms import MEAN_AREAS, Phrases
from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.estimate import Estimate
from roccalc.stats.multiclass_auc import class_curves
from roccalc.stats.multiclass_confusion import mean
from roccalc.stats.sweep import Sweep


class MulticlassInputs(LabelledInputs):
    """The table has the true labels and, headed by each class's name, that class's scores."""

    confidence: Confidence = 0.95


@dataclass(frozen=True)
class ClassArea:
    """`against` has this class's AUC against each class alone, and null against itself."""

    name: str
    column: str | None
    cases: int
    auc: Estimate
    against: list[float | None]


@dataclass(frozen=True, kw_only=True)
class MulticlassResult(Result):
    total: int
    dropped: int
    confidence: float
    classes: list[ClassArea]
    macro: Estimate
    weighted: Estimate
    hand_till: Estimate
    rows: Internal[Rows]
    sweeps: Internal[list[Sweep]]


def compute(inputs: MulticlassInputs) -> MulticlassResult:
    if not has_table(inputs.table):
        raise Refusal(Problem("empty", field="table"))
    given = inputs.given("label_column", "count_column")
    with open_table(inputs.table, "table", inputs.sheet, given, pick_class_labels) as source:
        data = read_class_scores(source, inputs.decimal)
    rows = data.rows
    scores = [rows.used(numbers.values) for numbers in data.score_columns]
    curves = class_curves(rows.used(data.classes.codes), scores, rows.counts)
    classes = [
        ClassArea(
            name,
            data.score_columns[code].column.name,
            sweep.positives,
            estimate_area(sweep, inputs.confidence).preferred,
            [
                None if other == code else auc
                for other, auc in enumerate(curves.pairwise[code].tolist())
            ],
        )
        for code, (name, sweep) in enumerate(zip(data.classes.names, curves.sweeps, strict=True))
    ]
    areas = [each.auc for each in classes]
    return MulticlassResult(
        total=curves.sweeps[0].total,
        dropped=rows.dropped,
        confidence=inputs.confidence,
        classes=classes,
        macro=mean(areas, [1] * len(classes)),
        weighted=mean(areas, [each.cases for each in classes]),
        hand_till=Estimate(curves.hand_till),
        rows=rows,
        sweeps=curves.sweeps,
        notices=reading_notices(rows),
        picker=source.picker,
    )


def _settle(inputs: MulticlassInputs, result: MulticlassResult) -> Settled:
    roles = ["label_column", *[None] * len(result.classes)]
    return settle_rows(result.rows, roles) | spell_options(confidence=inputs.confidence)


def _chart(result: MulticlassResult, language: Language) -> Chart:
    curves = [
        (c.name, sweep, c.auc) for c, sweep in zip(result.classes, result.sweeps, strict=True)
    ]
    return roc_views.curves_chart(curves[: limits.CURVES], result.confidence, language)


def _summary_table(result: MulticlassResult, language: Language) -> pl.DataFrame:
    rows = [(language.gettext(name), getattr(result, key)) for key, name in MEAN_AREAS.items()]
    return tables.estimates_table(rows, None, language)


def _classes_table(result: MulticlassResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    headings = {"name": _("Class"), "cases": _("Cases")}
    headings |= tables.estimate_headings("auc", "AUC", result.confidence, language)
    return tables.attributes_table(result.classes, headings).with_columns(
        pl.Series(
            _("AUC against “%(name)s”", name=other.name), [c.against[i] for c in result.classes]
        )
        for i, other in enumerate(result.classes)
    )


CALCULATOR = Calculator(
    id="multiclass-auc",
    title=N_("Multiclass AUC calculator"),
    summary=N_(
        "Paste true classes with one column of scores for each class to get every class’s AUC, "
        "their means, and Hand and Till’s measure."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 2),
    inputs=MulticlassInputs,
    result=MulticlassResult,
    compute=compute,
    example={
        "table": "y; A; B; C\n"
        "A; 0.7; 0.2; 0.1\nA; 0.6; 0.1; 0.3\nA; 0.5; 0.4; 0.1\nA; 0.3; 0.5; 0.2\nA; 0.8; 0.1; 0.1\n"
        "B; 0.2; 0.6; 0.2\nB; 0.4; 0.4; 0.2\nB; 0.1; 0.7; 0.2\nB; 0.3; 0.2; 0.5\n"
        "C; 0.1; 0.2; 0.7\nC; 0.2; 0.5; 0.3\nC; 0.4; 0.2; 0.4"
    },
    settle=_settle,
    headline=lambda result, language: Phrases(language).headline(
        language.gettext(MEAN_AREAS["macro"]), result.macro
    ),
    charts={"roc": View(N_("ROC curves"), _chart)},
    tables={
        "summary": View(N_("Mean AUCs"), _summary_table),
        "classes": View(N_("Each class against the rest"), _classes_table),
    },
    related=("roc-auc", "confusion-matrix", "compare-curves", "sample-size"),
)
