"""Typed and pasted lists, to columns whose rows line up."""

from dataclasses import dataclass, replace

import polars as pl

from app import limits
from app.problems import Problem, Refusal
from app.reading import printed
from app.reading.cells import ELLIPSES, fold, is_word, tidy
from app.reading.column import Column, column_from_array
from app.reading.labels import class_keys
from app.reading.separators import (
    Separates,
    separates_labels,
    separates_numbers,
    separates_three_digit_numbers,
)
from app.reading.splitting import one_value_a_line
from app.reading.text import plain_text, scan_cells

Values = str | bytes | list[object] | pl.Series


@dataclass(frozen=True)
class Listed:
    """A list with its first cell still in place, and the empty lines that followed its last."""

    column: Column
    spare_rows: int = 0


def read_labels_and_scores(labels: Values, scores: Values) -> tuple[Column, Column]:
    """Both lists without their headings. The caller compares lengths, after reading the cells."""
    first = _read(labels, "labels", separates_labels)
    second = _read(scores, "scores", separates_numbers)
    if len(second.column) * 1.5 < len(first.column):
        second = _read(scores, "scores", separates_three_digit_numbers)

    label_column, score_column = first.column, second.column
    if _has_heading_above_numbers(score_column):
        score_column = _without_heading(score_column)
    same_height = len(first.column) == len(second.column)
    if _has_heading_above_labels(label_column, 1 if score_column.name and same_height else 2):
        label_column = _without_heading(label_column)
    if same_height and len(label_column) != len(score_column):
        # Only one list lost its first cell, so that cell was a mistyped value after all.
        label_column, score_column = first.column, second.column

    height = max(len(label_column), len(score_column))
    return (
        _padded(label_column, height, first.spare_rows),
        _padded(score_column, height, second.spare_rows),
    )


def require_same_length(first: Column, second: Column) -> None:
    if len(first) != len(second):
        lengths = {"first": len(first), "second": len(second)}
        raise Refusal(Problem("length_mismatch", lengths, field=second.field))


def is_empty(values: Values) -> bool:
    return len(values) == 0 or (isinstance(values, str | bytes) and values.isspace())


def _read(values: Values, field: str, separates: Separates) -> Listed:
    if not isinstance(values, str | bytes):
        return Listed(column_from_array(values, field))
    text = plain_text(values, field).replace(b"\r", b"")
    if printed.is_printed(text):
        text = printed.bare_values(text)
    # A spreadsheet ends the last copied cell with a line break; any more are empty cells.
    lines = one_value_a_line(text.removesuffix(b"\n"), separates)
    filled = lines.rstrip(b"\n")
    column = Column(field, scan_cells(filled, "\0", 1).collect().to_series())
    if any((column.cells == dots).any() for dots in ELLIPSES):
        raise Refusal(Problem("cut_short", field=field))
    return Listed(column, spare_rows=len(lines) - len(filled))


def _first_filled(column: Column) -> tuple[int, str] | None:
    if column.cells.dtype != pl.String or column.numbers is not None:
        return None
    return next(((i, cell) for i, cell in enumerate(column.cells.head(5).to_list()) if cell), None)


def _has_heading_above_numbers(column: Column) -> bool:
    first = _first_filled(column)
    return first is not None and is_word(first[1])


def _has_heading_above_labels(column: Column, fewest_classes: int) -> bool:
    """A heading is a word that never comes again, above enough other values."""
    first = _first_filled(column)
    if first is None or not is_word(first[1]):
        return False
    below = column.cells.slice(first[0] + 1)
    if first[1] in below.head(100).to_list():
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
