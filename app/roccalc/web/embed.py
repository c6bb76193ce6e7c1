"""The compact calculator for other sites' frames. Only these routes may be framed."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roccalc.calculators.shared.record import AnyCalculator
from roccalc.errors import Problem
from roccalc.report.languages import Language
from roccalc.web import admission, calculator_page
from roccalc.web.rendering import render

blueprint = Blueprint("embed", __name__)


@blueprint.route("/<language:language>/<calculator:calculator>/embed/", methods=["GET", "POST"])
def calculator(language: Language, calculator: AnyCalculator) -> ResponseReturnValue:
    return calculator_page.respond(calculator, language, is_embed=True)


def error_page(problem: Problem) -> str:
    """The site's own would be tall, and full of links that cannot open in a frame."""
    route = request.view_args or {}
    context = {"calculator": route["calculator"], "theme": calculator_page.theme()}
    is_retried = problem == admission.BUSY and request.method == "GET"
    context["retry_seconds"] = admission.RETRY_SECONDS if is_retried else None
    return render("embed_error.html", route["language"], problem=problem, **context)
