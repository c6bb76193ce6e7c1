"""A result as files: charts, tables, JSON and the preview picture. Inputs come as for the page."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from roccalc.calculators.record import AnyCalculator, View
from roccalc.errors import Problem, Refusal
from roccalc.report.languages import Language
from roccalc.report.render import png
from roccalc.report.render.csv import stream_csv
from roccalc.report.render.drawing import Drawing
from roccalc.web import calculator_page, forms, incoming
from roccalc.web.rendering import render, render_svg
from roccalc.web.submission import Submission, calculate

T = TypeVar("T")

MEDIA_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
}
PREVIEW_WIDTH = 1200

blueprint = Blueprint(
    "exports", __name__, url_prefix="/<language:language>/<calculator:calculator>"
)


@blueprint.route("/export/<name>.<any(csv, json, png, svg):kind>", methods=["GET", "POST"])
def export(
    language: Language, calculator: AnyCalculator, name: str, kind: str
) -> ResponseReturnValue:
    submission = _calculate(calculator, language)
    if submission.refusal and request.is_json:
        raise submission.refusal
    if submission.refusal:
        return calculator_page.show(submission, language)[0], 422
    response = Response(_content(submission, name, kind, language), mimetype=MEDIA_TYPES[kind])
    response.headers.set(
        "Content-Disposition", "attachment", filename=f"{calculator.id}-{name}.{kind}"
    )
    return response


@blueprint.get("/preview.png")
def preview(language: Language, calculator: AnyCalculator) -> ResponseReturnValue:
    submission = _calculate(calculator, language)
    if submission.refusal:
        raise submission.refusal
    charts = (view for view in calculator.charts.values() if view.applies(submission.result))
    view = next(charts, None)
    svg = render(
        "charts/preview.svg",
        language,
        calculator=calculator,
        headline=calculator.headline(submission.result, language),
        is_example=not request.args,
        drawing=view and Drawing(view.make(submission.result, language)),
    )
    return Response(png.render_png(svg, PREVIEW_WIDTH), mimetype="image/png")


def _calculate(calculator: AnyCalculator, language: Language) -> Submission:
    if request.is_json:
        return calculate(forms.Form(calculator, incoming.json_object()))
    if request.method == "POST":
        return calculate(forms.posted_form(calculator))
    return calculate(forms.linked_form(calculator) or forms.example_form(calculator, language))


def _content(
    submission: Submission, name: str, kind: str, language: Language
) -> str | bytes | Iterator[bytes]:
    calculator, result = submission.form.calculator, submission.result
    if (name, kind) == ("result", "json"):
        return calculator.to_json(result, language)
    if kind == "csv":
        return stream_csv(_make(calculator.tables, name, result, language), language)
    language = calculator_page.report_language(language)
    charts = {} if kind == "json" else calculator.charts
    svg = render_svg(_make(charts, name, result, language), language)
    return svg if kind == "svg" else png.render_print_png(svg)


def _make(views: Mapping[str, View[Any, T]], name: str, result: Any, language: Language) -> T:
    if name not in views or not views[name].applies(result):
        raise Refusal(Problem("not_found", variant="export"))
    return views[name].make(result, language)
