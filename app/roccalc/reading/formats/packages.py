"""The files of SPSS, Stata and SAS, with their value labels and variable labels."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from roccalc.reading.column import Column
from roccalc.reading.formats.grid import as_plain
from roccalc.reading.formats.isolation import isolated
from roccalc.reading.formats.kinds import Package, refusing_damage
from roccalc.reading.layout import HEAD_ROWS


class PackageRecords:
    def __init__(self, data: bytes, package: Package, field: str) -> None:
        self._data, self._package, self._field = data, package, field
        self._size = len(data)
        self._columns, self._are_whole = self._read(None)
        self.first = pl.DataFrame({n: c.cells[:HEAD_ROWS] for n, c in self._columns.items()})
        self.value_labels = [column.value_labels for column in self._columns.values()]

    def load(self, names: Sequence[str]) -> list[Column]:
        if self._are_whole:
            return [self._columns[name] for name in names]
        columns, _ = self._read([self.first.get_column_index(name) for name in names])
        return list(columns.values())

    def _read(self, positions: Sequence[int] | None) -> tuple[dict[str, Column], bool]:
        from roccalc.reading.formats.readstat import read_variables

        field = self._field
        with refusing_damage(field):
            parse = partial(read_variables, self._data, self._package, field, positions, HEAD_ROWS)
            read = isolated(parse, field, self._size)
            self._size = max(self._size, read.size)
            return {
                each.name: Column(
                    field,
                    as_plain(pl.Series(each.cells, nan_to_null=True)),
                    value_labels=each.value_labels,
                    title=each.title,
                )
                for each in read.variables
            }, read.are_whole
