"""Parquet files."""

import re
from collections.abc import Sequence
from functools import partial

import polars as pl

from roccalc.reading.column import Column
from roccalc.reading.formats.grid import as_plain, is_plain
from roccalc.reading.formats.isolation import isolated
from roccalc.reading.formats.kinds import CELL_BYTES, check_cells, check_unpacked, refusing_damage
from roccalc.reading.formats.parquet_size import check_sizes
from roccalc.reading.layout import HEAD_ROWS

_is_pandas_index = re.compile(r"__index_level_\d+__").fullmatch


class ParquetRecords:
    def __init__(self, data: bytes, field: str) -> None:
        self._data, self._field = data, field
        with refusing_damage(field):
            self._rows, self._unpacked, self._are_sizes_known = check_sizes(data, field)
        self.first = self._read(None)
        self._loaded = set[str]()

    def load(self, names: Sequence[str]) -> list[Column]:
        self._loaded.update(names)
        check_cells(self._rows * len(self._loaded), self._field)
        frame = self._read(names)
        return [Column(self._field, frame[name]) for name in names]

    def _read(self, names: Sequence[str] | None) -> pl.DataFrame:
        """A false size makes Polars abort the whole process."""
        parse = partial(_read_columns, self._data, names, self._field)
        size = self._unpacked + self._rows * len(names or ()) * CELL_BYTES
        with refusing_damage(self._field):
            return parse() if self._are_sizes_known else isolated(parse, self._field, size)


def _read_columns(data: bytes, names: Sequence[str] | None, field: str) -> pl.DataFrame:
    """Those in full, or else the head of all that are plain."""
    rows = pl.scan_parquet(data)
    if names is None:
        schema = rows.collect_schema()
        names = [name for name in schema if is_plain(schema[name]) and not _is_pandas_index(name)]
        rows = rows.head(HEAD_ROWS)
    frame = rows.select(pl.selectors.by_name(names)).collect()
    check_unpacked(sum(map(_text_bytes, frame)), field)
    # One at a time, and each in one piece, so that no column is ever held twice.
    return pl.DataFrame([_as_cells(frame.drop_in_place(name)).rechunk() for name in frame.columns])


def _text_bytes(cells: pl.Series) -> int:
    """One entry of a dictionary may fill every row, and is copied to each as it becomes text."""
    if cells.dtype not in (pl.String, pl.Categorical, pl.Enum):
        return 0
    lengths = cells.str.len_bytes() if cells.dtype == pl.String else cells.cat.len_bytes()
    return int(lengths.cast(pl.Int64).sum())


def _as_cells(cells: pl.Series) -> pl.Series:
    if cells.dtype.is_temporal():
        # Polars cannot write a date such as PostgreSQL's "infinity".
        years = cells.dt.year() if cells.dtype != pl.Time else cells
        cells = cells.set(years.is_null(), None)
    return as_plain(cells)
