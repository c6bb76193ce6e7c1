"""Whether the commas or spaces in a list part its values, or belong to them.

Each test gets the first cells that stronger separators have left.
"""

import re
from collections.abc import Callable

from app.reading.cells import fold, is_number, tidy
from app.reading.labels import class_keys, plain_positive

Separates = Callable[[list[str], str], bool]

_is_whole_with_decimals = re.compile(r"[+−-]?[0-9]+,0+").fullmatch


def separates_numbers(cells: list[str], separator: str) -> bool:
    if separator == ", ":
        return True
    if separator.isspace():
        return len(cells) == 1 or any(separator in c and not is_number(tidy(c)) for c in cells)
    words = [tidy(word) for cell in cells for word in cell.split()]
    # By a majority, so that one mistyped number is refused and does not split all the others.
    stray_commas = sum(word.count(",") for word in words if not is_number(word))
    return len(words) == 1 or 2 * stray_commas > sum(word.count(",") for word in words)


def separates_three_digit_numbers(cells: list[str], separator: str) -> bool:
    """For a list that proved too short: "650 700" was two scores, and not 650,700."""
    pieces = [piece for cell in cells for piece in cell.split(separator)]
    are_three_digits = all(re.fullmatch("[1-9][0-9]{2}", piece) for piece in pieces)
    return are_three_digits or separates_numbers(cells, separator)


def separates_labels(cells: list[str], separator: str) -> bool:
    if separator == ",":
        words = [word for cell in cells for word in cell.split()]
        if len(words) > 1 and all(_is_whole_with_decimals(w) for w in words if "," in w):
            return False
    rows = [[fold(piece) for piece in cell.split(separator)] for cell in set(cells)]
    several = [row for row in rows if len(row) > 1]
    keys = class_keys({piece for row in rows for piece in row})
    # In "poor outcome" and "good outcome" each word keeps its place; in a wrapped list none does.
    openers = {row[0] for row in several}
    return (
        len(cells) == 1
        or all(map(is_number, keys))
        or plain_positive(keys) is not None
        or any(len(set(row)) < len(row) or openers.intersection(row[1:]) for row in several)
    )
