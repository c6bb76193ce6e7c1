"""A Dataset's one canonical form, and the strict reader that opens it. Nothing here guesses.

The form is a set of fields. Each column stands under its role's name and its heading under the
role's column field; `positive`, `direction`, `of_class` and `origin` hold what was decided. A
column is a Series, or as text its cells between semicolons, with nothing for a missing one.
In the same way, each `remark` is a code, a count, a column and values, and a role's `_words` are
pairs of a number and its word.
"""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import cast, get_args

import numpy as np
import polars as pl

from roccalc import limits
from roccalc.data.dataset import MISSING, ClassColumn, Column, Dataset, NumberColumn, Origin
from roccalc.data.names import tidy
from roccalc.data.remarks import Code, Remark
from roccalc.data.roles import DIRECTED, WORDS, Kind, Role, Roles, with_own_rows
from roccalc.data.slots import Slot
from roccalc.data.soundness import check_sizes, is_sound
from roccalc.errors import Problem, Refusal
from roccalc.stats.sweep import Direction

Value = str | pl.Series | pl.DataFrame
Fields = Mapping[str, Sequence[Value]]
Cells = Callable[[Dataset, Column], Value]

FORMAT_FIELD, FORMAT = "format", "2"
DECISIONS = ("origin", "positive", "direction", "of_class", "remark")


def field_names(roles: Roles, slot: Slot) -> list[str]:
    own = [n for r in roles for n in (r.name, r.column_field, _title_field(r), _words_field(r))]
    return list(map(slot.field, [*DECISIONS, *own]))


def as_series(data: Dataset, column: Column) -> pl.Series:
    cells = column.as_series()
    return cells if data.is_blank is None else cells.filter(~data.is_blank)


def as_text(data: Dataset, column: Column) -> str:
    rows = slice(None) if data.is_blank is None else ~data.is_blank
    if isinstance(column, ClassColumn):
        # MISSING is the index of the last.
        return _as_row(map([*column.classes, ""].__getitem__, column.codes[rows].tolist()))
    numbers = "".join(f"{value!r};" for value in column.values[rows].tolist())
    return numbers.replace(".0;", ";").replace("nan", "").replace("e+", "e")[:-1]


def serialize(data: Dataset, roles: Roles, slot: Slot, cells: Cells = as_series) -> Fields:
    """The values come last, so that a link that was cut short never opens."""
    decided: dict[str, list[Value]] = {"origin": [data.origin]}
    if data.positive is not None:
        decided["positive"] = [data.positive]
    if data.remarks:
        decided["remark"] = [*map(serialize_remark, data.remarks)]
    values: dict[str, list[Value]] = {}
    for role in filter(data.__contains__, roles):
        columns = data.columns[role.name]
        if any(column.name for column in columns):
            decided[role.column_field] = [column.name or "" for column in columns]
        if any(column.title for column in columns):
            decided[_title_field(role)] = [_as_name(column.title or "") for column in columns]
        if role.kind not in WORDS and any(column.words for column in data.all_numbers(role)):
            decided[_words_field(role)] = [
                _as_row(cell for pair in column.words.items() for cell in pair)
                for column in data.all_numbers(role)
            ]
        if role.kind in DIRECTED:
            decided["direction"] = [column.direction for column in data.all_numbers(role)]
        if role.kind is Kind.CLASS_SCORES:
            decided["of_class"] = [column.of_class or "" for column in data.all_numbers(role)]
        values[role.name] = [cells(data, column) for column in columns]
    return {slot.field(name): value for name, value in (decided | values).items()}


def serialize_remark(remark: Remark) -> str:
    return _as_row([remark.code, remark.count, *map(_as_name, [remark.column, *remark.values])])


def parse_remark(text: Value) -> Remark:
    try:
        code, count, column, *values = map(_checked, _row(text))
        return Remark(cast(Code, _one_of(code, get_args(Code))), (*values,), int(count), column)
    except (ValueError, csv.Error):
        raise damaged_link() from None


def parse(fields: Fields, roles: Roles, slot: Slot) -> Dataset:
    """Whatever is not exactly the canonical form of a sound Dataset is refused."""
    own = {
        name.removeprefix(slot.prefix): fields[name]
        for name in field_names(roles, slot)
        if name in fields
    }
    try:
        [origin], [positive] = _texts(own, "origin", 1), _texts(own, "positive", 1)
        stated = (role for role in roles if role.name in own or role.column_field in own)
        columns = {role.name: _columns(own, role) for role in stated}
        data = Dataset(columns, positive, cast(Origin, _one_of(origin, get_args(Origin))))
        remarks = tuple(map(parse_remark, own.get("remark", ())))
        data = replace(data, remarks=remarks, with_own_rows=with_own_rows(roles))
        check_sizes(data, roles, slot.table_field)
        if is_sound(data, roles):
            return data
    except Refusal:
        raise
    except (KeyError, ValueError, csv.Error, pl.exceptions.InvalidOperationError):
        pass
    raise damaged_link()


def damaged_link() -> Refusal:
    return Refusal(Problem("damaged_link"))


def _title_field(role: Role) -> str:
    return f"{role.name}_title"


def _words_field(role: Role) -> str:
    return f"{role.name}_words"


def _as_name(text: str) -> str:
    """Whatever a file or a field held, the link must open."""
    return tidy(f"({text[: limits.NAME_CHARACTERS]})")[1:-1]


def _as_row(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=";", lineterminator="").writerow(cells)
    return line.getvalue()


def _row(text: Value) -> list[str]:
    [row] = csv.reader([str(text)], delimiter=";", strict=True)
    return row


def _columns(fields: Fields, role: Role) -> list[Column]:
    columns = _untitled_columns(fields, role)
    titles = _texts(fields, _title_field(role), len(columns))
    return [replace(column, title=title) for column, title in zip(columns, titles, strict=True)]


def _untitled_columns(fields: Fields, role: Role) -> list[Column]:
    cells = list(map(_cells, fields[role.name]))
    names = _texts(fields, role.column_field, len(cells))
    if role.kind in WORDS:
        return [_classes(name, each) for name, each in zip(names, cells, strict=True)]
    directions: list[str | None] = ["higher"] * len(cells)
    classes: list[str | None] = [None] * len(cells)
    if role.kind in DIRECTED:
        directions = _texts(fields, "direction", len(cells))
    if role.kind is Kind.CLASS_SCORES:
        classes = _texts(fields, "of_class", len(cells))
    words = fields.get(_words_field(role), [""] * len(cells))
    return [_numbers(*each) for each in zip(names, cells, directions, classes, words, strict=True)]


def _cells(value: Value) -> pl.Series:
    if isinstance(value, pl.Series):
        return value
    return pl.Series([cell or None for cell in _row(value)], dtype=pl.String)


def _classes(name: str | None, cells: pl.Series) -> ClassColumn:
    cells = cells.cast(pl.String)
    classes = [_checked(each) for each in cells.unique(maintain_order=True).drop_nulls()]
    codes = cells.cast(pl.Enum(classes)).to_physical().cast(pl.Int16).fill_null(MISSING)
    return ClassColumn(name, codes.to_numpy(), classes)


def _numbers(
    name: str | None, cells: pl.Series, direction: str | None, of_class: str | None, words: Value
) -> NumberColumn:
    values = cells.cast(pl.Float64).to_numpy()
    if np.count_nonzero(~np.isfinite(values)) != cells.null_count():
        raise ValueError("not finite")
    pairs = _row(words)
    by_value = dict(zip(map(float, pairs[::2]), map(_checked, pairs[1::2]), strict=True))
    return NumberColumn(
        name, values, cast(Direction, _one_of(direction, get_args(Direction))), of_class, by_value
    )


def _texts(fields: Fields, name: str, count: int) -> list[str | None]:
    values = fields.get(name, [""] * count)
    if len(values) != count:
        raise ValueError("not one for each column")
    return [_checked(str(value)) or None for value in values]


def _checked(name: str) -> str:
    """A control character would break a figure. A repeated heading has its letter added."""
    if len(name) > 2 * limits.NAME_CHARACTERS or not tidy(f"({name})") == f"({name})":
        raise ValueError("not a name")
    return name


def _one_of(value: str | None, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise ValueError("not a choice")
    return value
