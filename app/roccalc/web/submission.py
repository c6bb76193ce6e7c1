"""Validate and compute: what came of a form, for the page, the embed and the exports."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from roccalc.calculators.fields import Kind
from roccalc.calculators.settled import Settled
from roccalc.errors import Picker, Problem, Refusal
from roccalc.web import admission
from roccalc.web.forms import Form

STATUS_BY_CODE = {
    "bad_request": 400,
    "not_found": 404,
    "too_large": 413,
    "rate_limited": 429,
    "not_implemented": 501,
    "busy": 503,
    "store_down": 503,
    "store_full": 507,
}


@dataclass(frozen=True)
class Submission:
    """A result, a refusal, or neither while nothing has been calculated."""

    form: Form
    inputs: Any = None
    result: Any = None
    refusal: Refusal | None = None

    @property
    def errors(self) -> list[Problem]:
        return [p for p in self.refusal.problems if not p.is_question] if self.refusal else []

    @property
    def question(self) -> Problem | None:
        problems = self.refusal.problems if self.refusal else ()
        return next((problem for problem in problems if problem.is_question), None)

    @property
    def picker(self) -> Picker | None:
        source = self.refusal or self.result
        return source.picker if source else None

    @property
    def answers(self) -> list[tuple[str, str]]:
        """Earlier answers that no visible control holds, to be sent again."""
        shown = set()
        if picker := self.picker:
            roles = [*picker.picked, *["sheet"] * (len(picker.sheets) > 1)]
            shown = {picker.prefix + role for role in roles}
        return [
            (name, answer)
            for name in self.form.calculator.inputs.fields_of(Kind.ANSWER)
            if name not in shown and (value := self.form.values.get(name))
            for answer in (value if isinstance(value, list) else [value])
        ]

    @cached_property
    def settled(self) -> Settled:
        return self.form.calculator.settle(self.inputs, self.result)

    @property
    def status(self) -> int:
        """A question is the next step and no fault."""
        return status_of(self.errors[0]) if self.errors else 200

    def error_in(self, field: str) -> Problem | None:
        return next((error for error in self.errors if error.field == field), None)


def calculate(form: Form) -> Submission:
    try:
        values = form.complete_values()
        admission.wait_if_heavy(form.calculator, values)
        inputs = form.calculator.validate(values)
        return Submission(form, inputs, form.calculator.compute(inputs))
    except Refusal as refusal:
        return Submission(form, refusal=refusal)


def status_of(problem: Problem) -> int:
    return STATUS_BY_CODE.get(problem.code, 422)
