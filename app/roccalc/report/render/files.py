"""A report's downloads, by their names."""

import json
from collections.abc import Iterable
from typing import Any

from roccalc.errors import Problem, Refusal
from roccalc.report.description import Report
from roccalc.report.languages import Language
from roccalc.report.render.csv import stream_csv
from roccalc.report.render.drawing import figure_of
from roccalc.report.render.raster import render_raster
from roccalc.report.render.resvg import render_pdf
from roccalc.report.render.svg import COMMON_FONTS, render_svg

MEDIA_TYPES = {
    "csv": "text/csv",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "json": "application/json",
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
    "tiff": "image/tiff",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
FIGURE_KINDS = ("svg", "pdf", "png", "tiff")
POINTS_PER_INCH = 72
RESULT = "result.json"


def file_names(report: Report[Any]) -> list[str]:
    figures = [f"{name}.{kind}" for name in report.chart_titles for kind in FIGURE_KINDS]
    tables = [f"{name}.csv" for name in report.table_titles]
    return [*figures, *tables, RESULT, "paragraphs.json", "report.docx", "tables.xlsx"]


def render_file(
    report: Report[Any], file_name: str, most_entries: int | None, spreadsheet: Language
) -> Iterable[bytes]:
    """`most_entries` bounds the lists of the JSON reply. A CSV file is always whole.

    It has the separator and the decimal mark that the visitor's own `spreadsheet` expects.
    """
    if file_name not in file_names(report):
        raise Refusal(Problem("not_found", variant="export"))
    name, _, kind = file_name.rpartition(".")
    if kind == "csv":
        return stream_csv(report.declared_table(name), report.phrase, spreadsheet)
    if file_name == RESULT:
        return [report.as_json(most_entries)]
    return [_figure(report, name, kind) if kind in FIGURE_KINDS else _paper(report, kind)]


def _paper(report: Report[Any], kind: str) -> bytes:
    if kind == "docx":
        from roccalc.report.render.word import render_word

        return render_word(report.paper)
    if kind == "xlsx":
        from roccalc.report.render.workbook import render_workbook

        return render_workbook(report.paper)
    return json.dumps(report.paragraphs, ensure_ascii=False).encode()


def _figure(report: Report[Any], name: str, kind: str) -> bytes:
    drawing, style = figure_of(name, report.chart(name), report.style), report.style
    if kind == "svg":
        return render_svg(drawing, style.millimetres, "mm", COMMON_FONTS).encode()
    if kind == "pdf":
        return render_pdf(str(render_svg(drawing, style.inches * POINTS_PER_INCH)))
    return render_raster(drawing, style.inches, style.dpi, "png" if kind == "png" else "tiff")
