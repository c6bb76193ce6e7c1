"""An excerpt as bytes: a line of JSON that describes the table, and then its columns as Parquet.

It lasts only as long as a browser's tab, so the format is free to change.
"""

import io
from collections.abc import Mapping
from typing import Annotated

import numpy as np
import polars as pl
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from roccalc import effort, limits
from roccalc.data.names import tidy
from roccalc.reading.cells import Mark
from roccalc.reading.formats.delimited import HEAD_BYTES
from roccalc.reading.formats.parquet import ParquetRecords
from roccalc.reading.layout import HEAD_ROWS
from roccalc.reading.tables import HiddenRows

DESCRIPTION_BYTES = 2 * limits.MEGABYTE
MOST_DECIMALS = 9
SAMPLED_ROWS = 1_000


def _printable(text: str) -> str:
    if tidy(f"({text}.)") != f"({text}.)":
        raise ValueError("not a name")
    return text


Position = Annotated[int, Field(ge=0, le=limits.COLUMNS + 1)]
Heading = Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]
Name = Annotated[Heading, AfterValidator(_printable)]
Cell = Annotated[str, Field(max_length=HEAD_BYTES)]
Row = Annotated[list[Cell], Field(max_length=limits.COLUMNS + 1)]


class Description(BaseModel):
    """All that a reader may ask of a table, but for its whole columns."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    head: list[Row] = Field(max_length=HEAD_ROWS + 1)
    start: int = Field(ge=0, le=HEAD_ROWS)
    width: Position
    headings: list[Heading] = Field(max_length=limits.COLUMNS + 1)
    # Whether the file's format says where the headings are.
    is_layout_given: bool
    may_lack_corner: bool
    may_have_summaries: bool = True
    decimal_mark: Mark | None = None
    sheets: list[Cell] = Field([], max_length=limits.WORKBOOK_SHEETS)
    sheet: Cell | None = None
    # The answer under which the table was opened.
    hidden_rows: HiddenRows | None = None
    value_labels: dict[Position, dict[Cell, Name]] = {}
    titles: dict[Position, Name] = {}
    # The columns that were read straight to floats from text, which stays behind; with its mark.
    from_text: dict[Position, Mark] = {}
    # The columns that travel as whole numbers, with the places that their point has moved.
    decimals: dict[str, Annotated[int, Field(ge=0, le=MOST_DECIMALS)]] = {}


def pack(description: Description, columns: Mapping[str, pl.Series]) -> bytes:
    places = {name: each for name in columns if (each := _places(columns[name])) is not None}
    whole = {name: _as_whole(columns[name], places[name]) for name in places}
    packed = io.BytesIO()
    packed.write(description.model_copy(update={"decimals": places}).model_dump_json().encode())
    packed.write(b"\n")
    frame = pl.DataFrame({**columns, **whole})
    frame.write_parquet(packed, compression="zstd", compression_level=1, statistics=False)
    return packed.getvalue()


class Unpacked:
    """Under the checks and limits of any uploaded Parquet file. Damage may raise a ValueError."""

    def __init__(self, packed: bytes, field: str) -> None:
        end = packed.index(b"\n", 0, DESCRIPTION_BYTES)
        effort.expect("json", end)
        self.description = Description.model_validate_json(packed[:end])
        self._records = ParquetRecords(packed[end + 1 :], field)

    def column(self, name: str, dtype: type[pl.DataType] | None = None) -> pl.Series | None:
        """Only what is asked for is read."""
        if name not in self._records.first.columns:
            return None
        cells = self._records.load([name])[0].cells
        if (places := self.description.decimals.get(name)) is not None:
            cells = _as_floats(cells, places)
        if dtype and (cells.dtype != dtype or (dtype is pl.Boolean and cells.has_nulls())):
            raise ValueError("not that kind of column")
        return cells


def _places(cells: pl.Series) -> int | None:
    """Short decimals take half the room as whole numbers. Only if every bit comes back."""

    def survives(values: pl.Series, places: int) -> bool:
        back = _as_floats(_as_whole(values, places), places)
        return back.null_count() == values.null_count() and (
            back.to_numpy().tobytes() == values.to_numpy().tobytes()
        )

    if cells.dtype != pl.Float64:
        return None
    sample = cells.gather_every(len(cells) // SAMPLED_ROWS + 1)
    likely = (places for places in range(MOST_DECIMALS + 1) if survives(sample, places))
    return next((places for places in likely if survives(cells, places)), None)


def _as_whole(cells: pl.Series, places: int) -> pl.Series:
    """The lowest bit is the sign, which even a zero has."""
    size: pl.Series = (cells.abs() * 10**places).round()
    return (size * 2 + pl.Series(np.signbit(cells.to_numpy()))).cast(pl.UInt32, strict=False)


def _as_floats(whole: pl.Series, places: int) -> pl.Series:
    """NumPy divides, where Polars would multiply by the rounded reciprocal."""
    size, sign = np.divmod(whole.fill_null(0).to_numpy(), 2)
    values = np.where(sign, -1.0, 1.0) * (size / 10**places)
    return pl.Series(values).scatter(whole.is_null().arg_true(), None)
