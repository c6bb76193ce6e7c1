"""What all results share."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import Field, GetPydanticSchema, PlainSerializer, SerializationInfo
from pydantic_core import core_schema

from roccalc.errors import Message, Picker
from roccalc.report.languages import Language
from roccalc.report.wording import say

T = TypeVar("T")

_UNCHECKED = GetPydanticSchema(lambda *_: core_schema.any_schema())


@dataclass(frozen=True)
class Notice:
    """Something to know about a result, in the language asked for."""

    code: str
    message: str


def _in_words(notices: list[Message], info: SerializationInfo[Language]) -> list[Notice]:
    return [Notice(notice.code, say(notice, info.context)) for notice in notices]


# For charts, tables and links; never part of a JSON reply.
Internal = Annotated[T, _UNCHECKED, Field(exclude=True)]
Notices = Annotated[list[Message], _UNCHECKED, PlainSerializer(_in_words)]


@dataclass(frozen=True, kw_only=True)
class Result:
    notices: Notices
    # The table that was read, so that the visitor can pick other columns.
    picker: Internal[Picker | None] = None
