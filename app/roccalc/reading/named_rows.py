"""A table in which each row has a name of its own and a full set of counts."""

import numpy as np

from roccalc import limits
from roccalc.data.dataset import ClassColumn, Column, Dataset, NumberColumn
from roccalc.data.names import fold, tidy
from roccalc.data.remarks import Remark
from roccalc.data.roles import Kind, of_kind
from roccalc.errors import check_size
from roccalc.reading.numbers import as_counts
from roccalc.reading.sources import Source
from roccalc.reading.stray_rows import names_total


def read_named_rows(source: Source) -> Dataset:
    [name_role] = of_kind(source.columns, Kind.NAMES)
    [name_column] = source.columns[name_role]
    raw = {role: source.columns[role][0] for role in of_kind(source.columns, Kind.COUNTS)}
    counts = {role: as_counts(source.numbers(column)) for role, column in raw.items()}
    cells = name_column.as_text().str.strip_chars().fill_null("")
    rows = np.flatnonzero(cells.ne("").to_numpy() | ~np.isnan([*counts.values()]).all(axis=0))
    remarks = source.remarks
    # A model may be called Total, so the counts must bear it out.
    is_sum = len(rows) > 1 and all(c[rows[-1]] == c[rows[:-1]].sum() for c in counts.values())
    if is_sum and names_total(caption := cells[int(rows[-1])]):
        rows, remarks = rows[:-1], (*remarks, Remark("summary_rows", (tidy(caption),)))
    check_size("models", len(rows), limits.MODELS, name_column.field)
    names: list[str] = []
    for row in rows.tolist():
        for role, column in raw.items():
            if np.isnan(counts[role][row]):
                raise column.refuse("not_a_count", row, variant="missing")
            if counts[role][row] > limits.TYPED_COUNT:
                raise column.refuse("too_large", row, {"limit": limits.TYPED_COUNT}, "count")
        if not any(values[row] for values in counts.values()):
            raise name_column.refuse("empty", row, variant="zeros")
        name = tidy(cells[row][: limits.NAME_CHARACTERS])
        name = fold(name) if name_column.cells.dtype.is_float() else name
        if not name or name in names:
            raise name_column.refuse("name_needed", row)
        names.append(name)
    codes = np.arange(len(names), dtype=np.int16)
    columns: dict[str, list[Column]] = {
        name_role.name: [ClassColumn(name_column.name, codes, names)],
        **{role.name: [NumberColumn(raw[role].name, counts[role][rows])] for role in raw},
    }
    return Dataset(columns, origin=source.origin, remarks=remarks)
