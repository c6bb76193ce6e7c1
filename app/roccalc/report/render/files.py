"""A report's downloads, by their names."""

from collections.abc import Iterable
from typing import Any

from roccalc.errors import Problem, Refusal
from roccalc.report.description import Report
from roccalc.report.render.csv import stream_csv
from roccalc.report.render.drawing import Drawing
from roccalc.report.render.png import render_print_png
from roccalc.report.render.svg import render_svg

MEDIA_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
}
FIGURE_KINDS = ("svg", "png")


def file_names(report: Report[Any]) -> list[str]:
    figures = [f"{name}.{kind}" for name in report.chart_titles for kind in FIGURE_KINDS]
    return [*figures, *(f"{name}.csv" for name in report.table_titles), "result.json"]


def render_file(report: Report[Any], file_name: str, most_entries: int | None) -> Iterable[bytes]:
    """`most_entries` bounds the lists of the JSON reply. A table is always whole."""
    if file_name not in file_names(report):
        raise Refusal(Problem("not_found", variant="export"))
    name, _, kind = file_name.rpartition(".")
    if kind == "json":
        return [report.as_json(most_entries)]
    if kind == "csv":
        return stream_csv(report.declared_table(name), report.phrase)
    svg = render_svg(Drawing(report.chart(name)))
    return [svg.encode() if kind == "svg" else render_print_png(svg)]
