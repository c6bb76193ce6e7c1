"""The base of every input model, and pydantic's errors as refusals."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from roccalc.calculators.fields import Kind
from roccalc.errors import Problem, Refusal

MOST_PROBLEMS = 20
BOUNDS = ("ge", "gt", "le", "lt")


class Inputs(BaseModel):
    """One model for the form, the link, the JSON request and the OpenAPI document."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    @cache
    def fields_of(cls, kind: Kind) -> tuple[str, ...]:
        return tuple(name for name, field in cls.model_fields.items() if kind in field.metadata)


ModelT = TypeVar("ModelT", bound=BaseModel)


def validate(model: type[ModelT], values: Mapping[str, Any]) -> ModelT:
    """A field left empty takes its default, but a misspelt one is refused even when empty."""
    filled = {
        name: value
        for name, value in values.items()
        if name not in model.model_fields or not _is_unset(value)
    }
    try:
        return model.model_validate(filled)
    except ValidationError as error:
        raise Refusal(*map(_problem, error.errors(include_url=False)[:MOST_PROBLEMS])) from None


def _is_unset(value: object) -> bool:
    return value is None or (isinstance(value, str) and (not value or value.isspace()))


def _problem(error: ErrorDetails) -> Problem:
    field, context = str(error["loc"][0])[:100], error.get("ctx", {})
    if isinstance(refusal := context.get("error"), Refusal):
        return replace(refusal.problems[0], field=field)
    if bound := next((bound for bound in BOUNDS if bound in context), None):
        return Problem("out_of_range", {"limit": context[bound]}, variant=bound, field=field)
    if error["type"] == "literal_error" and isinstance(error["input"], str):
        choices = tuple(re.findall("'([^']*)'", context["expected"]))
        return Problem("not_a_choice", {"value": error["input"]}, field=field, choices=choices)
    if error["type"] == "missing":
        return Problem("empty", variant="field", field=field)
    return Problem(
        "unknown_field" if error["type"] == "extra_forbidden" else "wrong_type", field=field
    )
