"""How many cases a study needs to show an AUC above chance, or to measure it closely."""

from datetime import date
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo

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


class SampleSizeOptions(Options):
    auc: Annotated[float, Field(ge=0.501, lt=1), AS_DECIMAL, Trait.PROPORTION, Trait.TYPED_DATA] = (
        Field(description="The AUC that you expect.")
    )
    power: Annotated[float, Field(ge=0.5, lt=1), AS_DECIMAL, Trait.PROPORTION] = Field(
        0.8, description="The chance of a significant result, if that AUC is true."
    )
    ratio: Ratio = Field(1.0, description="Negatives for each positive, as 2 or 2:1.")
    width: Annotated[float | None, Field(ge=0.001, lt=1), AS_DECIMAL, Trait.PROPORTION] = Field(
        None, description="Adds the cases needed for an interval this wide from end to end."
    )
    confidence: Confidence = 0.95


def _analyse(study: Study[SampleSizeOptions]) -> SampleSizeResult:
    options = study.options
    return sample_size.analyse(
        auc=options.auc,
        power=options.power,
        ratio=options.ratio,
        width=options.width,
        confidence=options.confidence,
    )


CALCULATOR = Calculator(
    id="sample-size",
    title=N_("ROC sample size calculator"),
    summary=N_(
        "Enter the expected AUC to find out how many positive and negative cases your study needs."
    ),
    starts_from="nothing",
    article_date=date(2027, 1, 2),
    options=SampleSizeOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={"auc": "0.7", "width": "0.15"},
    related=("roc-auc", "compare-curves", "confusion-matrix", "odds-ratio"),
)
