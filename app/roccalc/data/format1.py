"""Links of format 1, brought into the canonical form. Published links depend on every line here.

Format 1 had two lists, or one table with exactly the columns that its other fields name. Cells
stood between semicolons, with decimal points and NA for a missing one.
"""

import csv
import io
import re

import polars as pl

from roccalc.data.canonical import Fields, Value
from roccalc.data.names import fold, in_natural_order
from roccalc.data.roles import DIRECTED, TRUTH, WORDS, Kind, Roles, of_kind
from roccalc.data.slots import Slot

Columns = dict[str, list[pl.Series]]


def upgrade(fields: Fields, roles: Roles, slot: Slot) -> Fields | None:
    """None for anything that format 1 cannot have written, such as a query typed by hand."""
    if not _spells_out_its_options(fields, roles, slot):
        return None
    is_table = slot.table_field in fields
    try:
        columns = _table_columns(fields, roles, slot) if is_table else _lists(fields, roles, slot)
        scored_classes = _scored_classes(columns, roles)
    except (KeyError, ValueError, csv.Error, pl.exceptions.PolarsError):
        return None
    if not _spells_each_class_one_way(columns, roles):
        return None
    upgraded: dict[str, list[Value]] = {
        "origin": ["table" if is_table else "lists"],
        "positive": list(fields.get(slot.field("positive"), [""])),
        "of_class": [*scored_classes],
    }
    for role in (role for role in roles if role.name in columns):
        names = [column.name for column in columns[role.name]]
        upgraded |= {role.name: [*columns[role.name]], role.column_field: [*names]}
        if role.kind in DIRECTED:
            upgraded["direction"] = [_direction(fields, name, role.is_many) for name in names]
    if not set(fields.get("lower_columns", ())) <= set(upgraded.get("score_columns", ())):
        return None
    return {slot.field(name): value for name, value in upgraded.items()}


def _spells_out_its_options(fields: Fields, roles: Roles, slot: Slot) -> bool:
    if of_kind(roles, Kind.NAMES):
        return "second_measure" in fields
    has_level = "confidence" in fields or not of_kind(roles, *TRUTH)
    return has_level and list(fields.get(slot.field("decimal"), ())) == ["point"]


def _lists(fields: Fields, roles: Roles, slot: Slot) -> Columns:
    def column(value: Value) -> pl.Series:
        if isinstance(value, pl.Series):
            return value.alias("")
        [cells] = _rows(value)
        if not all(re.fullmatch(r"[\w.+-]+", cell) for cell in cells):
            raise ValueError("another separator")
        return _series("", cells)

    return {r.name: [column(fields[slot.field(r.name)][0])] for r in roles if r.takes_list}


def _table_columns(fields: Fields, roles: Roles, slot: Slot) -> Columns:
    [table] = fields[slot.table_field]
    if not isinstance(table, pl.DataFrame):
        headed = zip(*_rows(table), strict=True)
        table = pl.DataFrame([_series(name, cells) for name, *cells in headed])
    free = table.to_dict()
    columns = {
        role.name: [free.pop(str(name)) for name in fields[slot.field(role.column_field)]]
        for role in roles
        if slot.field(role.column_field) in fields
    }
    if class_scores := of_kind(roles, Kind.CLASS_SCORES):
        return columns | {class_scores[0].name: list(free.values())}
    if free:
        raise ValueError("a column that is not in use")
    return columns


def _rows(text: Value) -> list[list[str]]:
    return list(csv.reader(io.StringIO(str(text)), delimiter=";", strict=True))


def _series(name: str, cells: list[str]) -> pl.Series:
    if "" in cells:
        raise ValueError("an empty cell")
    return pl.Series(name, [None if cell == "NA" else cell for cell in cells], dtype=pl.String)


def _scored_classes(columns: Columns, roles: Roles) -> list[str]:
    """Class scores stood in the order of their classes, under headings that end in them."""
    if not (scores := of_kind(roles, Kind.CLASS_SCORES)):
        return []
    [labels] = columns[of_kind(roles, *TRUTH)[0].name]
    classes = in_natural_order(labels.drop_nulls().unique())
    for name, column in zip(classes, columns[scores[0].name], strict=True):
        if not re.search(re.escape(fold(name)) + r"\W?$", fold(column.name)):
            raise ValueError("another order")
    return classes


def _spells_each_class_one_way(columns: Columns, roles: Roles) -> bool:
    shared = of_kind(roles, *TRUTH, Kind.PREDICTED_CLASSES)
    for together in (shared, *([role] for role in of_kind(roles, *WORDS) if role not in shared)):
        each = [column for role in together for column in columns.get(role.name, ())]
        names = {name for column in each for name in column.unique().drop_nulls()}
        if len(set(map(fold, names))) < len(names):
            return False
    return True


def _direction(fields: Fields, column: str, is_one_of_many: bool) -> Value:
    if is_one_of_many:
        return "lower" if column in fields.get("lower_columns", ()) else "higher"
    return fields.get("direction", ["higher"])[0]
