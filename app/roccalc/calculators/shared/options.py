"""The base of every calculator's options, and pydantic's errors as refusals."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from roccalc.calculators.shared.fields import Trait
from roccalc.errors import Answer, Message, Problem, Refusal

MOST_PROBLEMS = 20
BOUNDS = ("ge", "gt", "le", "lt")


class Options(BaseModel):
    """One model for the form, the link, the JSON request, the library and the command."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    @cache
    def fields_with(cls, trait: Trait) -> tuple[str, ...]:
        return tuple(name for name, field in cls.model_fields.items() if trait in field.metadata)


ModelT = TypeVar("ModelT", bound=BaseModel)


def validate(model: type[ModelT], values: Mapping[str, Any], decimal: object = None) -> ModelT:
    """A field left empty takes its default, but a misspelt one is refused even when empty."""
    filled = {
        name: value
        for name, value in values.items()
        if name not in model.model_fields or not is_unset(value)
    }
    try:
        return model.model_validate(filled, context=decimal or filled.get("decimal"))
    except ValidationError as error:
        errors = error.errors(include_url=False)[:MOST_PROBLEMS]
        raise Refusal(*(_problem(each, model, values) for each in errors)) from None


def is_unset(value: object) -> bool:
    return value is None or (isinstance(value, str) and (not value or value.isspace()))


def _problem(error: ErrorDetails, model: type[BaseModel], values: Mapping[str, Any]) -> Problem:
    field, context = str(error["loc"][0])[:100], error.get("ctx", {})
    if isinstance(refusal := context.get("error"), Refusal):
        return replace(refusal.problems[0], field=field)
    if bound := next((bound for bound in BOUNDS if bound in context), None):
        is_proportion = Trait.PROPORTION in model.model_fields[field].metadata
        answers = _as_percentage(field, values[field]) if is_proportion and bound[0] == "l" else ()
        limit = {"limit": int(context[bound]) if context[bound] % 1 == 0 else context[bound]}
        return Problem("out_of_range", limit, variant=bound, field=field, answers=answers)
    if error["type"] == "literal_error" and isinstance(error["input"], str):
        choices = tuple(re.findall("'([^']*)'", context["expected"]))
        return Problem("not_a_choice", {"value": error["input"]}, field=field, choices=choices)
    if error["type"] == "missing":
        return Problem("empty", variant="field", field=field)
    if error["type"] == "extra_forbidden":
        return Problem("unknown_field", field=field)
    return Problem("wrong_type", field=field)


def _as_percentage(field: str, typed: object) -> tuple[Answer, ...]:
    """Whoever gives a power of 90 most likely means 90%."""
    text = str(typed).strip()
    if not re.fullmatch(r"\d\d?([.,]\d+)?", text):
        return ()
    label = Message("as_percentage", {"value": text})
    return (Answer(field, f"{text}%", label),)
