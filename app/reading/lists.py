"""Typed and pasted lists, to columns whose rows line up."""

import re
from dataclasses import dataclass, replace

import polars as pl

from app import limits
from app.problems import Problem, Refusal
from app.reading import printed
from app.reading.cells import fold, is_number, is_word, tidy
from app.reading.column import Column, column_from_array
from app.reading.labels import class_keys
from app.reading.separators import (
    Separates,
    separates_labels,
    separates_numbers,
    separates_three_digit_numbers,
)
from app.reading.text import is_blank, plain_text, scan_cells, squeeze_spaces

Values = str | bytes | list[object] | pl.Series

SAMPLE_CHARACTERS = 2_000
WORD = re.compile(r"[^\s,;]+")
NO_BREAK_SPACE = "\u00a0"
NO_BREAK_SPACE_BETWEEN_VALUES = re.compile("\u00a0(?!%|[0-9]{3}(?![0-9]))")
# A heading is a short line.
LONGEST_HEADING = limits.NAME_CHARACTERS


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
    return is_blank(values) if isinstance(values, str | bytes) else len(values) == 0


def _read(values: Values, field: str, separates: Separates) -> Listed:
    if not isinstance(values, str | bytes):
        return Listed(column_from_array(values, field))
    text = plain_text(values, field)
    if printed.is_printed(text):
        printed.refuse_if_cut_short(text, field)
        text = printed.bare_values(text)
    text = squeeze_spaces(text)
    # A spreadsheet ends the last copied cell with a line break; any more are empty cells.
    heading, body = _split_heading(text.removesuffix("\n"))
    lines = heading + _one_value_a_line(body, separates)
    filled = lines.rstrip("\n")
    cells = scan_cells(filled, "\0", 1).collect().to_series()
    if cells.is_in(["...", "…", ".."]).any():
        raise Refusal(Problem("cut_short", field=field))
    return Listed(Column(field, cells), spare_rows=len(lines) - len(filled))


def _split_heading(text: str) -> tuple[str, str]:
    """Keeps a first line such as "Outcome, 6 months" whole, and out of the sample."""
    end = text.find("\n", 0, LONGEST_HEADING) + 1
    words = [fold(word) for word in WORD.findall(text[:end]) if word != "="]
    is_mostly_words = any(map(is_word, words)) and 2 * sum(map(is_number, words)) <= len(words)
    if is_mostly_words and len(set(words)) == len(words):
        later = WORD.findall(text[end : end + SAMPLE_CHARACTERS])
        are_numbers = 2 * sum(map(is_number, later)) > len(later)
        if are_numbers or not set(map(fold, set(later))).intersection(words):
            return text[:end], text[end:]
    return "", text


def _one_value_a_line(text: str, separates: Separates) -> str:
    if "%" in text and " " in text:
        sign_leads = not re.search(r"[0-9]", text[: text.index("%")])
        text = text.replace("% " if sign_leads else " %", "%")
    if NO_BREAK_SPACE in text and separates(_first_lines(text), NO_BREAK_SPACE):
        text = squeeze_spaces(NO_BREAK_SPACE_BETWEEN_VALUES.sub(" ", text))
    lines = _first_lines(text)
    for separator in (";", "\t", ", ", ",", " "):
        if separator[0] not in text:
            continue
        if separator == ", ":
            text = _without_trailing(",", text)
        if separator in ";\t" or (separator in text and separates(_first_lines(text), separator)):
            if lines and 2 * sum(separator in line[:-1] for line in lines) > len(lines):
                text = _without_empty_lines(text)
            lines = []
            text = _split_at(separator, text)
    return text


def _split_at(separator: str, text: str) -> str:
    if separator == ";" and "\t" in text:
        text = text.replace(";\t", ";")
    if separator != " ":
        text = _without_trailing(separator, text)
    return squeeze_spaces(text.replace(separator, "\n"))


def _without_trailing(separator: str, text: str) -> str:
    return text.replace(separator + "\n", "\n").removesuffix(separator)


def _without_empty_lines(text: str) -> str:
    """Between the lines of a wrapped list, unlike in a column, an empty line is no gap."""
    return re.sub(r"\n\n+", "\n", text).lstrip("\n")


def _first_lines(text: str) -> list[str]:
    lines = text.lstrip("\n")[:SAMPLE_CHARACTERS].split("\n")
    if len(text) > SAMPLE_CHARACTERS and len(lines) > 2:
        lines.pop()  # it may be cut in two
    return list(filter(None, lines))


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
    name = tidy(heading[:LONGEST_HEADING])
    return replace(column, cells=column.cells.slice(index + 1), name=name, first_row=index + 2)


def _padded(column: Column, height: int, spare_rows: int) -> Column:
    lacking = height - len(column)
    if not 0 < lacking <= spare_rows:
        return column
    return replace(column, cells=column.cells.extend_constant(None, lacking))
