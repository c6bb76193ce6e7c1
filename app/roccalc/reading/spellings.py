"""The few distinct cells of a column of classes, and which of them each row has."""

import numpy as np
import polars as pl

from roccalc import limits
from roccalc.data.dataset import MISSING, Codes
from roccalc.reading.cells import ELLIPSES
from roccalc.reading.column import Column

# More distinct cells than the classes could have are scores or names, whatever their spelling.
SPELLINGS_OF_A_CLASS, MOST_SPELLINGS = 5, 2_000
FIRST_CELLS = 250
# Comparing every cell with so many takes less time than hashing it.
FEW_SPELLINGS = 6


def find_spellings(column: Column) -> tuple[list[str], Codes]:
    """In order of appearance, with each row's index into them, or MISSING."""
    cells = column.as_text() if column.numbers is not None or column.read_text else column.cells
    first = [cell if cell == cell else None for cell in cells.head(FIRST_CELLS).to_list()]
    found = [cell for cell in dict.fromkeys(first) if cell is not None]
    indices: Codes | None
    if len(first) == len(cells):
        places = {None: MISSING} | {cell: index for index, cell in enumerate(found)}
        indices = np.array([places[cell] for cell in first], dtype=np.int16)
    else:
        indices = _by_comparing(cells, found)
    if indices is None:
        found, indices = _by_hashing(column, cells)

    spellings = list(map(str, found))
    for index, spelling in enumerate(spellings):
        if len(spelling) > limits.NAME_CHARACTERS or spelling.strip() in ELLIPSES:
            row = int(np.argmax(indices == index))
            raise column.refuse("too_large", row, {"limit": limits.NAME_CHARACTERS}, "label")
    return spellings, indices


def _by_comparing(cells: pl.Series, found: list[object]) -> Codes | None:
    """None unless the first cells have shown all there is, as they usually do."""
    if len(found) > FEW_SPELLINGS:
        return None
    values = cells.to_numpy() if cells.dtype.is_numeric() else None
    places, left = np.zeros(len(cells), dtype=np.int8), len(cells) - cells.null_count()
    for place, cell in enumerate(found, 1):
        is_equal = (cells == cell).fill_null(False).to_numpy() if values is None else values == cell
        places += is_equal.view(np.int8) * np.int8(place)
        left -= int(np.count_nonzero(is_equal))
    if left and cells.dtype.is_float():
        left -= int(cells.is_nan().sum())
    return None if left else np.subtract(places, 1, dtype=np.int16)


def _by_hashing(column: Column, cells: pl.Series) -> tuple[list[object], Codes]:
    cells = cells.fill_nan(None) if cells.dtype.is_float() else cells
    found = cells.unique(maintain_order=True).drop_nulls()
    if len(found) > min(SPELLINGS_OF_A_CLASS * limits.in_force(limits.CLASSES), MOST_SPELLINGS):
        third = cells.index_of(found[2]) or 0
        raise column.refuse("too_many_classes", third, {"count": len(found)}, variant="many")
    indices = cells.replace_strict(found, range(len(found)), default=MISSING, return_dtype=pl.Int16)
    return found.to_list(), indices.to_numpy()
