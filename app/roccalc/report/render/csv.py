"""A table as CSV that opens rightly in each language's Excel."""

import codecs
import io
from collections.abc import Iterator

import polars as pl

from roccalc.report.languages import Language

ROWS_PER_CHUNK = 100_000
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
FORMULA_START = r"^(\s*[=+@\t\r-])"


def stream_csv(table: pl.DataFrame, language: Language) -> Iterator[bytes]:
    has_decimal_comma = language.formats.decimal_mark == ","
    names = pl.Series(table.columns).str.replace(FORMULA_START, "'$1")
    table = table.with_columns(pl.col(pl.String).str.replace(FORMULA_START, "'$1"))
    table.columns = names.to_list()

    yield codecs.BOM_UTF8
    for start in range(0, max(len(table), 1), ROWS_PER_CHUNK):
        chunk = io.BytesIO()
        table.slice(start, ROWS_PER_CHUNK).write_csv(
            chunk,
            include_header=start == 0,
            separator=";" if has_decimal_comma else ",",
            decimal_comma=has_decimal_comma,
            line_terminator="\r\n",
        )
        yield chunk.getvalue()
