"""Every measure of a confusion matrix, from four counts or from labels and predictions."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

import numpy as np
import polars as pl
from pydantic import Field

from roccalc import limits
from roccalc.calculators.counts import CountInputs, settle_counts
from roccalc.calculators.fields import AS_PROPORTION, Confidence, Name, Prevalence, ValueList
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Internal, Result
from roccalc.calculators.scored import TwoClassInputs
from roccalc.calculators.settled import Settled, spell_options
from roccalc.calculators.tabular import settle_rows
from roccalc.errors import Message, Problem, Refusal, past_limit
from roccalc.reading.labels import Classes, positive_code, read_classes
from roccalc.reading.pasted.lists import ListField, is_empty
from roccalc.reading.rows import Rows
from roccalc.reading.selection import pick_predictions
from roccalc.reading.sources import has_table, open_source
from roccalc.report import tables
from roccalc.report.languages import N_, Language
from roccalc.report.terms import CELLS, MANY_CLASS_MEASURES, MEASURES, Phrases
from roccalc.stats.confusion import Matrix, Measures, f_score, measure
from roccalc.stats.estimate import Estimate, ProportionMethod
from roccalc.stats.multiclass_confusion import (
    ClassMeasures,
    against_the_rest,
    cross_count,
    measure_classes,
)
from roccalc.stats.prevalence import AtPrevalence, at_prevalence

ROLES = ("label_column", "prediction_column", "count_column")


class ConfusionInputs(TwoClassInputs, CountInputs):
    """Labels and predictions, or a table of them, win over the four counts."""

    predictions: ValueList = Field("", description="The predicted class of each case.")
    prediction_column: Name = None
    prevalence: Prevalence = None
    beta: Annotated[float, Field(ge=0.01, le=100), AS_PROPORTION] = 2
    interval: ProportionMethod = "wilson"
    confidence: Confidence = 0.95


@dataclass(frozen=True, kw_only=True)
class ConfusionResult(Result):
    """`matrix` has the true classes in its rows, sorted. From four counts, both are null."""

    confidence: float
    classes: list[str] | None = None
    matrix: list[list[int]] | None = None
    dropped: int = 0
    rows: Internal[Rows | None] = None


@dataclass(frozen=True, kw_only=True)
class TwoClassResult(ConfusionResult, Measures):
    positive: str | None
    beta: float
    f_beta: Estimate
    at_prevalence: AtPrevalence | None


@dataclass(frozen=True, kw_only=True)
class ManyClassResult(ConfusionResult, ClassMeasures):
    pass


def compute(inputs: ConfusionInputs) -> TwoClassResult | ManyClassResult:
    if not has_table(inputs.table) and is_empty(inputs.labels) and is_empty(inputs.predictions):
        return _two_classes(
            inputs, inputs.matrix(), None, ConfusionResult(confidence=inputs.confidence, notices=[])
        )

    lists = (
        ListField("labels", inputs.labels, "labels"),
        ListField("predictions", inputs.predictions, "labels"),
    )
    with open_source(
        lists, inputs.table, inputs.sheet, inputs.given(*ROLES), pick_predictions
    ) as source:
        true, called = read_classes(*source.columns)
        rows = Rows(source, [true, called], source.counts(inputs.decimal))
        true, called = _only_classes_in_use(true, called, rows)
        matrix = cross_count(
            rows.used(true.codes), rows.used(called.codes), len(true.keys), rows.counts
        )
        if not (matrix.any(axis=0) & matrix.any(axis=1)).any() and len(matrix) > 2:
            raise called.column.refuse("no_common_class", int(called.is_present.argmax()))
        positive = positive_code(true, inputs.positive) if len(matrix) <= 2 else None

    unseen = [name for name, size in zip(true.names, matrix.sum(axis=1), strict=True) if not size]
    common = ConfusionResult(
        confidence=inputs.confidence,
        classes=true.names,
        matrix=matrix.tolist(),
        dropped=rows.dropped,
        rows=rows,
        picker=source.picker,
        notices=[Message("unseen_prediction", {"value": name}) for name in unseen[:3]],
    )
    if positive is not None:
        return _two_classes(
            inputs, against_the_rest(matrix, positive), true.names[positive], common
        )
    if inputs.prevalence:
        raise Refusal(Problem("needs_both_classes", field="prevalence"))
    measures = measure_classes(matrix, inputs.confidence, inputs.interval)
    return ManyClassResult(**vars(common), **vars(measures))


def _only_classes_in_use(true: Classes, called: Classes, rows: Rows) -> tuple[Classes, Classes]:
    """Sorted. Two classes both stay, so that a class lost to gaps gives undefined figures."""
    size = len(true.keys)
    if size > limits.CLASSES:
        raise past_limit("classes", limits.CLASSES, called.column.field)
    is_kept = None
    if size > 2 and (rows.dropped or rows.counts is not None):
        is_kept = (
            np.bincount(np.append(rows.used(true.codes), rows.used(called.codes)), minlength=size)
            > 0
        )
    return true.sorted(is_kept), called.sorted(is_kept)


def _two_classes(
    inputs: ConfusionInputs, matrix: Matrix, positive: str | None, common: ConfusionResult
) -> TwoClassResult:
    if inputs.prevalence and not (matrix.positives and matrix.negatives):
        raise Refusal(Problem("needs_both_classes", field="prevalence"))
    measures = measure(matrix, inputs.confidence, inputs.interval)
    return TwoClassResult(
        **vars(common),
        **vars(measures),
        positive=positive,
        beta=inputs.beta,
        f_beta=f_score(matrix, inputs.beta),
        at_prevalence=at_prevalence(measures, inputs.prevalence) if inputs.prevalence else None,
    )


def _settle(inputs: ConfusionInputs, result: TwoClassResult | ManyClassResult) -> Settled:
    return (
        settle_rows(result.rows, ROLES[:2], ("labels", "predictions"))
        if result.rows
        else settle_counts(inputs.matrix())
    ) | spell_options(
        positive=result.positive if isinstance(result, TwoClassResult) else None,
        prevalence=inputs.prevalence,
        beta=inputs.beta,
        interval=inputs.interval,
        confidence=inputs.confidence,
    )


def _headline(result: TwoClassResult | ManyClassResult, language: Language) -> tuple[str, str, str]:
    return Phrases(language).headline(
        language.gettext("Accuracy"), result.accuracy, result.confidence, "percent"
    )


def _matrix_table(result: TwoClassResult | ManyClassResult, language: Language) -> pl.DataFrame:
    if isinstance(result, TwoClassResult):
        return tables.matrix_table(result, language)
    _ = language.gettext
    headings = [_("Called “%(name)s”", name=name) for name in result.classes or ()]
    counts = pl.DataFrame(result.matrix, schema=headings, orient="row")
    return counts.insert_column(0, pl.Series(_("True class"), result.classes))


def _measures_table(result: TwoClassResult | ManyClassResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    if isinstance(result, ManyClassResult):
        rows = [(_(name), getattr(result, key)) for key, name in MANY_CLASS_MEASURES.items()]
        return tables.estimates_table(rows, result.confidence, language)
    rows = [
        *tables.named_measures(result, language),
        (f"Fβ (β = {language.formats.exact(result.beta)})", result.f_beta),
    ]
    if own := result.at_prevalence:
        at = _(
            "at a prevalence of %(prevalence)s", prevalence=language.formats.level(own.prevalence)
        )
        rows += [(f"{_(MEASURES[key])}, {at}", getattr(own, key)) for key in ("precision", "npv")]
    return tables.estimates_table(rows, result.confidence, language)


def _classes_table(result: TwoClassResult | ManyClassResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    headings = {cell: _(name) for cell, name in CELLS.items()}
    for key in ("precision", "sensitivity", "specificity"):
        headings |= tables.estimate_headings(key, _(MEASURES[key]), result.confidence, language)
    each = result.per_class if isinstance(result, ManyClassResult) else []
    table = tables.attributes_table(each, headings | {"f1.value": _("F1 score")})
    return table.insert_column(0, pl.Series(_("Class"), result.classes))


CALCULATOR: Calculator[ConfusionInputs, TwoClassResult | ManyClassResult] = Calculator(
    id="confusion-matrix",
    title=N_("Confusion matrix calculator"),
    summary=N_(
        "Enter four counts, or paste labels and predictions, to get sensitivity, specificity, "
        "predictive values and more, with confidence intervals."
    ),
    starts_from="counts",
    article_date=date(2027, 1, 2),
    inputs=ConfusionInputs,
    result=TwoClassResult | ManyClassResult,
    compute=compute,
    example={"tp": "45", "fp": "5", "fn": "10", "tn": "50"},
    settle=_settle,
    headline=_headline,
    tables={
        "matrix": View(N_("Confusion matrix"), _matrix_table),
        "measures": View(N_("All measures"), _measures_table),
        "classes": View(
            N_("Each class against the rest"),
            _classes_table,
            lambda r: isinstance(r, ManyClassResult),
        ),
    },
    related=("mcc", "compare-models", "odds-ratio", "roc-auc"),
)
