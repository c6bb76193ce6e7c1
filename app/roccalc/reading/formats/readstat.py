"""SPSS, Stata and SAS files through ReadStat, to arrays and lists. Runs under `isolation`."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pyreadstat
from numpy.typing import NDArray

from roccalc import limits
from roccalc.data.names import LONGEST_CELL, fold, tidy
from roccalc.errors import check_size
from roccalc.reading.formats.kinds import CELL_BYTES, Package, check_unpacked, unreadable

# Starting another process would take longer than reading this many cells.
FEW_CELLS, FEW_BYTES = 200_000, 4 * limits.MEGABYTE
# A date out of range or a letter in another encoding, in any column, stops ReadStat.
ATTEMPTS: tuple[dict[str, Any], ...] = (
    {},
    {"disable_datetime_conversion": True},
    {"disable_datetime_conversion": True, "encoding": "ISO-8859-9"},
)
XPORT_LINE = 80

_blames_letters = re.compile("encoding|character set").search


@dataclass(frozen=True)
class Variable:
    name: str
    cells: NDArray[Any] | list[str | None]
    title: str | None
    value_labels: dict[str, str]


@dataclass(frozen=True)
class Variables:
    """`size` is the most bytes that reading them in full goes through."""

    variables: list[Variable]
    are_whole: bool
    size: int


def read_variables(
    data: bytes, package: Package, field: str, positions: Sequence[int] | None, head_rows: int
) -> Variables:
    """Those at `positions` in full, or else the head of all."""
    for options in ATTEMPTS:
        try:
            return _read(data, package, field, positions, head_rows, options)
        except pyreadstat.ReadstatError as error:
            if not _blames_letters(str(error)):
                break
        except (pyreadstat.PyreadstatError, UnicodeError, OverflowError):
            continue
    raise unreadable("damaged", field)


def _read(
    data: bytes,
    package: Package,
    field: str,
    positions: Sequence[int] | None,
    head_rows: int,
    options: dict[str, Any],
) -> Variables:
    def parse(**part: Any) -> Any:
        read = getattr(pyreadstat, f"read_{package}")
        return read(io.BytesIO(data), output_format="dict", **options, **part)

    _, about = parse(metadataonly=True)
    names, rows = about.column_names, about.number_rows
    row_bytes = sum(about.variable_storage_width.values())
    if package == "xport":
        rows = _count_xport_rows(data, row_bytes, field)
    check_size("columns", len(names), limits.COLUMNS, field)
    check_size("rows", rows or 0, limits.ROWS, field)
    check_unpacked((rows or 0) * row_bytes, field)

    size = (rows or limits.ROWS) * max(row_bytes, CELL_BYTES * len(names))
    is_small = rows is not None and rows * len(names) <= FEW_CELLS and rows * row_bytes <= FEW_BYTES
    is_whole = positions is not None or is_small
    used = names if positions is None else [names[position] for position in positions]
    # Some programs do not say how many rows they wrote.
    most_rows = 0 if rows else min(limits.in_force(limits.ROWS) + 1, 2**31 - 1)
    cells, about = parse(
        usecols=None if positions is None else used, row_limit=most_rows if is_whole else head_rows
    )
    return Variables([_variable(name, cells.pop(name), about) for name in used], is_whole, size)


def _variable(name: str, cells: list[Any], about: Any) -> Variable:
    """ReadStat has put None for the codes that are declared missing."""
    kind = about.readstat_variable_types[name]
    labels = dict(
        _key_and_name(str(code), label)
        for code, label in about.variable_value_labels.get(name, {}).items()
        # A letter in a column of numbers is one of Stata's missing values.
        if isinstance(code, str) == (kind == "string")
    )
    labels = {key: label for key, label in labels.items() if label}
    title = tidy(about.column_names_to_labels[name] or "")[: limits.NAME_CHARACTERS] or None
    if isinstance(next((cell for cell in cells if cell is not None), 0), int | float):
        numbers = np.array(cells, dtype=np.float32 if kind == "float" else np.float64)
        return Variable(name, numbers, title, labels)
    text = [None if cell in (None, "") else str(cell)[: LONGEST_CELL + 1] for cell in cells]
    return Variable(name, text, title, labels)


@lru_cache(maxsize=10_000)
def _key_and_name(code: str, label: str) -> tuple[str, str]:
    """In a survey, hundreds of variables share their labels."""
    return fold(code), tidy(label)[: limits.NAME_CHARACTERS]


def _count_xport_rows(data: bytes, row_bytes: int, field: str) -> int:
    """The file does not say, so one that was cut off shows only in how it ends."""
    start = data.index(b"HEADER RECORD*******OBS") + XPORT_LINE
    rows, rest = divmod(len(data) - start, row_bytes)
    if len(data) % XPORT_LINE or data[len(data) - rest :].strip(b" \0"):
        raise unreadable("damaged", field)
    return rows
