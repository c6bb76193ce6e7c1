"""Lists with an id before each value, as pandas and R write them. An id is never a value."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from roccalc import limits
from roccalc.data.names import fold, tidy
from roccalc.data.remarks import Remark
from roccalc.errors import Problem, Refusal
from roccalc.reading.cells import is_number, names_case_number
from roccalc.reading.column import Column
from roccalc.reading.formats.delimited import cut_at
from roccalc.reading.layout import Layout
from roccalc.reading.pasted.lists import ListField, Paired, read_beside
from roccalc.reading.pasted.printed import PANDAS_FOOTER, TAIL
from roccalc.reading.rearranged import reordered
from roccalc.reading.text import plain_text, readable, scan_cells, squeeze_spaces

SAMPLE_BYTES, SAMPLE_LINES = 2_000, 30
# So many lines that count up, as in "0,9", "1,35", "2,4", are no decimals by chance.
SURE_COUNT = 10
SPARSEST_IDS = 10
# What pandas writes above a Series without a name.
UNNAMED = "0"

_is_id = re.compile(r"[^\W\d]*-?\d[\w-]*").fullmatch


@dataclass(frozen=True)
class Shape:
    """What a list's first lines say, if they could have ids."""

    separator: str
    heading: list[str] | None
    # A heading or a footer says that these are ids.
    is_declared: bool
    # As "12,5" could.
    could_be_numbers: bool


@dataclass(frozen=True)
class Indexed:
    ids: pl.Series
    column: Column

    @property
    def is_mere_count(self) -> bool:
        numbers = self.ids.cast(pl.Int64, strict=False)
        return numbers[0] in (0, 1) and bool(numbers.diff()[1:].eq_missing(1).all())


def read_indexed_lists(first: ListField, second: ListField) -> Paired | None:
    """None if neither has ids. Undeclared ones must be borne out by the other list."""
    shapes = _shape(first), _shape(second)
    if shapes[0] and shapes[1] and (paired := _both(first, second, shapes[0], shapes[1])):
        return paired
    for shape, own, other in zip(shapes, (first, second), (second, first), strict=True):
        if shape and (shape.is_declared or not shape.could_be_numbers):
            column = _read(own, shape).column
            beside = read_beside(other, len(column))
            if shape.is_declared or len(beside) == len(column):
                columns = [column, beside] if own is first else [beside, column]
                return columns, (Remark("ids_ignored"),)
    return None


def _both(first: ListField, second: ListField, *shapes: Shape) -> Paired | None:
    if all(shape.could_be_numbers and not shape.is_declared for shape in shapes):
        return None
    one, other = map(_read, (first, second), shapes)
    if one.ids.dtype == other.ids.dtype and one.ids.equals(other.ids):
        return [one.column, other.column], (Remark("matched_by_id"),)
    if (rows := _rows_of(one.ids, other.ids)) is not None:
        return [one.column, reordered(other.column, rows)], (Remark("matched_by_id"),)
    if any(shape.could_be_numbers and not shape.is_declared for shape in shapes):
        return None
    # A new pandas Series counts its rows afresh, and they are still in order.
    if len(one.ids) == len(other.ids) and one.is_mere_count != other.is_mere_count:
        counted = 0 if one.is_mere_count else 1
        if not _names_its_ids(shapes[counted]):
            return [one.column, other.column], (Remark("ids_ignored"),)
    if any(shape.is_declared for shape in shapes):
        raise _unmatched(one, other)
    return None


def _rows_of(ids: pl.Series, among: pl.Series) -> pl.Series | None:
    """Where each id stands in the other list, if both have the same ones, each once."""
    if len(ids) != len(among) or ids.has_nulls() or among.has_nulls():
        return None
    both = (
        pl.concat([ids, among], rechunk=True)
        if ids.dtype == among.dtype
        else pl.concat([ids.cast(str), among.cast(str)])
    )
    numbers = None if both.dtype == pl.String else both.to_numpy()
    if numbers is None or int(numbers.max()) - int(numbers.min()) > SPARSEST_IDS * len(ids):
        numbers = both.rank("dense").to_numpy()
    # Looking small numbers up by their place is several times faster than a join.
    own, other = np.split(numbers - numbers.min(), 2)
    places = np.full(max(own.max(), other.max()) + 1, len(ids), dtype=np.uint32)
    places[other] = np.arange(len(ids), dtype=np.uint32)
    rows, is_found = places[own], np.zeros(len(ids) + 1, dtype=np.bool_)
    is_found[rows] = True
    return pl.Series(rows) if is_found[:-1].all() else None


def _names_its_ids(shape: Shape) -> bool:
    return shape.heading is not None and fold(shape.heading[0]) not in ("", "index")


def _unmatched(one: Indexed, other: Indexed) -> Refusal:
    def strays(own: Indexed, beside: Indexed) -> pl.Series:
        ids, others = own.ids.cast(str), beside.ids.cast(str)
        return (ids.is_duplicated() | ~ids.is_in(others.implode())).fill_null(True)

    own, is_stray = (one, strays(one, other))
    if not is_stray.any():
        own, is_stray = other, strays(other, one)
    index = is_stray.arg_max() or 0
    problem = Problem("unmatched_id", {"value": own.ids.cast(str)[index] or ""})
    return Refusal(own.column.locate(problem, index))


def _shape(source: ListField) -> Shape | None:
    values, lines = source.values, []
    if not isinstance(values, str | bytes):
        return None
    with suppress(Refusal):  # the reader of plain lists will say why
        lines = readable(plain_text(values[:SAMPLE_BYTES], source.field)).splitlines()
    tail = values[-TAIL:]
    is_print = bool(PANDAS_FOOTER.search(tail.encode() if isinstance(tail, str) else tail))
    lines = lines[:-1] if len(values) > SAMPLE_BYTES else lines
    lines = [line for line in lines if line.strip()][:SAMPLE_LINES]
    if is_print:
        lines = [line for line in lines if not re.match("(Name|Length|dtype): |Categories ", line)]
    if len(lines) < 2 or not re.search(r"[\s;,]", lines[-1]):
        return None
    shapes = (_shape_with(separator, lines, source, is_print) for separator in "\t;, ")
    return next(filter(None, shapes), None)


def _shape_with(
    separator: str, lines: list[str], source: ListField, is_print: bool
) -> Shape | None:
    if len(_cells(lines[-1], separator)) != 2:
        return None
    rows = [_cells(line, separator) for line in lines]
    heading = _heading(lines[0], rows[0], separator, is_print)
    if heading:
        lines, rows = lines[1:], rows[1:]
    if not rows or any(len(row) != 2 for row in rows):
        return None
    ids, is_declared = [row[0] for row in rows], is_print or heading is not None
    is_declared &= heading != ["", UNNAMED] or (all(ids) and len(set(ids)) == len(ids))
    if not is_declared and not (len(set(ids)) == len(ids) > 2 and all(map(_is_id, ids))):
        return None
    could_be_numbers = all(is_number(line.strip()) for line in lines)
    if source.kind == "labels":  # only "1,0" and "2,0" are labels with a decimal comma
        could_be_numbers &= all(fold(value) == "0" for _, value in rows)
    counts = ([str(start + row) for row in range(len(ids))] for start in (0, 1))
    if len(ids) >= SURE_COUNT and ids in counts and len({value for _, value in rows}) > 1:
        could_be_numbers = False
    return Shape(separator, heading, is_declared, could_be_numbers)


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        cells = line.split()
        # In aligned text, a wide gap leaves room for a label with a space in it.
        is_label = len(cells) > 2 and "  " in line.strip() and not is_number(cells[-1])
        return line.split(maxsplit=1) if is_label else cells
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]


def _heading(line: str, cells: list[str], separator: str, is_print: bool) -> list[str] | None:
    """Above the ids stands nothing, or a name for them."""
    if separator == " " and len(cells) == 1:
        return ["", cells[0]] if line.startswith(" ") else [cells[0], ""] if is_print else None
    if len(cells) != 2 or (is_number(cells[1]) and cells[1] != UNNAMED):  # ",5" is a number
        return None
    is_named = not cells[0] or names_case_number(cells[0])
    return cells if is_named and not _is_id(cells[0]) and not is_print else None


def _read(source: ListField, shape: Shape) -> Indexed:
    assert isinstance(source.values, str | bytes)
    text, field = plain_text(source.values, source.field).lstrip(b"\r\n"), source.field
    tail = text[-TAIL:]
    kept = PANDAS_FOOTER.sub(b"", tail).rstrip(b"\r\n ")
    if tail not in (kept + b"\n", kept + b"\r\n"):
        text = text[: len(text) - len(tail) + len(kept)].rstrip(b"\r\n ")
    skipped = 0 if shape.heading is None else 1
    if shape.separator == " ":
        lines = scan_cells(squeeze_spaces(text), "\0", 1, skip_lines=skipped)
        cells = lines.select(pl.first().str.splitn(" ", 2).struct.unnest()).collect()
        ids, values = (Column(field, each) for each in cells)
    else:
        ids, values = cut_at(shape.separator, text, field).columns([0, 1], Layout(skipped, 2, []))
    heading = tidy(shape.heading[1][: limits.NAME_CHARACTERS]) if shape.heading else ""
    name = heading if heading not in ("", UNNAMED) else None
    written = ids.as_written().cells
    numbers = written.cast(pl.Int64, strict=False)
    return Indexed(
        numbers if numbers.count() == written.count() else written,
        replace(values, name=name, first_row=skipped + 1),
    )
