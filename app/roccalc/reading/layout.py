"""Where the heading and the data are among a table's first rows, and the columns' names."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import zip_longest
from string import ascii_uppercase

from roccalc import limits
from roccalc.data.names import fold, tidy
from roccalc.reading.cells import (
    SODIUM,
    could_head_a_column,
    is_missing,
    is_number,
    is_word,
    names_case_number,
)
from roccalc.reading.headings import heads_despite_its_class, names_prediction

Rows = list[list[str]]

HEAD_ROWS = 100
MOST_TITLE_ROWS = 40
# So many of a table's last rows may be notes.
CLOSING_ROWS = 30
UNIT = re.compile(r"[(\[].*[)\]]|\S+/\S+|%")


@dataclass(frozen=True)
class Layout:
    """The data begins at row index `start`. `headings` is empty where there are none."""

    start: int
    width: int
    headings: list[str]


def find_layout(head: Rows, wanted: Collection[str], *, may_lack_corner: bool) -> Layout:
    """`wanted` are column names that the visitor gave; a row that has them all is the heading."""
    found, named = _heading_rows(head), _row_with_names(head, wanted)
    if named is not None and named not in found:
        found = [named]
    start = found[-1] + 1 if found else _first_data_row(head)
    body = [row for row in head[start:] if any(row)]
    width = Counter(map(len, body)).most_common(1)[0][0] if body else 0
    if not found:
        return Layout(start, width, [])

    has_data = [any(cells) for cells in to_columns(body, width)]
    headings = (
        head[named] if named is not None else _row_of_names([head[i] for i in found], has_data)
    )
    row_names = {row[0] for row in body if len(row) > len(headings) and row[-1]}
    is_one_short = width == len(headings) + 1 and 2 * len(row_names) > len(body) + 1
    if may_lack_corner and is_one_short and not names_case_number(headings[0]):
        headings = ["", *headings]  # R and pandas print nothing above the row names
    return Layout(start, len(headings), [tidy(h[: limits.NAME_CHARACTERS]) for h in headings])


def name_columns(layout: Layout, samples: Rows) -> dict[str, int]:
    """Each column's position by a unique name, without empty columns and row names."""
    positions: dict[str, int] = {}
    for index, (heading, cells) in enumerate(zip_longest(layout.headings, samples, fillvalue="")):
        is_unnamed = not heading or heading == "Unnamed: 0"
        if is_unnamed and not any(cells):
            continue
        if is_unnamed and layout.headings and index == 0 and _are_row_names(list(cells)):
            continue
        name = str(heading) or _letters(index)
        while name in positions:
            name = f"{name} ({_letters(index)})"
        positions[name] = index
    return positions


def to_columns(rows: Rows, width: int) -> Rows:
    return [[row[index] if index < len(row) else "" for row in rows] for index in range(width)]


def is_mostly_numeric(cells: list[str]) -> bool:
    sizes = Counter(cells)
    rest = {cell: size for cell, size in sizes.items() if not _is_measured(cell)}
    numbers = len(cells) - sum(rest.values())
    others = sum(size for cell, size in rest.items() if not is_missing(cell))
    return numbers > 0 and numbers >= others


def _is_measured(cell: str) -> bool:
    """A number, or a detection limit."""
    return is_number(cell.lstrip("<>≤≥= "))


def _row_with_names(head: Rows, wanted: Collection[str]) -> int | None:
    """Mere letters are no proof: they also name the columns of a table without headings."""
    if len(set(wanted)) < 2 or all(re.fullmatch("[A-Z]{1,3}", name) for name in wanted):
        return None
    rows = enumerate(head[:MOST_TITLE_ROWS])
    return next((index for index, row in rows if set(wanted) <= set(row)), None)


def _row_of_names(rows: Rows, has_data: list[bool]) -> list[str]:
    """Of a title, groups, names and units in a row each, the names stand above the most data."""

    def fit(row: list[str]) -> tuple[int, int]:
        above_data = [
            cell for cell, is_used in zip(row, has_data, strict=False) if cell and is_used
        ]
        return len(above_data), -sum(bool(UNIT.fullmatch(cell)) for cell in above_data)

    return max(reversed(rows), key=fit)


def _heading_rows(head: Rows) -> list[int]:
    """The last run of rows that have words where the data has numbers, above the first data."""
    filled = [index for index, row in enumerate(head) if any(row)]
    if not filled:
        return []
    lower = [head[index] for index in filled[min(len(filled) // 2, MOST_TITLE_ROWS) :]]
    columns = to_columns(lower[:30], max(map(len, lower)))
    numeric = [index for index, cells in enumerate(columns) if is_mostly_numeric(cells)]

    found: list[int] = []
    for position, index in enumerate(filled[:MOST_TITLE_ROWS]):
        row = head[index]
        # A heading that is repeated further down is no label there.
        is_wordy = (numeric or any(map(names_prediction, row))) and not any(map(is_number, row))
        later = [head[i] for i in filled[position + 1 :] if not (is_wordy and head[i] == row)]
        if _is_heading(row, numeric, later, follows_heading=found[-1:] == [index - 1]):
            found = [*found, index] if found[-1:] == [index - 1] else [index]
        elif sum(map(bool, row)) > 1 and (
            (_recurs(row, later) and not _numbers_the_columns(row))
            or (len(found) and _is_data(row, numeric))
        ):
            break
    return found


def _is_heading(row: list[str], numeric: list[int], later: Rows, *, follows_heading: bool) -> bool:
    if row == ["", *map(str, range(len(row) - 1))] and len(row) > 2:
        return True  # pandas' default names
    if _heads_a_series(row, later):
        return True
    above_numbers = [row[index] for index in numeric if index < len(row) and row[index]]
    recurs = _recurs(row, later)
    if follows_heading:
        has_units = not all(map(is_missing, above_numbers))
        return has_units and not recurs and not any(map(_is_measured, row))
    if sum(map(bool, row)) < 2:
        return False
    if not numeric:
        return not recurs and any(map(is_word, row))
    if recurs:  # as "case" does above a column of "case" and "control"
        is_alike = any(cell and cell == c for r in later for cell, c in zip(row, r, strict=False))
        return all(could_head_a_column(cell) for cell in row if cell) and (
            len(above_numbers) > 1
            or any(heads_despite_its_class(c, is_spelled_alike=is_alike) for c in above_numbers)
        )
    if any(map(is_number, above_numbers)):  # beside a number, "12x" is a mistyped one
        above_numbers = [cell for cell in above_numbers if not cell[0].isdigit()]
    return any(is_word(cell) or cell == SODIUM for cell in above_numbers)


def _heads_a_series(row: list[str], later: Rows) -> bool:
    """pandas writes one name, and nothing above the index. Were it a title, that would be data."""
    is_one_name = len(row) == 2 and not row[0] and is_word(row[1]) and not _recurs(row, later)
    ids = [each[0] for each in later] if is_one_name else []
    return all(map(str.isdecimal, ids)) and _are_row_names(ids)


def _numbers_the_columns(row: list[str]) -> bool:
    return not row[0] and row[1:] == [str(number) for number in range(1, len(row))]


def _is_data(row: list[str], numeric: list[int]) -> bool:
    return bool(numeric) and all(index < len(row) and is_number(row[index]) for index in numeric)


def _recurs(row: list[str], later: Rows) -> bool:
    """Labels come again in their column; titles and headings do not."""
    return any(
        cell and cell.casefold() == other.casefold()
        for other_row in later
        for cell, other in zip(row, other_row, strict=False)
    )


def _first_data_row(head: Rows) -> int:
    """Without a heading, only lone words that never come again are passed over as titles."""
    for index, row in enumerate(head):
        cells = [cell for cell in row if cell]
        if len(cells) > 1 or (cells and (not is_word(cells[0]) or _recurs(row, head[index + 1 :]))):
            return index
    return 0


def _are_row_names(cells: list[str]) -> bool:
    names = [cell for cell in cells if cell]
    are_distinct = len(set(map(fold, names))) == len(names) > 2
    return are_distinct and all(name.isdigit() or not is_number(name) for name in names)


def _letters(index: int) -> str:
    """A, B, … Z, AA, as a spreadsheet calls its columns."""
    rest, letter = divmod(index, len(ascii_uppercase))
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[letter]
