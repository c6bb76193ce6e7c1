"""How much room a workbook would take once read, which its own size does not show."""

import io
import zipfile
from dataclasses import dataclass
from xml.parsers import expat

import polars as pl
import xlrd

from roccalc import limits
from roccalc.errors import Problem, Refusal, check_size, past_limit

ODS_CONTENT = "content.xml"
ODS_CELLS = ("table:table-cell", "table:covered-table-cell")


def refuse_oversized_zip(archive: zipfile.ZipFile, field: str) -> None:
    """Before the reader, which trusts the file and reserves the whole rectangle of a sheet."""
    if sum(member.file_size for member in archive.infolist()) > limits.in_force(
        limits.WORKBOOK_UNPACKED_BYTES
    ):
        raise past_limit("unpacked", limits.WORKBOOK_UNPACKED_BYTES // limits.MEGABYTE, field)
    for member in archive.infolist():
        # Reading to the end also proves the declared size, through the checksum.
        with archive.open(member) as content:
            rows = columns = 0
            while chunk := content.read(4 * limits.MEGABYTE) + content.readline(200):
                last_row, last_column = _extent(chunk)
                rows, columns = max(rows, last_row), max(columns, last_column)
        check_size("cells", rows * columns, limits.WORKBOOK_CELLS, field)
    if ODS_CONTENT in archive.namelist():
        parser = expat.ParserCreate()
        parser.StartElementHandler = _OdsExtent(field).enter
        with archive.open(ODS_CONTENT) as content:
            parser.ParseFile(content)


def refuse_oversized_xls(data: bytes, field: str) -> None:
    """With xlrd, which keeps no rectangle. The reader proper reserves all sheets' at once."""
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),  # its warnings may quote the file
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
        )
        cells = 0
        for index, sheet in enumerate(book):
            cells += sheet.nrows * sheet.ncols
            book.unload_sheet(index)
            if cells > limits.in_force(limits.WORKBOOK_CELLS):
                break
    except Exception:  # xlrd lets almost any kind out of a damaged file
        raise Refusal(Problem("unreadable_file", field=field)) from None
    check_size("cells", cells, limits.WORKBOOK_CELLS, field)


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and column among the xlsx cells that hold a value."""
    cells = pl.Series([xml.decode("latin-1")]).str.extract_all(
        r"""c\s[^<>]*?\br=["'][A-Z]{1,3}[0-9]{1,10}["'](?:[^<>]*[^/<>])?>"""
    )
    parts = cells.explode().str.extract_groups(r"""r=["']([A-Z]+)([0-9]+)""").struct.unnest()
    last_row = parts[:, 1].cast(pl.Int64).max()
    letters = max(parts[:, 0].drop_nulls().unique(), key=lambda name: (len(name), name), default="")
    width = sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))
    return (last_row if isinstance(last_row, int) else 0), width


@dataclass
class _OdsExtent:
    """An ods file places cells by repeating others, and all its sheets are read at once."""

    field: str
    earlier_sheets: int = 0
    row: int = 0
    column: int = 0
    used_rows: int = 0
    used_columns: int = 0

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ODS_CELLS:
            self.column += abs(int(attributes.get("table:number-columns-repeated", 1)))
            if any(name.startswith(("office:", "table:formula")) for name in attributes):
                self.used_rows, self.used_columns = self.row, max(self.used_columns, self.column)
                check_size("cells", self._cells, limits.WORKBOOK_CELLS, self.field)
        elif tag == "table:table-row":
            self.row += abs(int(attributes.get("table:number-rows-repeated", 1)))
            self.column = 0
        elif tag == "table:table":
            self.earlier_sheets = self._cells
            self.row = self.used_rows = self.used_columns = 0

    @property
    def _cells(self) -> int:
        return self.earlier_sheets + self.used_rows * self.used_columns
