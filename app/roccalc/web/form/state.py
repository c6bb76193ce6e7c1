"""A calculator's fields as the page shows them, and which of them count."""

import base64
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import polars as pl

from roccalc import limits
from roccalc.calculators import BY_ID
from roccalc.calculators.shared.by_column import split_entry
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.options import is_unset
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.data.slots import MAIN
from roccalc.errors import Problem, Refusal
from roccalc.report.languages import Language
from roccalc.web.form.memory import Memory

# How the hidden field `<name>.kept` stands in for data that is not in its textarea.
CARRIED, STORED, IN_BROWSER, LOST = "base64:", "link:", "browser", "lost"


@dataclass(frozen=True)
class Attachment:
    name: str
    kept: str
    # By this a file that arrives in different parts is known to be the same.
    id: str = ""

    @property
    def is_lost(self) -> bool:
        return self.kept == LOST

    @property
    def is_stored(self) -> bool:
        return self.kept.startswith(STORED)


@cache
def sources_of(calculator: AnyCalculator) -> dict[str, tuple[str, ...]]:
    """The alternative ways to enter the main data, each with its fields."""
    typed, matrix = map(calculator.inputs.fields_with, (Trait.TYPED_DATA, Trait.MATRIX))
    each = {
        "counts": tuple(name for name in typed if name not in matrix),
        "matrix": matrix,
        "lists": calculator.inputs.fields_with(Trait.LIST),
        "table": (MAIN.table_field,) if calculator.roles else (),
    }
    return {source: fields for source, fields in each.items() if fields}


@dataclass
class Form:
    calculator: AnyCalculator
    language: Language
    values: dict[str, Any] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)
    # The one that the visitor has on show. A request from elsewhere may not say.
    chosen_source: str = ""
    # Data that is not in its box. The page carries it, or knows where it is.
    attachments: dict[str, Attachment] = field(default_factory=dict)
    # Data that an earlier page could not carry, or that the store cannot give just now.
    unavailable: dict[str, Problem] = field(default_factory=dict)
    # Visible controls that this step has changed, and the answers that it has dropped.
    changed: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)

    @property
    def sources(self) -> dict[str, tuple[str, ...]]:
        return sources_of(self.calculator)

    @property
    def source(self) -> str:
        """Unless the visitor says, a table wins over lists, and lists over counts."""
        if self.chosen_source in self.sources:
            return self.chosen_source
        filled = [name for name, fields in self.sources.items() if any(map(self.has, fields))]
        return filled[-1] if filled else self._example_source

    @property
    def example(self) -> dict[str, str]:
        """In the page's own number format."""
        owner = BY_ID.get(self.memory.example, self.calculator)
        mark = self.language.formats.decimal_mark
        return {name: text.replace(".", mark) for name, text in owner.example.items()}

    @property
    def data_fields(self) -> list[str]:
        """Of every source, and the second table."""
        own = [name for fields in self.sources.values() for name in fields]
        return [*dict.fromkeys([*own, *self.calculator.inputs.fields_with(Trait.TABLE)])]

    @property
    def is_example(self) -> bool:
        """The example is never in the boxes. It stands in while all of them are empty."""
        is_empty = not any(map(self.has, self.data_fields))
        return is_empty and bool(self.memory.calculator) and self.source == self._example_source

    def has(self, name: str) -> bool:
        return name in self.unavailable or not is_unset(self.values.get(name))

    def text(self, name: str) -> str:
        """What the field's control shows."""
        value = self.values.get(name, "")
        return value if isinstance(value, str) and name not in self.attachments else ""

    def entry(self, name: str, column: str) -> str:
        """What was typed for one column, in a field that has a threshold for each."""
        return dict(map(split_entry, self.values.get(name, []))).get(column, "")

    def placeholder(self, name: str) -> str | None:
        return self.example.get(name) if name in self.sources[self._example_source] else None

    def set(self, name: str, value: str) -> None:
        self.values[name] = value
        self.changed.append(name)

    def attach(self, name: str, data: str | bytes, file_name: str = "") -> None:
        """Without script, the page itself carries the data to the next request, up to a size."""
        start = data[: limits.CARRIED_BYTES + 1]
        start = start.encode() if isinstance(start, str) else start
        kept = (
            LOST
            if len(start) > limits.CARRIED_BYTES
            else CARRIED + base64.b64encode(start).decode()
        )
        self.values[name], self.attachments[name] = data, Attachment(file_name, kept)

    def remove(self, name: str) -> None:
        for each in (self.values, self.attachments, self.unavailable):
            each.pop(name, None)

    def values_in_use(self) -> dict[str, str | bytes | list[str] | pl.Series | pl.DataFrame]:
        """Without the sources that are not on show."""
        hidden = {n for s, fields in self.sources.items() if s != self.source for n in fields}
        names = [name for name in self.calculator.inputs.model_fields if name not in hidden]
        if lacking := [self.unavailable[name] for name in names if name in self.unavailable]:
            raise Refusal(*lacking)
        values = {name: self.values[name] for name in names if name in self.values}
        shown = self.sources[self.source]
        if self.is_example:
            return values | {name: self.example[name] for name in shown}
        if self.source != "counts" and not any(map(self.has, shown)):
            raise Refusal(*(Problem("empty", field=name) for name in shown))
        return values

    @property
    def _example_source(self) -> str:
        example = BY_ID.get(self.memory.example, self.calculator).example
        return next(name for name, fields in self.sources.items() if fields[0] in example)
