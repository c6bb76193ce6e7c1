"""The sheets of an xls file. Runs under `isolation`, as xlrd can loop on a damaged one."""

import io

import xlrd

from roccalc import limits
from roccalc.errors import check_size
from roccalc.reading.formats.kinds import unreadable
from roccalc.reading.formats.workbooks.blocks import (
    EPOCH_1900,
    EPOCH_1904,
    ERROR,
    Blocks,
    check_span,
    date_text,
)


def read_sheets(data: bytes, field: str) -> list[Blocks]:
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),  # its warnings may quote the file
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
        )
    except xlrd.XLRDError as error:
        raise unreadable("password" if "encrypted" in str(error) else "damaged", field) from None
    check_size("sheets", book.nsheets, limits.WORKBOOK_SHEETS, field)
    sheets = []
    for index, sheet in enumerate(book):
        if not sheet.visibility:
            sheets.append(_blocks(sheet))
            check_span(sheets, field)
        book.unload_sheet(index)
    return sheets


def _blocks(sheet: xlrd.sheet.Sheet) -> Blocks:
    blocks = Blocks(sheet.name)
    epoch = EPOCH_1904 if sheet.book.datemode else EPOCH_1900
    for row in range(sheet.nrows):
        cells = zip(sheet.row_types(row), sheet.row_values(row), strict=True)
        for column, (kind, value) in enumerate(cells):
            if kind == xlrd.XL_CELL_DATE:
                value = date_text(value, epoch)
            elif kind == xlrd.XL_CELL_BOOLEAN:
                value = "true" if value else "false"
            elif kind == xlrd.XL_CELL_ERROR:
                value = ERROR
            if value != "":
                blocks.add((row, column, row + 1, column + 1), value)
    blocks.merged = [(top, left, bottom, right) for top, bottom, left, right in sheet.merged_cells]
    blocks.hidden_rows = [(row, row + 1) for row, info in sheet.rowinfo_map.items() if info.hidden]
    return blocks
