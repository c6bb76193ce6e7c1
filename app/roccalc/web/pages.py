"""The pages that people visit."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from roccalc.calculators.shared.record import AnyCalculator
from roccalc.report.languages import Language
from roccalc.web import calculator_page, front_page
from roccalc.web.rendering import render
from roccalc.web.services import preferred_language

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def root() -> ResponseReturnValue:
    response = redirect(url_for(".index", language=preferred_language()))
    response.vary.add("Accept-Language")
    return response


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    """Does not ask the store: the site calculates without it."""
    return {"status": "ok"}


@blueprint.route("/<language:language>/", methods=["GET", "POST"])
def index(language: Language) -> ResponseReturnValue:
    return front_page.respond(language)


@blueprint.get("/<language:language>/privacy/")
def privacy(language: Language) -> ResponseReturnValue:
    return render("pages/privacy.html", language)


@blueprint.get("/<language:language>/api/")
def api(language: Language) -> ResponseReturnValue:
    return render("pages/api.html", language)


@blueprint.route("/<language:language>/<calculator:calculator>/", methods=["GET", "POST"])
def calculator(language: Language, calculator: AnyCalculator) -> ResponseReturnValue:
    return calculator_page.respond(calculator, language)
