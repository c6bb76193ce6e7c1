"""What came of a form or a link: a result, a refusal, or neither while nothing is calculated."""

import hashlib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from flask import request

from roccalc import effort
from roccalc.calculators import phrases
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.intake import Intake
from roccalc.calculators.shared.links import parse_study
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy
from roccalc.data.dataset import ClassColumn, Dataset
from roccalc.data.slots import DERIVATION, MAIN, Slot
from roccalc.errors import Doubt, Message, Problem, Refusal
from roccalc.reading.reader import Reader
from roccalc.report.description import Report
from roccalc.report.languages import Language
from roccalc.web.form import answers, linked
from roccalc.web.form.picker import Picker, given
from roccalc.web.form.posted import field_values
from roccalc.web.form.state import Form
from roccalc.web.form.wrong_calculator import better_than

STATUS_BY_CODE = {
    "bad_request": 400,
    "damaged_link": 400,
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
    form: Form
    study: AnyStudy | None = None
    result: Any = None
    refusal: Refusal | None = None
    readers: Mapping[Slot, Reader] = field(default_factory=dict)

    def report(self, language: Language) -> Report[Any]:
        return Report(self.form.calculator.description, self.result, phrases(language))

    @cached_property
    def errors(self) -> list[Problem]:
        return [p for p in self.refusal.problems if not p.is_question] if self.refusal else []

    @property
    def question(self) -> Problem | None:
        problems = self.refusal.problems if self.refusal else ()
        return next((problem for problem in problems if problem.is_question), None)

    @property
    def better_calculators(self) -> list[AnyCalculator]:
        selection = self.readers[MAIN].selection if MAIN in self.readers else None
        if not selection or not self.refusal:
            return []
        return better_than(self.form.calculator, selection.table, self.refusal.problems)

    @cached_property
    def selections(self) -> dict[Slot, Picker]:
        """Lists have one only where there is something to choose, or an answer to take back."""
        pickers = {
            slot: Picker(self.form, slot, reader, has_result=self.result is not None)
            for slot, reader in self.readers.items()
        }
        has_answers = self.result is None and any(map(self.form.has, ("layout", "percent")))
        return {
            slot: picker
            for slot, picker in pickers.items()
            if picker.table
            or ((picker.fields or has_answers) and self._asked_about in (None, slot))
        }

    @property
    def _asked_about(self) -> Slot | None:
        if self.question is None:
            return None
        is_of_second = (self.question.field or "").startswith(DERIVATION.table_field)
        return DERIVATION if is_of_second else MAIN

    @property
    def answers(self) -> list[tuple[str, str]]:
        """Those in force that no control holds, to be sent again. The page states each of them."""
        shown = set()
        for slot, picker in self.selections.items():
            if self._asked_about in (None, slot):
                shown |= picker.fields
            elif picker.table:  # beside a question about the other table, the page keeps these
                shown |= {slot.field(role.column_field) for role in picker.chosen}
                shown |= {slot.field("sheet")} if len(picker.table.sheets) > 1 else set()
        return [
            (name, answer)
            for name in self.form.calculator.inputs.fields_with(Trait.ANSWER)
            if name not in shown
            for answer in given(self.form, name)
        ]

    @property
    def doubts(self) -> dict[str, Message]:
        """By a key that changes with the positive class and the direction."""
        positive = self.study.data.positive if self.study else None
        notices = self.result.notices if self.result else ()
        return {
            f"{positive} {notice.details} {[answer.value for answer in notice.answers]}": notice
            for notice in notices
            if isinstance(notice, Doubt)
        }

    @property
    def open_doubts(self) -> list[Message]:
        return [each for key, each in self.doubts.items() if key not in self.form.memory.confirmed]

    @cached_property
    def identity(self) -> str:
        """Equal for two submissions if their results are."""
        if self.result is None or self.study is None:
            return ""
        parts = [
            self.form.calculator.id,
            [*self.study.options],
            *map(_checksums, self.study.datasets.values()),
        ]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    @property
    def status(self) -> int:
        """A question is the next step and no fault."""
        return status_of(self.errors[0]) if self.errors else 200

    def error_in(self, field: str) -> Problem | None:
        return next((error for error in self.errors if error.field == field), None)


def calculate(form: Form) -> Submission:
    calculator, intake = form.calculator, Intake(form.calculator)
    answers.apply_example_options(form)
    try:
        values = form.values_in_use()
        study = linked.with_inherited_remarks(intake.read(values), form)
        return Submission(form, study, calculator.run(study), readers=intake.readers)
    except Refusal as refusal:
        return Submission(form, refusal=refusal, readers=intake.readers)


def from_address(
    calculator: AnyCalculator, language: Language, *, has_page: bool
) -> Submission | None:
    """None if the address holds no inputs. Only a page needs the data written out for its form."""
    fields = linked.link_fields(calculator)
    if study := parse_study(calculator, fields):
        form = (
            linked.form_of(calculator, study, language) if has_page else Form(calculator, language)
        )
        try:
            return Submission(form, study, calculator.run(study))
        except Refusal as refusal:
            return Submission(form, refusal=refusal)
    if "link" in request.args:
        values = {name: each[0] for name, each in fields.items()}
    else:
        values = field_values(calculator, request.args)
    return calculate(Form(calculator, language, values)) if values else None


def of_example(calculator: AnyCalculator, language: Language) -> Submission:
    """It stands on the page even of a request that was refused as busy."""
    with effort.heard_by(None):
        return calculate(Form(calculator, language, dict(calculator.example)))


def status_of(problem: Problem) -> int:
    return STATUS_BY_CODE.get(problem.code, 422)


def _checksums(data: Dataset) -> list[object]:
    sums: list[object] = [data.positive, *data.columns, *sorted(map(repr, data.remarks))]
    for column in data.all_columns:
        if isinstance(column, ClassColumn):
            sums += [column.classes, zlib.crc32(np.ascontiguousarray(column.codes).data)]
        else:
            sums += [
                column.direction,
                column.words,
                zlib.crc32(np.ascontiguousarray(column.values).data),
            ]
    return sums
