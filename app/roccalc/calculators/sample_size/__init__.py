"""How many cases a study needs: for an AUC, for sensitivity and specificity, or for two AUCs."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from roccalc.analysis import sample_size
from roccalc.analysis.sample_size import SampleSizeResult
from roccalc.calculators.sample_size.report import DESCRIPTION
from roccalc.calculators.sample_size.words import WORDS
from roccalc.calculators.shared.fields import AS_DECIMAL, Confidence, Trait, amount, typed_number
from roccalc.calculators.shared.options import Options
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.data.numerals import serialize_number
from roccalc.errors import Answer, Message, Problem, Refusal
from roccalc.report.languages import N_


def _ratio(value: object, info: ValidationInfo[Any]) -> float:
    """Also as 2:1. A percentage is most likely a prevalence, and is never read as a ratio."""
    if isinstance(value, str) and "%" in value:
        prevalence, answers = float(typed_number(value).values[0]), []
        if 0 < prevalence < 1:
            ratio = float(f"{1 / prevalence - 1:.4g}")
            label = Message("from_prevalence", {"value": value, "ratio": ratio})
            answers.append(Answer("ratio", serialize_number(ratio), label))
        raise Refusal(Problem("wrong_type", {"value": value}, variant="ratio", answers=(*answers,)))
    if isinstance(value, str) and value.count(":") == 1:
        negatives, positives = (float(typed_number(part).values[0]) for part in value.split(":"))
        return negatives / positives if positives else 0
    return amount(value, info)


Ratio = Annotated[
    float,
    Field(ge=0.001, le=100_000),
    BeforeValidator(_ratio, json_schema_input_type=float | str | None),
]


Expected = Annotated[float | None, AS_DECIMAL, Trait.PROPORTION, Trait.TYPED_DATA]

# The fields that each goal must have, and those that it may.
GOALS = {
    "auc": (("auc",), ("power", "ratio", "width")),
    "accuracy": (("prevalence", "width"), ("sensitivity", "specificity")),
    "comparison": (("auc", "second_auc", "correlation"), ("power", "ratio")),
}


class SampleSizeOptions(Options):
    """Fields that belong to another goal are passed over."""

    goal: Literal["auc", "accuracy", "comparison"] = Field(
        "auc", description="An AUC above chance; sensitivity and specificity; or two AUCs."
    )
    auc: Expected = Field(None, ge=0.501, lt=1, description="The AUC that you expect.")
    second_auc: Expected = Field(
        None, ge=0.5, lt=1, description="The AUC to compare it with, on the same cases."
    )
    correlation: Expected = Field(
        None, ge=-0.99, le=0.99, description="Of the two scores, within each class."
    )
    sensitivity: Expected = Field(None, gt=0, lt=1, description="The sensitivity that you expect.")
    specificity: Expected = Field(None, gt=0, lt=1, description="The specificity that you expect.")
    prevalence: Expected = Field(
        None, ge=1e-6, le=1 - 1e-6, description="The proportion of positives among those tested."
    )
    power: Annotated[float, Field(ge=0.5, lt=1), AS_DECIMAL, Trait.PROPORTION] = Field(
        0.8, description="The chance of a significant result, if the expected AUCs are true."
    )
    ratio: Ratio = Field(1.0, description="Negatives for each positive, as 2 or 2:1.")
    width: Annotated[float | None, Field(ge=0.001, lt=1), AS_DECIMAL, Trait.PROPORTION] = Field(
        None, description="The width of the confidence interval, from end to end."
    )
    confidence: Confidence = 0.95

    @model_validator(mode="before")
    @classmethod
    def _of_the_goal(cls, given: dict[str, Any]) -> dict[str, Any]:
        by_goal = {goal: {*needed, *optional} for goal, (needed, optional) in GOALS.items()}
        others = set().union(*by_goal.values()) - by_goal.get(str(given.get("goal", "auc")), set())
        return {name: value for name, value in given.items() if name not in others}


def _analyse(study: Study[SampleSizeOptions]) -> SampleSizeResult:
    options = study.options
    needed, optional = GOALS[options.goal]
    empty = [name for name in needed if getattr(options, name) is None]
    if options.goal == "accuracy" and not options.sensitivity and not options.specificity:
        empty.insert(0, "sensitivity")
    if empty:
        raise Refusal(*(Problem("empty", variant="field", field=name) for name in empty))
    given = {name: getattr(options, name) for name in (*needed, *optional, "confidence")}
    if options.goal == "accuracy":
        return sample_size.for_accuracy(**given)
    return (sample_size.for_auc if options.goal == "auc" else sample_size.for_comparison)(**given)


CALCULATOR = Calculator(
    id="sample-size",
    title=N_("ROC sample size calculator"),
    summary=N_(
        "Find out how many cases your study needs: to show an AUC above chance, to measure "
        "sensitivity and specificity, or to compare two AUCs."
    ),
    starts_from="nothing",
    article_date=date(2027, 1, 4),
    options=SampleSizeOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "auc": "0.7",
        "second_auc": "0.8",
        "correlation": "0.5",
        "sensitivity": "0.9",
        "specificity": "0.85",
        "prevalence": "0.2",
        "width": "0.15",
    },
    related=("roc-auc", "compare-curves", "markers", "confusion-matrix"),
)
