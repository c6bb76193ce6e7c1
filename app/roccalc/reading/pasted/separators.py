"""Whether the commas or spaces in a list part its values, or belong to them.

Each test gets the first cells that stronger separators have left.
"""

import re
from collections.abc import Callable

from roccalc.data.names import fold, tidy
from roccalc.reading.cells import is_number
from roccalc.reading.labels import class_keys, plain_positive

Separates = Callable[[list[str], str], bool]

_is_whole_with_decimals = re.compile(r"[+−-]?[0-9]*,0+").fullmatch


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
    # Two pieces to a line, as in "1 200", are taken apart only if both have three digits.
    shape = "[1-9][0-9]{0,2}" if len(pieces) > 2 * len(cells) else "[1-9][0-9]{2}"
    return all(re.fullmatch(shape, piece) for piece in pieces) or separates_numbers(
        cells, separator
    )


def separates_labels(cells: list[str], separator: str) -> bool:
    if separator == ",":
        words = [word for cell in cells for word in cell.split()]
        if len(words) > 1 and all(_is_whole_with_decimals(w) for w in words if "," in w):
            return False
    rows = [[fold(piece) for piece in cell.split(separator)] for cell in set(cells)]
    several = [row for row in rows if len(row) > 1]
    keys = class_keys({piece for row in rows for piece in row})
    if len(cells) == 1 or all(map(is_number, keys)) or plain_positive(keys):
        return True
    if any(len(set(row)) < len(row) for row in several):
        return True
    # A column repeats whole lines. In a wrapped list, a word opens one line and closes another.
    openers = {row[0] for row in several}
    has_few_lines = len(rows) <= 3 and len(rows) < len(cells)
    return not has_few_lines and any(openers.intersection(row[1:]) for row in several)
