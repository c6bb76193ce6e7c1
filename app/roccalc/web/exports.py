"""A result as files: charts, tables, JSON and the preview picture. Inputs come as for the page."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from roccalc import limits
from roccalc.calculators import phrases
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.report.description import Report
from roccalc.report.languages import Language
from roccalc.report.render import png
from roccalc.report.render.drawing import Drawing
from roccalc.report.render.files import FIGURE_KINDS, MEDIA_TYPES, render_file
from roccalc.web import api, calculator_page, incoming
from roccalc.web.form.posted import posted_form
from roccalc.web.rendering import render
from roccalc.web.submission import Submission, calculate, from_address, of_example

PREVIEW_WIDTH = 1200

blueprint = Blueprint(
    "exports", __name__, url_prefix="/<language:language>/<calculator:calculator>"
)


@blueprint.route("/export/<name>.<any(csv, json, png, svg):kind>", methods=["GET", "POST"])
def export(
    language: Language, calculator: AnyCalculator, name: str, kind: str
) -> ResponseReturnValue:
    if request.is_json:
        result = calculator.run(api.study_of(calculator, incoming.json_object()))
    else:
        submission = _submission(calculator, language)
        if submission.refusal:
            return calculator_page.show(submission)[0], 422
        # Without script, the form may have been edited since the result that the page shows.
        if submission.form.memory.result not in ("", submission.identity):
            return calculator_page.show(submission, is_download_refused=True)[0], 409
        result = submission.result
    if kind in FIGURE_KINDS:
        language = calculator_page.report_language(language)
    report = Report(calculator.description, result, phrases(language))
    content = render_file(report, f"{name}.{kind}", limits.LISTED_ENTRIES)
    response = Response(content, mimetype=MEDIA_TYPES[kind])
    response.headers.set(
        "Content-Disposition", "attachment", filename=f"{calculator.id}-{name}.{kind}"
    )
    return response


@blueprint.get("/preview.png")
def preview(language: Language, calculator: AnyCalculator) -> ResponseReturnValue:
    submission = _submission(calculator, language)
    if submission.refusal:
        raise submission.refusal
    report = submission.report(language)
    svg = render(
        "charts/preview.svg",
        language,
        calculator=calculator,
        headline=report.headline,
        is_example=not request.args,
        drawing=next((Drawing(report.chart(name)) for name in report.chart_titles), None),
    )
    return Response(png.render_png(svg, PREVIEW_WIDTH), mimetype="image/png")


def _submission(calculator: AnyCalculator, language: Language) -> Submission:
    if request.method == "POST":
        return calculate(posted_form(calculator, language))
    return from_address(calculator, language, has_page=False) or of_example(calculator, language)
