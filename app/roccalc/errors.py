"""Refusals, questions and notices, as data. `report.words` says where their words are."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from dataclasses import field as dataclass_field
from types import MappingProxyType

from roccalc import effort, limits

# A tuple holds names, which are listed.
Details = Mapping[str, str | int | float | tuple[str, ...]]

NO_DETAILS: Details = MappingProxyType({})


@dataclass(frozen=True)
class Message:
    """Something to tell the visitor. Programs rely on `code`; `variant` only picks the words."""

    code: str
    details: Details = dataclass_field(default_factory=dict)
    _: KW_ONLY
    variant: str | None = None
    answers: tuple["Answer", ...] = ()

    @property
    def key(self) -> str:
        return f"{self.code}.{self.variant}" if self.variant else self.code


@dataclass(frozen=True)
class Answer:
    """One click that gives a field a value and calculates again. Tabs part several values."""

    field: str
    value: str
    label: Message


@dataclass(frozen=True)
class Doubt(Message):
    """A notice that the result may be the wrong way round. A page wants that settled first."""


@dataclass(frozen=True, kw_only=True)
class Problem(Message):
    """Why there is no result. `row` counts as the visitor sees it, from 1."""

    field: str | None = None
    column: str | None = None
    row: int | None = None
    choices: tuple[str, ...] = ()
    is_question: bool = False


class Refusal(ValueError):
    """Input that gives no result. Its text holds codes only, so no data can reach a log."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(", ".join(problem.code for problem in problems))
        self.problems = problems


class InputError(ValueError):
    """Input that the library cannot use, or a question about it, in a readable sentence.

    `code`, `field`, `row` and `choices` are those of the API's first error.
    """

    code: str
    field: str | None
    row: int | None
    choices: list[str]


def past_limit(what: str, limit: int, field: str | None) -> Refusal:
    return Refusal(Problem("too_large", {"limit": limit}, variant=what, field=field))


def check_size(what: str, size: int, limit: int, field: str | None) -> None:
    """For the limits that protect the server, and so do not hold in the library."""
    if size > limits.in_force(limit):
        raise past_limit(what, limit, field)
    effort.expect(what, size)


def ask(
    code: str, field: str, answers: tuple[Answer, ...], details: Details = NO_DETAILS
) -> Problem:
    """A question with one click for each answer."""
    choices = tuple(answer.value for answer in answers)
    return Problem(code, details, field=field, answers=answers, choices=choices, is_question=True)
