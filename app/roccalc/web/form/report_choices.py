"""What the visitor has chosen about the report. The page's memory keeps it between results."""

from collections.abc import Mapping
from typing import Any

from flask import request

from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.report_options import ReportOptions
from roccalc.web.form.memory import Memory

# Such a field has a control for each column, class or chart, named like `units:CRP`.
KEYED = ReportOptions.fields_with(Trait.MANY)
CHOICES = ("report_language", "figure_width", "figure_dpi", "figure_colours")


def take(memory: Memory) -> None:
    sent = {n: v for n, v in request.values.items() if n in CHOICES or _field_of(n) in KEYED}
    memory.report = {name: value for name, value in (memory.report | sent).items() if value}


def forget(memory: Memory, *fields: str) -> None:
    """Names and labels belong to the data that they were given for."""
    memory.report = {n: v for n, v in memory.report.items() if _field_of(n) not in fields}


def for_any_data(memory: Memory) -> dict[str, str]:
    return {name: value for name, value in memory.report.items() if name in CHOICES}


def values(memory: Memory, keys: Mapping[str, list[str]]) -> dict[str, Any]:
    """A program sends the fields themselves. A page's names for columns not in use lie dormant."""
    plain = {
        name: request.values.getlist(name) if name in KEYED else request.values[name]
        for name in ReportOptions.model_fields
        if name in request.values
    }
    entries = {
        field: [f"{key}={text}" for key in own if (text := memory.report.get(f"{field}:{key}"))]
        for field, own in keys.items()
    }
    return {name: memory.report.get(name) for name in CHOICES} | entries | plain


def _field_of(control: str) -> str:
    field, colon, _ = control.partition(":")
    return field if colon else ""
