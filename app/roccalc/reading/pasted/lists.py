"""Typed and pasted lists, to columns whose rows line up."""

from dataclasses import dataclass, replace
from typing import Literal

import polars as pl

from roccalc import limits
from roccalc.data.names import fold, tidy
from roccalc.errors import Problem, Refusal
from roccalc.reading.cells import SODIUM, could_head_a_column, is_word
from roccalc.reading.column import Column, column_from_array
from roccalc.reading.labels import class_keys
from roccalc.reading.pasted import printed
from roccalc.reading.pasted.separators import (
    Separates,
    separates_labels,
    separates_numbers,
    separates_three_digit_numbers,
)
from roccalc.reading.pasted.splitting import one_value_a_line
from roccalc.reading.text import plain_text, scan_cells

Values = str | bytes | list[object] | pl.Series

SEPARATES = {"labels": separates_labels, "numbers": separates_numbers}


@dataclass(frozen=True)
class ListField:
    field: str
    values: Values
    kind: Literal["labels", "numbers"]


@dataclass(frozen=True)
class Listed:
    """A list with its first cell still in place, and the empty lines that followed its last."""

    column: Column
    spare_rows: int = 0


def read_two_lists(first: ListField, second: ListField) -> list[Column]:
    """Both lists without their headings. Lengths are compared later, once the cells are read."""
    fields = first, second
    read = [_read(each, SEPARATES[each.kind]) for each in fields]
    for index, each in enumerate(fields):
        if each.kind == "numbers" and len(read[index].column) * 1.5 < len(read[1 - index].column):
            read[index] = _read(each, separates_three_digit_numbers)

    whole = [listed.column for listed in read]
    same_height = len(whole[0]) == len(whole[1])
    is_headed = [
        _has_heading(column, each.kind) for column, each in zip(whole, fields, strict=True)
    ]
    if first.kind == second.kind == "labels":
        is_headed = [
            headed and not _is_class_in(whole[1 - i], whole[i])
            for i, headed in enumerate(is_headed)
        ]
        is_headed = [all(is_headed)] * 2 if same_height else is_headed
    elif same_height and any(is_headed):
        # Either both have a heading, or the one that seemed to was a mistyped value after all.
        are_headed = all(map(_could_have_heading, whole, fields))
        is_headed = [are_headed, are_headed]
    columns = [
        _without_heading(c) if headed else c for c, headed in zip(whole, is_headed, strict=True)
    ]
    height = max(map(len, columns))
    return [_padded(c, height, listed.spare_rows) for c, listed in zip(columns, read, strict=True)]


def is_empty(values: Values) -> bool:
    return len(values) == 0 or (isinstance(values, str | bytes) and values.isspace())


def _read(source: ListField, separates: Separates) -> Listed:
    values, field = source.values, source.field
    if not isinstance(values, str | bytes):
        return Listed(column_from_array(values, field))
    text = plain_text(values, field).replace(b"\r", b"")
    if printed.is_matrix(text):
        raise Refusal(Problem("wrong_type", variant="matrix", field=field))
    if printed.is_printed(text):
        text = printed.bare_values(text, field)
    # A spreadsheet ends the last copied cell with a line break; any more are empty cells.
    lines = one_value_a_line(text.removesuffix(b"\n"), separates)
    filled = lines.rstrip(b"\n")
    column = Column(field, scan_cells(filled, "\0", 1).collect().to_series())
    return Listed(column, spare_rows=len(lines) - len(filled))


def _first_filled(column: Column) -> tuple[int, str] | None:
    if column.cells.dtype != pl.String or column.numbers is not None:
        return None
    return next(((i, cell) for i, cell in enumerate(column.cells[:5].to_list()) if cell), None)


def _is_class_in(other: Column, column: Column) -> bool:
    """Among many classes, one may well come first and never again, yet be predicted."""
    first = fold((_first_filled(column) or (0, ""))[1])
    return first in map(fold, other.as_text().unique().drop_nulls().head(1_000))


def _could_have_heading(column: Column, source: ListField) -> bool:
    """Where the other list has one: also "case" above "case" and "control", or "Na" for sodium."""
    first = (_first_filled(column) or (0, ""))[1]
    return _has_heading(column, source.kind, 1) or could_head_a_column(first) or first == SODIUM


def _has_heading(column: Column, kind: str, fewest_classes: int = 2) -> bool:
    """A word above numbers; above labels, one that never comes again and leaves enough classes."""
    first = _first_filled(column)
    if first is None or not is_word(first[1]):
        return False
    if kind == "numbers":
        return True
    below = column.cells.slice(first[0] + 1)
    if first[1] in below[:100].to_list():
        return False
    keys = {fold(cell) for cell in below.unique().drop_nulls().head(1_000)}
    return fold(first[1]) not in keys and len(class_keys(keys)) >= fewest_classes


def _without_heading(column: Column) -> Column:
    index, heading = _first_filled(column) or (0, "")
    name = tidy(heading[: limits.NAME_CHARACTERS])
    return replace(column, cells=column.cells.slice(index + 1), name=name, first_row=index + 2)


def _padded(column: Column, height: int, spare_rows: int) -> Column:
    lacking = height - len(column)
    if not 0 < lacking <= spare_rows:
        return column
    return replace(column, cells=column.cells.extend_constant(None, lacking))
