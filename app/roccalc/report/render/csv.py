"""A table as CSV that opens rightly in each language's Excel."""

import codecs
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from roccalc.report.languages import Language
from roccalc.report.phrases import Phrases
from roccalc.report.table import LongTable, Table

# Some 400 kB, which is what each slow reader holds.
ROWS_PER_CHUNK = 4_000
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
FORMULA_START = r"^(\s*[=+@\t\r-])"


@dataclass(frozen=True)
class CsvFile:
    """Makes its rows only as they are read, each time anew."""

    table: LongTable
    phrase: Phrases
    spreadsheet: Language

    def __iter__(self) -> Iterator[bytes]:
        for start in range(0, self.table.size, ROWS_PER_CHUNK):
            rows = slice(start, min(start + ROWS_PER_CHUNK, self.table.size))
            yield write_csv(
                self.table.take(rows).exact(self.phrase), self.spreadsheet, is_first=start == 0
            )


def stream_csv(table: Table | LongTable, phrase: Phrases, spreadsheet: Language) -> Iterable[bytes]:
    if isinstance(table, LongTable) and table.size > ROWS_PER_CHUNK:
        return CsvFile(table, phrase, spreadsheet)
    return [write_csv(table.whole().exact(phrase), spreadsheet)]


def write_csv(rows: pl.DataFrame, language: Language, *, is_first: bool = True) -> bytes:
    has_decimal_comma, file = language.formats.decimal_mark == ",", io.BytesIO()
    if pl.String in rows.dtypes:
        rows = rows.with_columns(pl.col(pl.String).str.replace(FORMULA_START, "'$1"))
    if is_first:
        names = pl.Series(rows.columns).str.replace(FORMULA_START, "'$1")
        rows = rows.rename(dict(zip(rows.columns, names, strict=True)))
        file.write(codecs.BOM_UTF8)
    rows.write_csv(
        file,
        include_header=is_first,
        separator=";" if has_decimal_comma else ",",
        decimal_comma=has_decimal_comma,
        line_terminator="\r\n",
    )
    return file.getvalue()
