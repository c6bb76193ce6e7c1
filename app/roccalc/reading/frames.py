"""Lists and tables as a Python program holds them, to the forms that the readers take."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from roccalc.errors import Problem, Refusal
from roccalc.reading.formats.grid import as_plain, is_plain
from roccalc.reading.pasted.lists import Values
from roccalc.reading.tables import TableSource


def is_frame(value: object) -> bool:
    """pandas is never imported: who has such a frame has imported it already."""
    return isinstance(value, pl.DataFrame) or (hasattr(value, "iloc") and hasattr(value, "columns"))


def as_list(values: Any, field: str) -> Values:
    """Any sequence, array or Series. Text is read as if it had been typed."""
    if isinstance(values, str | bytes):
        return values
    if isinstance(values, pl.Series):
        return _plain_series(values, field)
    if hasattr(values, "iloc") and not isinstance(getattr(values, "dtype", None), np.dtype):
        values = values.astype(object)
    if hasattr(values, "iloc") and values.to_numpy().dtype == object:
        values = values.to_numpy(dtype=object, na_value=None)
    if hasattr(values, "__array__"):
        return _from_array(np.asanyarray(values), field)
    if not isinstance(values, Sequence):
        raise Refusal(Problem("wrong_type", variant="list", field=field))
    return _plain_items(values, field)


def as_table(table: Any, field: str) -> TableSource:
    """A path, a pandas or Polars frame, a file's bytes, or text of several lines."""
    if isinstance(table, PathLike) or (isinstance(table, str) and "\n" not in table):
        try:
            return Path(table).expanduser().read_bytes() or b"\n"
        except OSError:
            details = {"value": Path(table).name}
            raise Refusal(
                Problem("unreadable_file", details, variant="path", field=field)
            ) from None
    if isinstance(table, str | bytes):
        return table
    if isinstance(table, pl.DataFrame):
        return pl.DataFrame([as_plain(column) for column in table if is_plain(column.dtype)])
    if not is_frame(table) or len(set(map(str, table.columns))) < len(table.columns):
        raise Refusal(Problem("wrong_type", variant="table", field=field))
    return pl.DataFrame({str(name): _frame_column(cells, field) for name, cells in table.items()})


def _plain_series(cells: pl.Series, field: str) -> pl.Series:
    if not is_plain(cells.dtype):
        raise Refusal(Problem("wrong_type", variant="list", field=field))
    return as_plain(cells)


def _from_array(array: Any, field: str) -> Values:
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        variant = "matrix" if array.ndim else "list"
        raise Refusal(Problem("wrong_type", variant=variant, field=field))
    if array.dtype.kind in "biuf" and not np.ma.isMaskedArray(array):
        is_half = array.dtype == np.float16
        return _plain_series(pl.Series(array.astype(np.float32) if is_half else array), field)
    if array.dtype.kind not in "biufOUT":
        raise Refusal(Problem("wrong_type", variant="list", field=field))
    return _plain_items(array.tolist(), field)


def _plain_items(items: Sequence[Any], field: str) -> list[object]:
    kinds = set(map(type, items))
    if kinds & {list, tuple, np.ndarray}:
        raise Refusal(Problem("wrong_type", variant="matrix", field=field))
    if any(issubclass(kind, np.generic) for kind in kinds):
        return [item.item() if isinstance(item, np.generic) else item for item in items]
    return list(items)


def _frame_column(cells: Any, field: str) -> pl.Series:
    """A column of objects may hold anything, and does no harm unless it is used."""
    if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "biuf":
        return pl.Series(as_list(cells, field))
    items = cells.astype(object).to_numpy(dtype=object, na_value=None).tolist()
    if set(map(type, items)) <= {int, float, type(None)}:
        return pl.Series(items, dtype=pl.Float64)
    return pl.Series([None if item is None else str(item) for item in items], dtype=pl.String)
