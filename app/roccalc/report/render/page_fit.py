"""Fits a table to the width of a page. Columns that do not fit go on in a further piece."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from roccalc.report.table import Cell, Part

# In points: the type of a table, and the room on both sides of a cell's text.
TYPE_SIZE, PADDING = 9, 8
# In ems, of Times: a digit, and the letters that are far from as wide as one.
DIGIT, BOLD = 0.5, 1.08
EMS = (
    dict.fromkeys(" \u00a0.,", 0.25)
    | dict.fromkeys(":;()ijlıtfrI", 0.34)
    | dict.fromkeys("<>≤≥−+=", 0.6)
    | dict.fromkeys("%mwMW∞", 0.85)
)
# A word that is longer is broken, and so is a line of prose.
LONGEST_WORD, LONGEST_LINE = 110, 220
# A column of sentences or names stays at least this wide, so that its rows stay low.
PROSE = 85
VALUE_AND_BRACKETS = re.compile(r"(\S*\d\S*) (\(.*\))")


@dataclass(frozen=True)
class Piece:
    """Widths are in points. Columns of text stand left, and the others in the middle."""

    headings: list[str]
    rows: list[list[Cell]]
    widths: list[float]
    are_text: list[bool]
    # Whether an interval goes under its value, for want of room beside it.
    is_stacked: bool


@dataclass(frozen=True)
class _Column:
    heading: str
    cells: Sequence[Cell]
    is_text: bool
    least: float
    # With its intervals beside their values, and with no need to break a line of text.
    least_unstacked: float
    at_ease: float


def fit(parts: Sequence[Part], width: float) -> list[Piece]:
    """A table that a screen shows in parts is joined again where the page has room for it."""
    headings = [parts[0].headings[0], *(heading for part in parts for heading in part.headings[1:])]
    rows = [
        (each[0][0], *(cell for row in each for cell in row[1:]))
        for each in zip(*(part.rows for part in parts), strict=True)
    ]
    whole = _divided(Part(headings, rows), width)
    if len(whole) == 1 or len(parts) == 1:
        return whole
    return [piece for part in parts for piece in _divided(part, width)]


def _divided(part: Part, width: float) -> list[Piece]:
    """Each piece repeats the first column, and all are about equally full."""
    first, *others = (
        _measured(
            heading,
            [_parted(row[index]) if index else row[index] for row in part.rows],
            is_first=not index,
        )
        for index, heading in enumerate(part.headings)
    )
    room, needed = width - first.least, sum(column.least for column in others)
    count = max(math.ceil(needed / room), 1)
    while True:
        size = max(math.ceil(len(others) / count), 1)
        groups = [others[start : start + size] for start in range(0, len(others) or 1, size)]
        if size == 1 or all(sum(column.least for column in group) <= room for group in groups):
            return [_piece([first, *group], width) for group in groups]
        count += 1


def _parted(cell: Cell) -> Cell:
    """Quartiles can go under their median as an interval does."""
    found = None if cell.aside else VALUE_AND_BRACKETS.fullmatch(cell.text)
    return cell._replace(text=found[1], aside=found[2]) if found else cell


def _piece(columns: list[_Column], width: float) -> Piece:
    is_stacked = sum(column.least_unstacked for column in columns) > width
    least = [column.least if is_stacked else column.least_unstacked for column in columns]
    wanted = [max(low, column.at_ease) for low, column in zip(least, columns, strict=True)]
    if sum(wanted) > width:
        share = max(width - sum(least), 0) / max(sum(wanted) - sum(least), 1)
        wanted = [low + share * (high - low) for low, high in zip(least, wanted, strict=True)]
    return Piece(
        [column.heading for column in columns],
        [list(row) for row in zip(*(column.cells for column in columns), strict=True)],
        [each * width / sum(wanted) for each in wanted],
        [column.is_text for column in columns],
        is_stacked,
    )


def _measured(heading: str, cells: Sequence[Cell], *, is_first: bool) -> _Column:
    texts = {text for cell in cells for text in (cell.text, cell.aside) if text}
    has_digits = [any(map(str.isdigit, cell.text)) for cell in cells if cell.text]
    is_text = is_first or 2 * sum(has_digits) < len(has_digits)
    line = min(max(map(_points, texts), default=0), LONGEST_LINE)
    words = [_points(word) for text in texts for word in text.split(" ")]
    words += [BOLD * _points(word) for word in heading.split(" ")]
    least = max(min(max(words), LONGEST_WORD), min(line, PROSE))
    at_ease = max(least, line, min(BOLD * _points(heading), PROSE))
    beside = max((_points(f"{cell.text} {cell.aside}") for cell in cells if cell.aside), default=0)
    widths = (each + PADDING for each in (least, max(least, beside), at_ease))
    return _Column(heading, cells, is_text, *widths)


def _points(text: str) -> float:
    return TYPE_SIZE * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if unicodedata.east_asian_width(letter) == "W":
        return 1
    return EMS.get(letter) or (0.72 if letter.isupper() else DIGIT)
