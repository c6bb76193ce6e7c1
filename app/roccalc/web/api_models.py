"""The API's bodies that belong to no single calculator."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from roccalc.calculators import BY_ID
from roccalc.report.languages import DEFAULT_LANGUAGE, LANGUAGES

if TYPE_CHECKING:
    LanguageCode = str
    CalculatorId = str
else:
    LanguageCode, CalculatorId = Literal[*LANGUAGES], Literal[*BY_ID]


class LanguageChoice(BaseModel):
    lang: LanguageCode = Field(
        DEFAULT_LANGUAGE.code, description="For messages and links. Never changes a number."
    )


class LinkRequest(LanguageChoice):
    model_config = ConfigDict(extra="forbid")

    calculator: CalculatorId
    inputs: dict[str, Any] = Field(description="What the calculator's own route takes.")


class LinkReply(BaseModel):
    url: str
    stored: bool = Field(description="Whether the inputs were too long to stand in the link.")
    delete_url: str | None = Field(description="Secret. A GET asks; a POST deletes the data.")


class ErrorEntry(BaseModel):
    code: str
    field: str | None
    message: str
    row: int | None = Field(description="As the visitor sees it, from 1.")
    choices: list[str] | None = Field(description="The possible answers, if this is a question.")


class ErrorReply(BaseModel):
    errors: list[ErrorEntry]
