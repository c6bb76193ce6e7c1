"""The few distinct cells of a column of classes, and which of them each row has."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc import limits
from roccalc.data.dataset import MISSING, Codes
from roccalc.reading.cells import ELLIPSES
from roccalc.reading.column import Column

Found = tuple[list[object], Codes]

# More distinct cells than the classes could have are scores or names, whatever their spelling.
SPELLINGS_OF_A_CLASS, MOST_SPELLINGS = 5, 2_000
FEW_CELLS = 250
# Comparing every cell with so many takes less time than hashing it.
FEW_SPELLINGS = 6


def find_spellings(column: Column) -> tuple[list[str], Codes]:
    """In order of appearance, with each row's index into them, or MISSING."""
    cells = column.as_text() if column.numbers is not None or column.read_text else column.cells
    found, indices = _one_by_one(cells) or few_spellings(cells) or _by_hashing(column, cells)
    spellings = list(map(str, found))
    for index, spelling in enumerate(spellings):
        if len(spelling) > limits.NAME_CHARACTERS or spelling.strip() in ELLIPSES:
            row = int(np.argmax(indices == index))
            raise column.refuse("too_large", row, {"limit": limits.NAME_CHARACTERS}, "label")
    return spellings, indices


def _one_by_one(cells: pl.Series) -> Found | None:
    """For a short list, where each call to Polars would take longer."""
    if len(cells) > FEW_CELLS:
        return None
    places: dict[object, int] = {}
    indices = [
        MISSING if cell is None or cell != cell else places.setdefault(cell, len(places))
        for cell in cells.to_list()
    ]
    return list(places), np.array(indices, dtype=np.int16)


def few_spellings(cells: pl.Series) -> Found | None:
    """By comparing all cells with each in turn. None if there are more."""
    is_array = (cells.dtype.is_numeric() or cells.dtype == pl.Boolean) and not cells.has_nulls()
    values = cells.to_numpy() if is_array else None
    places, found = np.zeros(len(cells), dtype=np.int8), list[object]()
    is_open = cells.is_not_null().to_numpy(writable=True) if cells.has_nulls() else places == 0
    if values is not None and cells.dtype.is_float():
        is_open = ~np.isnan(values)
    while len(cells) and is_open[row := int(is_open.argmax())]:
        if len(found) == FEW_SPELLINGS:
            return None
        found.append(cell := cells[row])
        is_equal = _is_equal(cells, cell) if values is None else values == cell
        places += is_equal.view(np.int8) * np.int8(len(found))
        is_open ^= is_equal
    return found, np.subtract(places, 1, dtype=np.int16)


def _is_equal(cells: pl.Series, cell: object) -> NDArray[np.bool_]:
    is_equal = cells == cell
    return (is_equal.fill_null(False) if cells.has_nulls() else is_equal).to_numpy()


def _by_hashing(column: Column, cells: pl.Series) -> Found:
    cells = cells.fill_nan(None) if cells.dtype.is_float() else cells
    found = cells.unique(maintain_order=True).drop_nulls()
    if len(found) > min(SPELLINGS_OF_A_CLASS * limits.in_force(limits.CLASSES), MOST_SPELLINGS):
        third = cells.index_of(found[2]) or 0
        raise column.refuse("too_many_classes", third, {"count": len(found)}, variant="many")
    indices = cells.replace_strict(found, range(len(found)), default=MISSING, return_dtype=pl.Int16)
    return found.to_list(), indices.to_numpy()
