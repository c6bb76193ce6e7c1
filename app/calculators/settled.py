"""Inputs that give the same result in any language and after any change of a default.

They hold only the columns in use, with decimal points, and spell out every option.
"""

import polars as pl

from app.reading.cells import spell

Data = pl.Series | pl.DataFrame
Settled = dict[str, str | list[str] | Data]


def spell_options(**options: float | str | None) -> Settled:
    """The options that are set, as text that reads back exactly."""
    return {
        name: spell(value) if isinstance(value, float) else str(value)
        for name, value in options.items()
        if value is not None
    }


def as_text(data: Data, most_characters: int) -> str | None:
    """The data as someone could have typed it, or None if that is too long."""
    frame = data.to_frame() if isinstance(data, pl.Series) else data
    if 2 * frame.height * frame.width - 1 > most_characters:
        return None
    frame = frame.with_columns(pl.col(pl.Float64).cast(pl.String).str.strip_suffix(".0"))
    if isinstance(data, pl.Series):
        text = ";".join(frame.to_series().cast(pl.String).fill_null("NA").to_list())
    else:
        text = frame.write_csv(separator=";", null_value="NA").rstrip("\n")
    return text if len(text) <= most_characters else None
