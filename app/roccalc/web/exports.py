"""A result as files: the Word report, figures, tables, JSON and the preview picture."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from roccalc import limits
from roccalc.calculators import phrases
from roccalc.calculators.shared.options import validate
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.calculators.shared.report_options import ReportOptions, report_of
from roccalc.report.description import Report
from roccalc.report.languages import LANGUAGES, Language
from roccalc.report.render.drawing import Drawing
from roccalc.report.render.files import MEDIA_TYPES, RESULT, render_file
from roccalc.report.render.resvg import render_png
from roccalc.web import api, calculator_page, incoming
from roccalc.web.form import report_choices
from roccalc.web.form.memory import Memory
from roccalc.web.form.posted import posted_form
from roccalc.web.paper import paper_of
from roccalc.web.rendering import render
from roccalc.web.submission import Submission, calculate, from_address, of_example

blueprint = Blueprint(
    "exports", __name__, url_prefix="/<language:language>/<calculator:calculator>"
)


@blueprint.route(f"/export/<name>.<any({', '.join(MEDIA_TYPES)}):kind>", methods=["GET", "POST"])
def export(
    language: Language, calculator: AnyCalculator, name: str, kind: str
) -> ResponseReturnValue:
    if request.is_json:
        report = _report_of_json(calculator, language)
    else:
        submission = _submission(calculator, language)
        if submission.refusal:
            return calculator_page.show(submission)[0], 422
        # Without script, the form may have been edited since the result that the page shows.
        if submission.form.memory.result not in ("", submission.identity):
            return calculator_page.show(submission, is_download_refused=True)[0], 409
        paper = paper_of(submission)
        if paper.problem:
            return calculator_page.show(submission)[0], 422
        report = paper.report
    if f"{name}.{kind}" == RESULT:
        report = replace(report, phrase=phrases(language))
    content = render_file(report, f"{name}.{kind}", limits.LISTED_ENTRIES, language)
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
    return Response(render_png(str(svg)), mimetype="image/png")


def _report_of_json(calculator: AnyCalculator, language: Language) -> Report[Any]:
    values = incoming.json_object()
    chosen = {name: values.pop(name) for name in ReportOptions.model_fields if name in values}
    options = validate(ReportOptions, report_choices.values(Memory(), {}) | chosen)
    study = api.study_of(calculator, values)
    phrase = phrases(LANGUAGES.get(options.report_language or "", language))
    return report_of(calculator, study, calculator.run(study), options, phrase)


def _submission(calculator: AnyCalculator, language: Language) -> Submission:
    if request.method == "POST":
        return calculate(posted_form(calculator, language))
    return from_address(calculator, language, has_page=False) or of_example(calculator, language)
