"""A table in which each row has a name of its own and a full set of counts."""

from dataclasses import replace

import numpy as np

from roccalc import limits
from roccalc.data.dataset import ClassColumn, Column, Dataset, NumberColumn
from roccalc.data.names import fold, tidy
from roccalc.data.remarks import Remark
from roccalc.data.roles import Kind, of_kind
from roccalc.errors import Problem, check_size
from roccalc.reading import likeness
from roccalc.reading.numbers import as_counts
from roccalc.reading.selection import ColumnSelection
from roccalc.reading.sources import Source
from roccalc.reading.stray_rows import names_total

# In fewer rows, a column of counts may well have just two values.
FEWEST_CASES = 6


def with_word_about_cases(selection: ColumnSelection) -> ColumnSelection:
    """To ask which column holds the true positives would only puzzle whoever has predictions."""
    table, problem = selection.table, selection.problem
    if problem is None or problem.key != "choose_columns":
        return selection
    has_counts = any(likeness.heads(n, role) for n in table.samples for role in selection.chosen)
    has_classes = any(
        len(cells) >= FEWEST_CASES and len(likeness.values_of(cells)) == 2
        for cells in table.samples.values()
    )
    if has_counts or not has_classes:
        return selection
    question = Problem(
        "choose_columns",
        variant="cases",
        field=table.field,
        choices=problem.choices,
        is_question=True,
    )
    return replace(selection, problem=question)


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
