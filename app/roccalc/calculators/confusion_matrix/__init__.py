"""Every measure of a confusion matrix, from four counts or from labels and predictions."""

from datetime import date
from typing import Annotated, Any

from pydantic import Field, PlainValidator, model_validator

from roccalc.analysis import confusion_matrix
from roccalc.analysis.confusion_matrix import ConfusionResult
from roccalc.calculators.confusion_matrix.report import DESCRIPTION
from roccalc.calculators.confusion_matrix.words import WORDS
from roccalc.calculators.shared.counts import CountOptions
from roccalc.calculators.shared.fields import AS_DECIMAL, Confidence, Prevalence, Trait
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.data.count_table import CountTable
from roccalc.data.roles import CLASS_LABELS, FREQUENCIES, PREDICTIONS
from roccalc.errors import Answer, Message, Refusal, ask
from roccalc.reading.count_table import read_count_table
from roccalc.report.languages import N_
from roccalc.stats.estimate import ProportionMethod


class ConfusionOptions(CountOptions):
    """Labels and predictions, or a table of them, win over `matrix`, and that over four counts."""

    matrix: Annotated[
        CountTable | None,
        PlainValidator(
            lambda given: read_count_table(*given),
            json_schema_input_type=str | list[list[int | str]] | None,
        ),
        Trait.TYPED_DATA,
        Trait.MATRIX,
    ] = Field(None, description="A square table of counts, with the true classes in its rows.")
    prevalence: Prevalence = None
    beta: Annotated[float, Field(ge=0.01, le=100), AS_DECIMAL] = Field(
        2, description="How many times as much as precision sensitivity counts in `f_beta`."
    )
    interval: ProportionMethod = Field("wilson", description="The interval for proportions.")
    confidence: Confidence = 0.95

    @model_validator(mode="before")
    @classmethod
    def _hand_positive_to_matrix(cls, values: dict[str, Any]) -> dict[str, Any]:
        if "matrix" not in values:
            return values
        given = values.get("positive", "")
        names = given if isinstance(given, list | tuple) else [given]
        return values | {"matrix": (values["matrix"], "; ".join(str(n) for n in names if n != ""))}


def _with_positive_class(table: CountTable) -> CountTable:
    if table.positive or len(table.classes) > 2:
        return table
    answers = (Answer("positive", n, Message("class_name", {"value": n})) for n in table.classes)
    raise Refusal(ask("choose_positive", "positive", tuple(answers)))


def _analyse(study: Study[ConfusionOptions]) -> ConfusionResult:
    options = study.options
    return confusion_matrix.analyse(
        study.data or (_with_positive_class(options.matrix) if options.matrix else options.counts),
        prevalence=options.prevalence,
        beta=options.beta,
        interval=options.interval,
        confidence=options.confidence,
    )


CALCULATOR = Calculator(
    id="confusion-matrix",
    title=N_("Confusion matrix calculator"),
    summary=N_(
        "Enter a confusion matrix or 2×2 diagnostic table, or paste true and predicted "
        "classes, to get sensitivity, specificity, predictive values and more, with "
        "confidence intervals."
    ),
    starts_from="counts",
    article_date=date(2027, 1, 2),
    roles=(CLASS_LABELS, PREDICTIONS, FREQUENCIES),
    options=ConfusionOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={"tp": "45", "fp": "5", "fn": "10", "tn": "50"},
    related=("mcc", "compare-models", "odds-ratio", "roc-auc"),
)
