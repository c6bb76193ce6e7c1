"""Inputs that give the same result in any language and after any change of a default.

They hold only the columns in use, with decimal points, and serialize_number out every option.
"""

import csv
import io

import polars as pl

from roccalc.reading.cells import serialize_number

Data = pl.Series | pl.DataFrame
Settled = dict[str, str | list[str] | Data]


def spell_options(**options: float | str | None) -> Settled:
    """The options that are set, as text that reads back exactly."""
    return {
        name: serialize_number(value) if isinstance(value, float) else str(value)
        for name, value in options.items()
        if value is not None
    }


def as_text(data: Data, most_characters: int) -> str | None:
    """The data as someone could have typed it, or None if that is too long."""
    columns = [data] if isinstance(data, pl.Series) else data.get_columns()
    if 2 * len(data) * len(columns) - 1 > most_characters:
        return None
    cells = [_cells(column) for column in columns]
    rows = cells if isinstance(data, pl.Series) else [data.columns, *zip(*cells, strict=True)]
    file = io.StringIO()
    csv.writer(file, delimiter=";", lineterminator="\n").writerows(rows)
    text = file.getvalue().removesuffix("\n")
    return text if len(text) <= most_characters else None


def _cells(column: pl.Series) -> list[str]:
    surplus = ".0" if column.dtype.is_float() else ""
    cells = column.cast(pl.String).to_list()
    return ["NA" if cell is None else cell.removesuffix(surplus) for cell in cells]
