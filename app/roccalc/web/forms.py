"""A calculator's fields as a request holds them, and as the page shows them again."""

import base64
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, cast

from flask import request
from werkzeug.datastructures import MultiDict

from roccalc import limits
from roccalc.calculators.fields import Kind
from roccalc.calculators.record import AnyCalculator
from roccalc.calculators.settled import Data, as_text
from roccalc.errors import Problem, Refusal
from roccalc.report.languages import Language
from roccalc.web.services import services

# How the hidden field `<name>.kept` stands in for data that is not in its textarea.
CARRIED, STORED, LOST = "base64:", "link:", "lost"


@dataclass(frozen=True)
class Attachment:
    name: str
    kept: str

    @property
    def is_lost(self) -> bool:
        return self.kept == LOST

    @property
    def is_stored(self) -> bool:
        return self.kept.startswith(STORED)


@dataclass
class Form:
    calculator: AnyCalculator
    values: dict[str, Any] = field(default_factory=dict)
    file_names: dict[str, str] = field(default_factory=dict)
    # The stored link that a field's data came from.
    link_ids: dict[str, str] = field(default_factory=dict)
    # Data that an earlier page could not carry, or that the store cannot give just now.
    unavailable: dict[str, tuple[str, Problem]] = field(default_factory=dict)

    def text(self, name: str) -> str:
        """What the field's control shows."""
        value = self.values.get(name, "")
        if isinstance(value, Data):
            return as_text(value, limits.TEXTAREA_CHARACTERS) or ""
        return value if isinstance(value, str) and len(value) <= limits.TEXTAREA_CHARACTERS else ""

    def attachment(self, name: str) -> Attachment | None:
        value, file_name = self.values.get(name, ""), self.file_names.get(name, "")
        if name in self.unavailable:
            return Attachment(file_name, self.unavailable[name][0])
        if not len(value) or self.text(name):
            return None
        if name in self.link_ids:
            return Attachment("", STORED + self.link_ids[name])
        data = value if isinstance(value, bytes) else value[: limits.CARRIED_BYTES + 1].encode()
        if len(data) > limits.CARRIED_BYTES:
            return Attachment(file_name, LOST)
        return Attachment(file_name, CARRIED + base64.b64encode(data).decode())

    def complete_values(self) -> dict[str, Any]:
        if self.unavailable:
            raise Refusal(*(problem for _, problem in self.unavailable.values()))
        return self.values


def example_form(calculator: AnyCalculator, language: Language) -> Form:
    mark = language.formats.decimal_mark
    values = {name: text.replace(".", mark) for name, text in calculator.example.items()}
    return Form(calculator, values)


def linked_form(calculator: AnyCalculator) -> Form | None:
    """The inputs of a permalink or a stored link. Other parameters, such as trackers, are not."""
    if link_id := request.args.get("link"):
        link = services().links.open(link_id)
        if link.calculator != calculator.id:
            raise Refusal(Problem("not_found", variant="link"))
        return Form(calculator, dict(link.inputs), link_ids=dict.fromkeys(link.inputs, link_id))
    values = field_values(calculator, request.args)
    return Form(calculator, values) if values else None


def posted_form(calculator: AnyCalculator) -> Form:
    """A new file wins over an attachment, and an attachment over the text in its box."""
    form = Form(calculator, field_values(calculator, request.form))
    for name in calculator.inputs.fields_of(Kind.DATA):
        if upload := request.files.get(name):
            form.file_names[name] = (upload.filename or "")[: limits.NAME_CHARACTERS]
            form.values[name] = uploaded_data(name)
        elif (kept := request.form.get(f"{name}.kept")) and request.form.get("remove") != name:
            form.file_names[name] = request.form.get(f"{name}.name", "")[: limits.NAME_CHARACTERS]
            _restore(form, name, kept)

    if _replaces_attachment(form):
        for name in calculator.inputs.fields_of(Kind.ANSWER):
            form.values.pop(name, None)
    answered, _, answer = request.form.get("set", "").partition("=")
    if answered in calculator.inputs.model_fields:
        is_many = answered in calculator.inputs.fields_of(Kind.MANY)
        form.values[answered] = (
            _toggled(form.values.get(answered, []), answer) if is_many else answer
        )
    return form


def field_values(calculator: AnyCalculator, source: MultiDict[str, str]) -> dict[str, Any]:
    many = calculator.inputs.fields_of(Kind.MANY)
    return {
        name: source.getlist(name) if name in many else source[name]
        for name in calculator.inputs.model_fields
        if name in source
    }


def uploaded_data(name: str) -> bytes:
    """An empty file is one empty line, so that it is refused and never passed over."""
    # Unlike `read`, this hands over the buffer without copying it.
    return cast(BytesIO, request.files[name].stream).getvalue() or b"\n"


def _toggled(names: list[str], name: str) -> list[str]:
    return [other for other in names if other != name] if name in names else [*names, name]


def _replaces_attachment(form: Form) -> bool:
    """Answers about the old data must not decide how new data is read."""
    return "remove" in request.form or any(
        request.files.get(name) and request.form.get(f"{name}.kept", "") not in ("", LOST)
        for name in form.file_names
    )


def _restore(form: Form, name: str, kept: str) -> None:
    try:
        if kept.startswith(STORED):
            form.link_ids[name] = kept.removeprefix(STORED)
            form.values[name] = services().links.open(form.link_ids[name]).inputs[name]
            return
        if kept.startswith(CARRIED):
            form.values[name] = base64.b64decode(kept.removeprefix(CARRIED))
            return
    except Refusal as refusal:
        form.unavailable[name] = kept, replace(refusal.problems[0], field=name)
        return
    except (KeyError, ValueError):
        pass  # a damaged field is as good as lost
    form.unavailable[name] = LOST, Problem("file_needed", field=name)
