"""The form that a request has sent: its fields, its files, and the button that was pressed."""

import base64
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from flask import request
from werkzeug.datastructures import MultiDict

from roccalc import limits
from roccalc.calculators import BY_ID, takers_of
from roccalc.calculators.shared.by_column import split_entry
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.data.slots import DERIVATION, MAIN
from roccalc.errors import Problem, Refusal
from roccalc.reading.excerpts import Excerpt, Head
from roccalc.reading.tables import TablePart
from roccalc.report.languages import Language
from roccalc.web.form import answers, hand_over, linked, memory, report_choices
from roccalc.web.form.memory import Memory
from roccalc.web.form.state import CARRIED, IN_BROWSER, LOST, STORED, Attachment, Form
from roccalc.web.incoming import uploaded_data

PARTS: dict[str, type[Head | Excerpt]] = {"head": Head, "excerpt": Excerpt}


def posted_form(calculator: AnyCalculator, language: Language) -> Form:
    """It may be another calculator's form, sent here to go on with its data."""
    remembered = Memory.read(request.form.get(memory.FIELD, ""))
    sender = BY_ID.get(remembered.calculator, calculator)
    if BY_ID.get(remembered.example) not in (sender, *takers_of(sender)):
        remembered.example = ""
    report_choices.take(remembered)
    form = sent_form(sender, language, remembered)
    answers.forget_outdated(form)
    if "pass_on" in request.form and calculator.id in sender.passes_on:
        form = hand_over.with_data_made_by(form, calculator)
    elif "table_only" in request.form:
        form = hand_over.with_table_of(form, calculator)
    elif sender is not calculator:
        form = hand_over.to(calculator, form, parse_qsl(request.form.get("open", "")))
    elif "set" in request.form:
        name, _, value = request.form["set"].partition("=")
        answers.give(form, name, value)
    return form


def sent_form(calculator: AnyCalculator, language: Language, remembered: Memory) -> Form:
    values, source = field_values(calculator, request.form), request.form.get("source", "")
    form = Form(calculator, language, values, remembered, source)
    bulk = (*calculator.inputs.fields_with(Trait.LIST), MAIN.table_field, DERIVATION.table_field)
    for name in bulk if calculator.roles else ():
        _take_data(form, name)
    for name in calculator.inputs.fields_with(Trait.THRESHOLDS):
        _take_thresholds(form, name)
    return form


def field_values(calculator: AnyCalculator, source: MultiDict[str, str]) -> dict[str, Any]:
    many = calculator.inputs.fields_with(Trait.MANY)
    return {
        name: source.getlist(name) if name in many else source[name]
        for name in calculator.inputs.model_fields
        if name in source
    }


def _take_thresholds(form: Form, field: str) -> None:
    """A control named `<field>.<column>` replaces that column's entry."""
    typed = {
        name.removeprefix(f"{field}."): value.strip()
        for name, value in request.form.items()
        if name.startswith(f"{field}.")
    }
    if typed:
        entries = dict(map(split_entry, form.values.get(field, []))) | typed
        form.values[field] = [f"{name}={value}" for name, value in entries.items() if value]


def _take_data(form: Form, name: str) -> None:
    """A new file wins over an attachment, and an attachment over the text in its box."""
    kept, text = request.form.get(f"{name}.kept", ""), request.form.get(name, "")
    if request.form.get("remove") == name:
        form.remove(name)
    elif upload := request.files.get(name):
        file_name = (upload.filename or "")[: limits.NAME_CHARACTERS]
        if kept == IN_BROWSER:
            form.values[name] = _held_data(name)
            form.attachments[name] = Attachment(file_name, kept, request.form.get(f"{name}.id", ""))
        else:
            form.attach(name, uploaded_data(name), file_name)
            form.chosen_source = "table" if name == MAIN.table_field else form.chosen_source
    elif kept and not (kept == LOST and text):
        _restore(form, name, kept, request.form.get(f"{name}.name", "")[: limits.NAME_CHARACTERS])
    elif len(text) > limits.TEXTAREA_CHARACTERS:
        form.attach(name, text)
    elif text:
        form.values[name] = text


def _held_data(name: str) -> bytes | TablePart:
    """Of a large table, script may send only a part."""
    is_table = name in (MAIN.table_field, DERIVATION.table_field)
    part = PARTS.get(request.form.get(f"{name}.part", "")) if is_table else None
    return part(uploaded_data(name)) if part else uploaded_data(name)


def _restore(form: Form, name: str, kept: str, file_name: str) -> None:
    form.attachments[name] = Attachment(file_name, kept)
    try:
        if kept.startswith(STORED):
            form.values[name] = linked.stored_data(kept.removeprefix(STORED), name)
            return
        if kept.startswith(CARRIED):
            form.values[name] = base64.b64decode(kept.removeprefix(CARRIED))
            return
    except Refusal as refusal:
        form.unavailable[name] = replace(refusal.problems[0], field=name)
        return
    except (KeyError, ValueError):
        pass  # a damaged field is as good as lost
    form.attachments[name] = Attachment(file_name, LOST)
    form.unavailable[name] = Problem("file_needed", field=name)
