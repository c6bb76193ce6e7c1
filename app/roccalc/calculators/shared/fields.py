"""The kinds of field that options and inputs are made of."""

from enum import Enum, auto
from typing import Annotated, Any

import polars as pl
from pydantic import BeforeValidator, Field, GetPydanticSchema, ValidationInfo, WithJsonSchema
from pydantic_core import core_schema

from roccalc import limits
from roccalc.data.numerals import serialize_number
from roccalc.errors import Problem, Refusal, check_size, past_limit
from roccalc.reading.cells import Mark
from roccalc.reading.numbers import SIGN, Numbers, as_counts, read_number
from roccalc.reading.pasted.lists import Values
from roccalc.reading.tables import TablePart, TableSource


class Trait(Enum):
    """What shared code must know of a field."""

    # A list of values, which may arrive as a file.
    LIST = auto()
    TABLE = auto()
    # Data that is typed into single fields, such as the counts of a 2×2 table.
    TYPED_DATA = auto()
    # Typed data that is a whole table of counts, and so an alternative to the single fields.
    MATRIX = auto()
    # Set by answering a question about the data, so void once that data is replaced.
    ANSWER = auto()
    # May stand several times in a form or a query.
    MANY = auto()
    PROPORTION = auto()
    # On the scale of the scores, which settle a mark in doubt.
    THRESHOLD = auto()
    # Names some of the many columns of scores.
    COLUMNS = auto()
    # A threshold for each of them: by its place, or as `column=threshold`.
    THRESHOLDS = auto()
    # When set, the size of the scores matters, and not only their order.
    GRID = auto()


def _instance_of(*types: type) -> GetPydanticSchema:
    """Checks the container only: its elements are read in bulk."""
    return GetPydanticSchema(lambda *_: core_schema.is_instance_schema(types))


def typed_number(value: object, field: str | None = None) -> Numbers:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Refusal(Problem("wrong_type"))
    return read_number(value, field or "")


def _first_reading(value: object) -> float:
    """Between 0 and 1 there are no thousands, so a mark in doubt is a decimal mark."""
    return float(typed_number(value).values[0])


def amount(value: object, info: ValidationInfo[Any]) -> float:
    """Its size always matters, so a mark in doubt is a question unless `decimal` answers it."""
    typed = typed_number(value, info.field_name)
    decimal = next((mark for mark in SIGN if mark == info.context), None)
    if typed.other_values is not None and decimal is None:
        raise Refusal(typed.question_for_field())
    return float(typed.under(decimal)[0])


def _count(value: object) -> int:
    try:
        count = as_counts(typed_number(value))[0]
    except Refusal as refusal:
        details = {"value": refusal.problems[0].details.get("value", str(value)[:100])}
        raise Refusal(Problem("not_a_count", details)) from None
    if count > limits.TYPED_COUNT:
        raise past_limit("count", limits.TYPED_COUNT, None)
    return int(count)


def _names(value: object) -> object:
    """Empty entries are a form's unticked choices."""
    return [_name(name) for name in as_list(value) if name != ""]


def _thresholds(value: object) -> list[float | None]:
    return [None if each in ("", None) else _first_reading(each) for each in as_list(value)]


def as_list(value: object) -> list[Any]:
    given = list(value) if isinstance(value, list | tuple) else [value]
    check_size("columns", len(given), limits.COLUMNS, None)
    return given


def _name(value: object) -> object:
    """JSON may give a class as 1 or true."""
    if isinstance(value, float):
        return serialize_number(value)
    return str(value) if isinstance(value, int) else value


_CELL: dict[str, Any] = {"type": ["number", "string", "boolean", "null"]}

ValueList = Annotated[
    Values,
    _instance_of(str, bytes, list, pl.Series),
    WithJsonSchema({"anyOf": [{"type": "array", "items": _CELL}, {"type": "string"}]}),
    Trait.LIST,
]
TableData = Annotated[
    TableSource,
    _instance_of(str, bytes, pl.DataFrame, TablePart),
    WithJsonSchema({"type": "string"}),
    Trait.TABLE,
]
Name = Annotated[
    str | None,
    Field(max_length=2 * limits.NAME_CHARACTERS),
    BeforeValidator(_name),
    Trait.ANSWER,
]
Names = Annotated[
    list[str],
    BeforeValidator(_names, json_schema_input_type=list[str] | str),
    Trait.ANSWER,
    Trait.MANY,
]
ColumnName = Annotated[Name, Trait.COLUMNS]
ColumnNames = Annotated[Names, Trait.COLUMNS]
DecimalMark = Annotated[
    Mark | None, Field(description="Overrides the decimal mark found in the data."), Trait.ANSWER
]

AS_DECIMAL = BeforeValidator(_first_reading, json_schema_input_type=float | str | None)
AS_AMOUNT = BeforeValidator(amount, json_schema_input_type=float | str | None)
AS_COUNT = BeforeValidator(_count, json_schema_input_type=int | str | None)

Threshold = Annotated[float | None, AS_DECIMAL, Trait.THRESHOLD]
Thresholds = Annotated[
    list[float | None],
    BeforeValidator(_thresholds, json_schema_input_type=list[float | str | None]),
    Trait.THRESHOLDS,
    Trait.ANSWER,
    Trait.MANY,
]
Confidence = Annotated[
    float,
    Field(ge=0.5, lt=1, description="The level of all intervals, from 0.5."),
    AS_DECIMAL,
    Trait.PROPORTION,
]
MaxFpr = Annotated[
    float | None,
    Field(gt=0, le=1, description="Adds the partial area up to this false positive rate."),
    AS_DECIMAL,
    Trait.PROPORTION,
]
Prevalence = Annotated[
    float | None,
    Field(
        ge=1e-9, le=1 - 1e-9, description="Adds `at_prevalence`, for this proportion of positives."
    ),
    AS_DECIMAL,
    Trait.PROPORTION,
]
