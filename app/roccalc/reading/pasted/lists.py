"""Typed and pasted lists, to columns whose rows line up."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal

import polars as pl

from roccalc import limits
from roccalc.data.names import fold, tidy
from roccalc.data.remarks import Remark
from roccalc.errors import Problem, Refusal
from roccalc.reading.cells import SODIUM, could_head_a_column, is_number, is_word
from roccalc.reading.column import Column, column_from_array
from roccalc.reading.headings import heads_despite_its_class, names_labels
from roccalc.reading.labels import class_keys, plain_positive
from roccalc.reading.layout import is_mostly_numeric
from roccalc.reading.pasted import printed
from roccalc.reading.pasted.separators import (
    Separates,
    separates_labels,
    separates_numbers,
    separates_three_digit_numbers,
)
from roccalc.reading.pasted.splitting import one_value_a_line
from roccalc.reading.pasted.uniform import read_uniform_list
from roccalc.reading.scales import known_ranks
from roccalc.reading.text import plain_text, readable, scan_cells, without_carriage_returns

Values = str | bytes | list[object] | pl.Series
# Two columns, and what there is to say about how they were paired.
Paired = tuple[list[Column], tuple[Remark, ...]]

SHORT_BYTES = 50_000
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


def read_two_lists(first: ListField, second: ListField) -> Paired:
    """Both lists without their headings. Lengths are compared later, once the cells are read."""
    fields = first, second
    read = [_read(each, SEPARATES[each.kind]) for each in fields]
    for index, each in enumerate(fields):
        if each.kind == "numbers" and len(read[index].column) * 1.5 < len(read[1 - index].column):
            read[index] = _read(each, separates_three_digit_numbers)

    whole = [listed.column for listed in read]
    remarks: tuple[Remark, ...] = ()
    if first.kind != "labels" or second.kind != "labels":
        is_headed = _headings_of_scores(whole, fields)
    elif shared := _shared_heading(whole, fields):
        is_headed, remarks = [True, True], (Remark("shared_heading", (shared,)),)
    else:
        is_headed = _headings_of_classes(whole)
    columns = [
        _without_heading(c) if headed else c for c, headed in zip(whole, is_headed, strict=True)
    ]
    height = max(map(len, columns))
    return [_padded(c, height, r.spare_rows) for c, r in zip(columns, read, strict=True)], remarks


def read_alone(source: ListField) -> Column:
    """A list of numbers of any length."""
    column = _read(source, separates_numbers).column
    return _without_heading(column) if _has_heading(column, source.kind) else column


def read_beside(source: ListField, height: int) -> Column:
    """A list beside one whose rows are known."""
    listed = _read(source, SEPARATES[source.kind])
    column = listed.column
    if len(column) != height and _has_heading(column, source.kind):
        column = _without_heading(column)
    return _padded(column, height, listed.spare_rows)


def is_empty(values: Values) -> bool:
    return len(values) == 0 or (isinstance(values, str | bytes) and values.isspace())


def _read(source: ListField, separates: Separates) -> Listed:
    values, field = source.values, source.field
    if not isinstance(values, str | bytes):
        return Listed(column_from_array(values, field))
    text = plain_text(values, field)
    untidy = cache(partial(_read_untidy, text, field, separates))
    if len(text) > SHORT_BYTES and (
        column := read_uniform_list(text, field, lambda: untidy().column.cells)
    ):
        return Listed(column)
    return untidy()


def _read_untidy(text: bytes, field: str, separates: Separates) -> Listed:
    text = without_carriage_returns(text)
    if printed.is_matrix(text):
        raise Refusal(Problem("wrong_type", variant="matrix", field=field))
    if printed.is_printed(text):
        text = printed.bare_values(text, field)
    # A spreadsheet ends the last copied cell with a line break; any more are empty cells.
    lines = one_value_a_line(text.removesuffix(b"\n"), separates)
    filled = lines.rstrip(b"\n")
    column = Column(field, _lines(filled))
    return Listed(column, spare_rows=len(lines) - len(filled))


def _lines(text: bytes) -> pl.Series:
    """Starting Polars' reader takes longer than splitting a short list."""
    if len(text) > SHORT_BYTES:
        return scan_cells(text, "\0", 1).collect().to_series()
    lines = readable(text).split("\n") if text else []
    return pl.Series([line or None for line in lines], dtype=pl.String)


def _first_filled(column: Column) -> tuple[int, str] | None:
    if column.cells.dtype != pl.String or column.numbers is not None:
        return None
    return next(((i, cell) for i, cell in enumerate(column.cells[:5].to_list()) if cell), None)


def _first(column: Column) -> str:
    return (_first_filled(column) or (0, ""))[1]


def _keys_below(column: Column) -> set[str]:
    below = column.as_text().slice((_first_filled(column) or (0, ""))[0] + 1)
    return set(map(fold, below.unique().drop_nulls().head(1_000)))


def _headings_of_scores(whole: list[Column], fields: tuple[ListField, ListField]) -> list[bool]:
    """With labels, or with a second list of numbers."""
    is_headed = [_has_heading(c, each.kind) for c, each in zip(whole, fields, strict=True)]
    if len(whole[0]) == len(whole[1]) + 1 and all(is_headed) and _holds_words(whole[1]):
        return [True, False]  # the first of some ordered words
    if len(whole[0]) != len(whole[1]) or not any(is_headed):
        return is_headed
    # Either both have a heading, or the one that seemed to was a mistyped value after all.
    are_headed = all(map(_could_have_heading, whole, fields))
    if (
        are_headed
        and fields[0].kind == "labels"
        and fold(_first(whole[0])) in _keys_below(whole[0])
    ):
        is_alike = _first(whole[0]) in whole[0].cells.slice(1)
        are_headed = heads_despite_its_class(_first(whole[1]), is_spelled_alike=is_alike)
    return [are_headed, are_headed]


def _headings_of_classes(whole: list[Column]) -> list[bool]:
    is_headed = [
        _has_heading(column, "labels") and not _is_class_in(other, column)
        for column, other in (whole, whole[::-1])
    ]
    return [all(is_headed)] * 2 if len(whole[0]) == len(whole[1]) else is_headed


def _shared_heading(whole: list[Column], fields: tuple[ListField, ListField]) -> str | None:
    """In a row or an array, a first class that never comes again may just be a rare one."""
    word = _first(whole[0])
    if fold(word) != fold(_first(whole[1])) or not all(_has_heading(c, "labels", 1) for c in whole):
        return None
    classes = class_keys(_keys_below(whole[0]) | _keys_below(whole[1]))
    are_columns = all(
        isinstance(each.values, str)
        and fold(each.values.lstrip()[:300].partition("\n")[0]) == fold(word)
        for each in fields
    )
    is_sure = (
        are_columns or names_labels(word) or plain_positive(classes) or all(map(is_number, classes))
    )
    return tidy(word) if is_sure and len(classes) > 1 else None


def _holds_words(column: Column) -> bool:
    return not is_mostly_numeric(column.cells.slice(1, 100).drop_nulls().to_list())


def _is_class_in(other: Column, column: Column) -> bool:
    """Among many classes, one may well come first and never again, yet be predicted."""
    return fold(_first(column)) in map(fold, other.distinct(1_000))


def _could_have_heading(column: Column, source: ListField) -> bool:
    """Where the other list has one: also "case" above "case" and "control", or "Na" for sodium."""
    first = _first(column)
    return _has_heading(column, source.kind, 1) or could_head_a_column(first) or first == SODIUM


def _has_heading(column: Column, kind: str, fewest_classes: int = 2) -> bool:
    """A word above numbers; above words, one that never comes again and is not of their kind."""
    first = _first_filled(column)
    if first is None or not is_word(first[1]):
        return False
    if kind == "numbers" and not _holds_words(column):
        return True
    below = column.cells.slice(first[0] + 1)
    if first[1] in below[:100].to_list():
        return False
    keys = _keys_below(column)
    if kind == "numbers":
        return fold(first[1]) not in keys and not known_ranks(class_keys({fold(first[1]), *keys}))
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
