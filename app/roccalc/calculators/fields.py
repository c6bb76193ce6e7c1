"""The kinds of field that input models are made of."""

from enum import Enum, auto
from typing import Annotated, Any

import polars as pl
from pydantic import BeforeValidator, Field, GetPydanticSchema, WithJsonSchema
from pydantic_core import core_schema

from roccalc import limits
from roccalc.errors import Problem, Refusal, past_limit
from roccalc.reading.cells import Mark
from roccalc.reading.numbers import Numbers, as_counts, read_number
from roccalc.reading.pasted.lists import Values
from roccalc.reading.tables import TableSource


class Kind(Enum):
    # Bulk data, which may arrive as a file.
    DATA = auto()
    # Set by answering a question about the data, so void once that data is replaced.
    ANSWER = auto()
    # May stand several times in a form or a query.
    MANY = auto()
    # When set, it can make seconds of work out of little data.
    COSTLY = auto()


def _instance_of(*types: type) -> GetPydanticSchema:
    """Checks the container only: its elements are read in bulk."""
    return GetPydanticSchema(lambda *_: core_schema.is_instance_schema(types))


def _typed_number(value: object) -> Numbers:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Refusal(Problem("wrong_type"))
    return read_number(value, "")


def _proportion(value: object) -> float:
    """Between 0 and 1 there are no thousands, so a mark in doubt is a decimal mark."""
    return float(_typed_number(value).values[0])


def _count(value: object) -> int:
    try:
        count = as_counts(_typed_number(value))[0]
    except Refusal as refusal:
        details = {"value": refusal.problems[0].details.get("value", str(value)[:100])}
        raise Refusal(Problem("not_a_count", details)) from None
    if count > limits.TYPED_COUNT:
        raise past_limit("count", limits.TYPED_COUNT, None)
    return int(count)


def amount(typed: Numbers, field: str, decimal: Mark | None, least: float, most: float) -> float:
    """A typed number whose size always matters, so that a mark in doubt is always a question."""
    if typed.other_values is not None and decimal is None:
        raise Refusal(typed.question_for_field(field))
    value = float(typed.under(decimal)[0])
    if not least <= value <= most:
        limit, variant = (least, "ge") if value < least else (most, "le")
        raise Refusal(Problem("out_of_range", {"limit": limit}, variant=variant, field=field))
    return value


def _names(value: object) -> object:
    """Empty entries are a form's unticked choices."""
    names = [_name(name) for name in (value if isinstance(value, list) else [value]) if name != ""]
    if len(names) > limits.COLUMNS:
        raise past_limit("columns", limits.COLUMNS, None)
    return names


def _name(value: object) -> object:
    """JSON may give a class as 1 or true."""
    return str(value) if isinstance(value, int | float) else value


_NUMBER_OR_TEXT: dict[str, Any] = {"type": ["number", "string", "null"]}
_CELL: dict[str, Any] = {"type": ["number", "string", "boolean", "null"]}

ValueList = Annotated[
    Values,
    _instance_of(str, bytes, list, pl.Series),
    WithJsonSchema({"anyOf": [{"type": "array", "items": _CELL}, {"type": "string"}]}),
    Kind.DATA,
]
TableData = Annotated[
    TableSource,
    _instance_of(str, bytes, pl.DataFrame),
    WithJsonSchema({"type": "string"}),
    Kind.DATA,
]
Name = Annotated[
    str | None,
    Field(max_length=2 * limits.NAME_CHARACTERS),
    BeforeValidator(_name),
    Kind.ANSWER,
]
Names = Annotated[list[str], BeforeValidator(_names), Kind.ANSWER, Kind.MANY]
DecimalMark = Annotated[
    Mark | None, Field(description="Overrides the decimal mark found in the data."), Kind.ANSWER
]
# Keeps both readings of a number such as 1.200, until it is known whether they differ in effect.
TypedNumber = Annotated[
    Numbers | None,
    _instance_of(Numbers),
    BeforeValidator(_typed_number),
    WithJsonSchema(_NUMBER_OR_TEXT),
]
AS_PROPORTION = BeforeValidator(_proportion, json_schema_input_type=float | str | None)
AS_COUNT = BeforeValidator(_count, json_schema_input_type=int | str | None)

Confidence = Annotated[
    float, Field(ge=0.5, lt=1, description="The level of all intervals, from 0.5."), AS_PROPORTION
]
Count = Annotated[int, AS_COUNT]
MaxFpr = Annotated[
    float | None,
    Field(gt=0, le=1, description="Adds the partial area up to this false positive rate."),
    AS_PROPORTION,
]
Prevalence = Annotated[
    float | None,
    Field(ge=1e-9, le=1 - 1e-9, description="Adds `at_prevalence`, for this share of positives."),
    AS_PROPORTION,
]
