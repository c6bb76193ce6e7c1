"""The compact calculator for other sites' frames. Only these routes may be framed."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from roccalc.calculators.shared.record import AnyCalculator
from roccalc.report.languages import Language
from roccalc.web import calculator_page

blueprint = Blueprint("embed", __name__)


@blueprint.route("/<language:language>/<calculator:calculator>/embed/", methods=["GET", "POST"])
def calculator(language: Language, calculator: AnyCalculator) -> ResponseReturnValue:
    return calculator_page.respond(calculator, language, is_embed=True)
