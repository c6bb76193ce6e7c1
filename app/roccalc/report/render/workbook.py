"""A report's tables as a workbook: a sheet for each, with numbers as numbers and text as text."""

import io
import math
import re
from dataclasses import replace
from functools import cache
from typing import Any

import xlsxwriter

from roccalc import effort, limits
from roccalc.report.description import Report
from roccalc.report.table import LongTable, Table

# A cell takes some 10 µs to write. The CSV file of a longer table has every row.
MOST_ROWS = 5_000
ROWS_OF_A_SHEET = 1_000_000
SHEET_NAME_CHARACTERS = 31
HEADING_ROW = 2
NARROWEST, WIDEST = 12, 60


def render_workbook(report: Report[Any]) -> bytes:
    """The tables of the paper come first, under their numbers."""
    file, numbers = io.BytesIO(), report.manuscript.tables
    # Otherwise the data would pass through temporary files.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for name in dict.fromkeys([*numbers, *report.table_titles]):
            label = f"{numbers[name]}. " if name in numbers else ""
            sheet = workbook.add_worksheet(_sheet_name(label + report.table_titles[name], workbook))
            _fill(workbook, sheet, report, name, label + report.table_caption(name))
    return file.getvalue()


def _fill(workbook: Any, sheet: Any, report: Report[Any], name: str, caption: str) -> None:
    @cache
    def style(**properties: object) -> Any:
        return workbook.add_format(properties)

    table = _table(report, name)
    frame = table.exact(report.phrase)
    effort.expect("written", frame.height * frame.width)
    last_row = HEADING_ROW + frame.height
    _write(sheet, 0, 0, caption, style(bold=True))
    for column, series in enumerate(each for each in frame if each.count()):
        values, is_number = series.to_list(), series.dtype.is_numeric()
        side = {"align": "right"} if is_number else {"align": "left", "indent": min(column, 1)}
        heading = style(bold=True, top=1, bottom=1, text_wrap=True, **side)
        _write(sheet, HEADING_ROW, column, series.name.rstrip(), heading)
        for row, value in enumerate(values, HEADING_ROW + 1):
            own = style(bottom=int(row == last_row), num_format=_number_format(value), **side)
            _write(sheet, row, column, value, own)
        texts = [*series.name.split(), *(() if is_number else map(str, filter(None, values)))]
        longest = max([len(series.name) // 2, *map(len, texts)])
        sheet.set_column(column, column, min(max(longest + 4, NARROWEST), WIDEST))
    for row, note in enumerate(report.footnotes(name, table), last_row + 2):
        _write(sheet, row, 0, note, style())
    sheet.freeze_panes(HEADING_ROW + 1, 0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


def _number_format(value: object) -> str:
    """Four decimals for an endless fraction, unless they would hide it. The cell keeps them all."""
    if isinstance(value, float) and round(value, 8) != value and 0.001 < value % 1 < 0.999:
        return "0.0000"
    return "General"


def _table(report: Report[Any], name: str) -> Table:
    table = report.declared_table(name)
    if isinstance(table, LongTable):
        table = replace(table, most_shown=min(limits.in_force(MOST_ROWS), ROWS_OF_A_SHEET))
    shown = table.excerpt(report.phrase)
    if not shown.excerpt_of:
        return shown
    note = report.phrase.gettext("The CSV file of this table has every row.")
    return replace(shown, notes=[*shown.notes, note])


def _write(sheet: Any, row: int, column: int, value: str | float | None, style: Any) -> None:
    """Never through `write`, which turns text into formulas and links."""
    if value is None or value != value:
        sheet.write_blank(row, column, None, style)
    elif not isinstance(value, str) and math.isfinite(value):
        sheet.write_number(row, column, value, style)
    elif not isinstance(value, str):
        sheet.write_string(row, column, "∞" if value > 0 else "−∞", style)
    elif value.startswith("<r>"):  # XlsxWriter would take it for its own markup
        sheet.write_rich_string(row, column, value[0], value[1], value[2:], style)
    else:
        sheet.write_string(row, column, value, style)


def _sheet_name(title: str, workbook: Any) -> str:
    """Excel has rules for them, and no two may be the same."""
    name = re.sub(r"[\[\]:*?/\\'\s]+", " ", title).strip()
    if len(name) > SHEET_NAME_CHARACTERS:
        name = name[: SHEET_NAME_CHARACTERS - 1].rstrip() + "…"
    if name.lower() in (sheet.name.lower() for sheet in workbook.worksheets()):
        return f"{name[: SHEET_NAME_CHARACTERS - 4]} {len(workbook.worksheets()) + 1}"
    return name
