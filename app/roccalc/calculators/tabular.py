"""What all calculators on columns of data share: the table's fields, and settling what was read."""

import re
from collections.abc import Sequence

import polars as pl
from pydantic import Field

from roccalc.calculators.fields import DecimalMark, Name, TableData
from roccalc.calculators.inputs import Inputs
from roccalc.calculators.settled import Settled
from roccalc.errors import Answer, Message, Picked
from roccalc.reading.labels import Classes
from roccalc.reading.numbers import OTHER_MARK, Numbers
from roccalc.reading.rows import Rows

# Class names that no reading of a plain list can split or change.
LISTABLE = re.compile(r"[\w+-]+")


class TableInputs(Inputs):
    table: TableData = Field("", description="A table as text or as a file. Wins over any lists.")
    sheet: Name = Field(None, description="The sheet of a workbook that has several.")
    decimal: DecimalMark = None

    def given(self, *roles: str) -> Picked:
        return {role: getattr(self, role) for role in roles}


class LabelledInputs(TableInputs):
    label_column: Name = Field(None, description="A heading, or A, B, … where there is none.")
    count_column: Name = Field(None, description="How many cases each row stands for.")


def reading_notices(rows: Rows) -> list[Message]:
    """Shows the first column whose mark was in doubt without changing the result."""
    for part in rows.parts:
        if isinstance(part, Numbers) and part.other_values is not None and part.mark:
            remedy = Answer("decimal", OTHER_MARK[part.mark], Message("read_as_thousands"))
            return [Message("read_as_decimal", part.question().details, answers=(remedy,))]
    return []


def settle_rows(
    rows: Rows, roles: Sequence[str | None], list_fields: Sequence[str] = ()
) -> Settled:
    """The columns in use, gaps included: as lists where those can say it all, else as a table.

    `roles` has the field that names each part's column, if one does.
    """
    columns = [part.as_series() for part in rows.parts]
    headings = [rows.source.heading(part.column) for part in rows.parts]
    if rows.all_counts is not None and rows.source.count_column:
        columns.append(pl.Series(rows.all_counts, nan_to_null=True))
        headings.append(rows.source.heading(rows.source.count_column))
        roles = [*roles, "count_column"]
    if not rows.is_row.all():
        columns = [column.filter(rows.is_row) for column in columns]

    names = [name for part in rows.parts if isinstance(part, Classes) for name in part.names]
    if (
        len(columns) == len(list_fields)
        and not any(headings)
        and all(map(LISTABLE.fullmatch, names))
    ):
        return {**dict(zip(list_fields, columns, strict=True)), "decimal": "point"}

    table: dict[str, pl.Series] = {}
    fields: Settled = {}
    for index, (role, heading, column) in enumerate(zip(roles, headings, columns, strict=True)):
        is_one_of_many = role == "score_columns"
        # Curves keep their letters, as those are their names in the result.
        letter = rows.parts[index].column.name if is_one_of_many else None
        name = heading or letter or str(role).partition("_")[0]
        name = f"{name} ({index + 1})" if name in table else name
        table[name] = column
        if role:
            earlier = fields.get(role, [])
            fields[role] = (
                [*earlier, name] if is_one_of_many and isinstance(earlier, list) else name
            )
    return {"table": pl.DataFrame(table), **fields, "decimal": "point"}
