"""Parquet files."""

import re
from collections.abc import Sequence

import polars as pl

from roccalc.reading.column import Column
from roccalc.reading.formats.grid import as_plain, is_plain
from roccalc.reading.formats.kinds import check_unpacked, refusing_damage
from roccalc.reading.formats.parquet_size import refuse_oversized
from roccalc.reading.layout import HEAD_ROWS

_is_pandas_index = re.compile(r"__index_level_\d+__").fullmatch


class ParquetRecords:
    def __init__(self, data: bytes, field: str) -> None:
        self._field = field
        with refusing_damage(field):
            refuse_oversized(data, field)
            self._rows = pl.scan_parquet(data)
            schema = self._rows.collect_schema()
            names = [
                n for n, dtype in schema.items() if is_plain(dtype) and not _is_pandas_index(n)
            ]
            first = self._rows.select(pl.selectors.by_name(names)).head(HEAD_ROWS).collect()
            self.first = pl.DataFrame([_as_cells(column) for column in first])

    def load(self, names: Sequence[str]) -> list[Column]:
        with refusing_damage(self._field):
            frame = self._rows.select(pl.selectors.by_name(names)).collect()
            columns = [_as_cells(frame[name]) for name in names]
        # One entry of a dictionary may fill every row.
        text = (cells for cells in columns if cells.dtype == pl.String)
        check_unpacked(sum(int(c.str.len_bytes().cast(pl.Int64).sum()) for c in text), self._field)
        return [Column(self._field, cells) for cells in columns]


def _as_cells(cells: pl.Series) -> pl.Series:
    if cells.dtype.is_temporal():
        # Polars cannot write a date such as PostgreSQL's "infinity".
        years = cells.dt.year() if cells.dtype != pl.Time else cells
        cells = cells.set(years.is_null(), None)
    return as_plain(cells)
