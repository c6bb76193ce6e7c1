"""Refusals, questions and notices, as data. Their words are in `presentation.wording`."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from dataclasses import field as dataclass_field
from types import MappingProxyType

Details = Mapping[str, str | int | float]
# The column or columns that each role, such as `label_column`, names.
Picked = dict[str, str | list[str] | None]
NO_DETAILS: Details = MappingProxyType({})


@dataclass(frozen=True)
class Message:
    """Something to tell the visitor. Programs rely on `code`; `variant` only picks the words."""

    code: str
    details: Details = dataclass_field(default_factory=dict)
    _: KW_ONLY
    variant: str | None = None
    answers: tuple["Answer", ...] = ()


@dataclass(frozen=True)
class Answer:
    """One click that gives a field a value and calculates again."""

    field: str
    value: str
    label: Message


@dataclass(frozen=True, kw_only=True)
class Problem(Message):
    """Why there is no result. `row` counts as the visitor sees it, from 1."""

    field: str | None = None
    column: str | None = None
    row: int | None = None
    choices: tuple[str, ...] = ()
    is_question: bool = False


@dataclass(frozen=True)
class Picker:
    """The first rows of a table, and the columns picked from it."""

    names: list[str]
    rows: list[list[str]]
    picked: Picked
    sheets: list[str]
    sheet: str | None
    # Before each field's name, where a calculator takes a second table.
    prefix: str = ""


class Refusal(ValueError):
    """Input that gives no result. Its text holds codes only, so no data can reach a log."""

    def __init__(self, *problems: Problem, picker: Picker | None = None) -> None:
        super().__init__(", ".join(problem.code for problem in problems))
        self.problems = problems
        self.picker = picker


def names_in(picked: Picked) -> list[str]:
    lists = ([names] if isinstance(names, str) else names or [] for names in picked.values())
    return [name for names in lists for name in names]


def past_limit(what: str, limit: int, field: str | None) -> Refusal:
    return Refusal(Problem("too_large", {"limit": limit}, variant=what, field=field))


def ask(
    code: str, field: str, answers: tuple[Answer, ...], details: Details = NO_DETAILS
) -> Problem:
    """A question with one click for each answer."""
    choices = tuple(answer.value for answer in answers)
    return Problem(code, details, field=field, answers=answers, choices=choices, is_question=True)
