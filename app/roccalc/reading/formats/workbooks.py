"""Tables in xlsx, xls and ods workbooks."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal
from xml.parsers.expat import ExpatError

import fastexcel
import polars as pl

from roccalc import limits
from roccalc.errors import Problem, Refusal, check_size
from roccalc.reading.column import Column
from roccalc.reading.formats.grid import find_empty
from roccalc.reading.formats.workbook_size import refuse_oversized_xls, refuse_oversized_zip
from roccalc.reading.layout import HEAD_ROWS, Layout, Rows

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREADABLE = (
    fastexcel.FastExcelError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ExpatError,
    RuntimeError,  # a password, or an unknown kind of compression
    ValueError,
)


@dataclass(frozen=True)
class SheetGrid:
    field: str
    reader: fastexcel.ExcelReader
    name: str
    head: Rows
    may_lack_corner = False

    def columns(self, positions: Sequence[int], layout: Layout) -> list[Column]:
        with _reading(self.field):
            text, numbers, is_typed = (
                _load(self.reader, self.name, kind, positions).slice(layout.start)
                for kind in ("string", "float", "boolean")
            )
        order = sorted(positions)
        return [
            _column(self.field, *(part[:, order.index(p)] for part in (text, numbers, is_typed)))
            for p in positions
        ]

    def find_empty_rows(self, layout: Layout) -> pl.Series:
        with _reading(self.field):
            return find_empty(_load(self.reader, self.name, "string").slice(layout.start).lazy())


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLE))


def read_sheets(data: bytes, field: str) -> list[SheetGrid]:
    """The visible sheets that hold at least two columns."""
    with _reading(field):
        if data.startswith(ZIP):
            refuse_oversized_zip(zipfile.ZipFile(io.BytesIO(data)), field)
        else:
            refuse_oversized_xls(data, field)
        reader = fastexcel.read_excel(data)
        check_size("sheets", len(reader.sheet_names), limits.WORKBOOK_SHEETS, field)
        sheets = []
        for name in reader.sheet_names:
            sheet = reader.load_sheet(
                name, header_row=None, skip_rows=0, n_rows=HEAD_ROWS, dtypes="string"
            )
            check_size("columns", sheet.width, limits.COLUMNS, field)
            if sheet.visible == "visible" and sheet.width > 1:
                rows = sheet.to_polars().fill_null("").rows()
                # Empty columns on the left stay, so that the others keep their letters.
                margin = [""] * sheet.available_columns()[0].absolute_index
                head = [margin + [cell.strip() for cell in row] for row in rows]
                sheets.append(SheetGrid(field, reader, name, head))
        return sheets


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except UNREADABLE:
        raise Refusal(Problem("unreadable_file", field=field)) from None


def _load(
    reader: fastexcel.ExcelReader,
    name: str,
    kind: Literal["string", "float", "boolean"],
    positions: Sequence[int] | None = None,
) -> pl.DataFrame:
    return reader.load_sheet(
        name,
        header_row=None,
        skip_rows=0,
        dtypes=kind,
        use_columns=None
        if positions is None
        else lambda column: column.absolute_index in positions,
    ).to_polars()


def _column(field: str, text: pl.Series, numbers: pl.Series, as_boolean: pl.Series) -> Column:
    """Real numbers apart from text, which takes three readings of the cells.

    As text, numbers lose digits. As floats, the text "1.200" becomes 1.2 unasked. Only the
    boolean reading is null for exactly the cells that hold text.
    """
    is_number = as_boolean.is_not_null() & ~text.is_in(["true", "false"]).fill_null(False)
    numbers = numbers.set(~is_number, None)
    text = text.set(is_number, None)
    return Column(field, text, numbers) if text.count() else Column(field, numbers)
