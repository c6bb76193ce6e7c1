"""A square table of counts, pasted or given as rows, with or without the names of its classes."""

import csv
import re
from itertools import takewhile
from typing import Any

from roccalc import limits
from roccalc.data.count_table import POSITIVE_MARK, ROW_MARK, CountTable
from roccalc.data.names import fold, tidy
from roccalc.errors import Problem, Refusal, check_size, past_limit
from roccalc.reading.labels import plain_positive
from roccalc.reading.numbers import as_counts, read_number

Rows = list[list[str]]

_is_numeral = re.compile(r"[-+]?[0-9][0-9.,]*(e\+?[0-9]+)?").fullmatch
_PRINTED_ROW = re.compile(r"\[([^][]*)\]")
_LINKED_ROW = re.compile(rf'(?:"[^"]*"|[^"{ROW_MARK}])+')


def read_count_table(given: object, positive: str) -> CountTable:
    """Of two classes, `positive` is left open unless it is given, marked or plain."""
    rows = _rows(given)
    if len(rows) < 2:
        raise _not_square()
    has_heading, has_names = _layout(rows)
    body = rows[1:] if has_heading else rows
    width = len(body[0]) - has_names
    if width < 1 or any(len(row) != len(body[0]) for row in body):
        raise _not_square()
    heading = rows[0][-width:] if has_heading else []
    marked = next((n.removesuffix(POSITIVE_MARK) for n in heading if n.endswith(POSITIVE_MARK)), "")
    predicted = [name.removesuffix(POSITIVE_MARK) for name in heading]
    true = [row[0].removesuffix(POSITIVE_MARK) for row in body] if has_names else []
    counts = [
        [_count(cell, number) for cell in row[-width:]]
        for number, row in enumerate(body, 1 + has_heading)
    ]
    if not (true and predicted):
        if len(counts) != width or len(heading) not in (0, width):
            raise _not_square()
        true = predicted = true or predicted or [str(number + 1) for number in range(width)]
    if has_heading or has_names:
        true, predicted, counts = _without_totals(true, predicted, counts)
    classes, cells = _aligned(true, predicted, counts)
    return CountTable(classes, cells, _positive(classes, positive or marked))


def _rows(given: Any) -> Rows:
    if write := getattr(given, "to_csv", None) or getattr(given, "write_csv", None):
        given = write()
    if isinstance(given, bytes):
        given = given.decode("utf-8-sig", errors="replace")
    if isinstance(given, str):
        check_size("text", len(given), limits.TEXTAREA_CHARACTERS, None)
        given = _split(given)
    if not isinstance(given, list | tuple) or not all(isinstance(r, list | tuple) for r in given):
        raise _not_square()
    # Names and totals may add two rows and two columns.
    check_size("classes", max(map(len, [given, *given])) - 2, limits.CLASSES, None)
    rows = [["" if cell is None else tidy(str(cell)) for cell in row] for row in given]
    return [row for row in rows if any(row)]


def _split(text: str) -> Rows:
    if re.match(r"\s*(\w+\()?\[\s*\[", text):
        return [row.replace(",", " ").split() for row in _PRINTED_ROW.findall(text)]
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = [row.strip() for row in _LINKED_ROW.findall(lines[0])]
    unquoted = re.sub('"[^"]*"', "", lines[-1]) if lines else ""
    delimiter = next((mark for mark in "\t;," if mark in unquoted.strip()), " ")
    lines = [line.strip() if delimiter == " " else line.rstrip() for line in lines]
    try:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise _not_square() from None


def _layout(rows: Rows) -> tuple[bool, bool]:
    """Whether the first row holds names, and whether the first column does."""
    first, starts = rows[0], [row[0] for row in rows[1:]]
    if len(first) == len(rows[1]) - 1 or not first[0]:
        return True, True
    is_worded = not all(map(_is_numeral, starts))
    is_repeated = bool({*map(fold, starts)} & {*map(fold, first[1:])})
    if _is_numeral(first[0]):
        return False, False
    return is_repeated or not all(map(_is_numeral, first[1:])), is_repeated or is_worded


def _count(cell: str, row: int) -> int:
    try:
        is_plain = cell.isascii() and cell.isdigit()
        count = int(cell) if is_plain else int(as_counts(read_number(cell, "matrix"))[0])
    except Refusal:
        if not cell:
            raise Refusal(Problem("not_a_count", variant="missing", row=row)) from None
        raise Refusal(Problem("not_a_count", {"value": cell}, row=row)) from None
    if count > limits.TYPED_COUNT:
        raise past_limit("count", limits.TYPED_COUNT, None)
    return count


def _without_totals(
    true: list[str], predicted: list[str], counts: list[list[int]]
) -> tuple[list[str], list[str], list[list[int]]]:
    """A last row or column of sums, unless it alone is one and its name is a class's."""
    has_row = len(true) > 2 and all(sum(c[:-1]) == c[-1] for c in zip(*counts, strict=True))
    has_column = len(predicted) > 2 and all(sum(row[:-1]) == row[-1] for row in counts)
    if has_row != has_column and len(true) == len(predicted):
        return true, predicted, counts
    rows = slice(-1 if has_row and not _is_numeral(true[-1]) else None)
    columns = slice(-1 if has_column and not _is_numeral(predicted[-1]) else None)
    return true[rows], predicted[columns], [row[columns] for row in counts[rows]]


def _aligned(
    true: list[str], predicted: list[str], counts: list[list[int]]
) -> tuple[tuple[str, ...], tuple[tuple[int, ...], ...]]:
    """Columns are matched to rows by name. One side may lack classes that the other has."""
    if not {*map(fold, true)} & {*map(fold, predicted)}:
        true, predicted = _without_common_words(true), _without_common_words(predicted)
    rows, columns = ({fold(name): i for i, name in enumerate(each)} for each in (true, predicted))
    if len(rows) < len(true) or len(columns) < len(counts[0]) or "" in rows | columns:
        raise Refusal(Problem("name_needed", variant="class"))
    classes, others = (true, predicted) if len(true) >= len(predicted) else (predicted, true)
    keys = [fold(name) for name in classes]
    if stray := [name for name in others if fold(name) not in keys]:
        raise Refusal(Problem("no_common_class", {"value": stray[0]}, variant="matrix"))
    if len(classes) < 2:
        raise _not_square()
    check_size("classes", len(classes), limits.CLASSES, None)
    if not any(map(any, counts)):
        raise Refusal(Problem("empty", variant="matrix"))
    return tuple(classes), tuple(
        tuple(counts[rows[a]][columns[b]] if a in rows and b in columns else 0 for b in keys)
        for a in keys
    )


def _without_common_words(names: list[str]) -> list[str]:
    """Such as "Predicted" before every heading."""
    words = [name.split() for name in names]
    common = len([*takewhile(lambda same: len({*same}) == 1, zip(*words, strict=False))])
    return [" ".join(each[common:]) for each in words]


def _positive(classes: tuple[str, ...], given: str) -> str | None:
    if len(classes) > 2:
        return None
    named = {fold(name): name for name in classes}
    return named.get(fold(given) if given else plain_positive(list(named)) or "")


def _not_square() -> Refusal:
    return Refusal(Problem("ragged_row", variant="matrix"))
