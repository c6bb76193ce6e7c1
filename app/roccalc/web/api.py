"""The JSON API: the same models and the same analysis as the page."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response, g, request
from flask.typing import ResponseReturnValue

from roccalc import limits
from roccalc.calculators import BY_ID, phrases
from roccalc.calculators.shared.intake import Intake
from roccalc.calculators.shared.options import validate
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy
from roccalc.errors import Problem, Refusal
from roccalc.report.description import Report
from roccalc.report.languages import LANGUAGES, Language
from roccalc.web import incoming
from roccalc.web.addresses import public_url
from roccalc.web.api_models import LanguageChoice, LinkReply, LinkRequest
from roccalc.web.form import posted
from roccalc.web.form_parser import MULTIPART
from roccalc.web.oembed import describe_embed
from roccalc.web.openapi import describe_api
from roccalc.web.sharing import permalink, stored_link

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


@blueprint.post("/<calculator:calculator>")
def calculate(calculator: AnyCalculator) -> ResponseReturnValue:
    values = _form_values(calculator) if _is_form() else incoming.json_object()
    language = _take_language(values)
    result = calculator.run(study_of(calculator, values))
    report = Report(calculator.description, result, phrases(language))
    return Response(report.as_json(limits.LISTED_ENTRIES), mimetype="application/json")


@blueprint.post("/links")
def links() -> ResponseReturnValue:
    """Calling this is the consent to store inputs that are too long for a permalink."""
    body = incoming.json_object()
    language = _take_language(body)
    wanted = validate(LinkRequest, body)
    calculator = BY_ID[wanted.calculator]
    study = study_of(calculator, wanted.inputs)
    calculator.run(study)  # no link is made for what gives no result
    link = permalink(calculator, language, study) or stored_link(calculator, language, study)
    return LinkReply(url=link.url, stored=link.is_stored, delete_url=link.delete_url).model_dump()


@blueprint.get("/oembed")
def oembed() -> ResponseReturnValue:
    return describe_embed()


@blueprint.get("/openapi.json")
def openapi() -> ResponseReturnValue:
    return describe_api() | {"servers": [{"url": public_url("pages.root").rstrip("/")}]}


def study_of(calculator: AnyCalculator, values: Mapping[str, Any]) -> AnyStudy:
    return Intake(calculator).read(values)


def _is_form() -> bool:
    return request.mimetype in (MULTIPART, incoming.URLENCODED)


def _form_values(calculator: AnyCalculator) -> dict[str, Any]:
    """With the fields that the model lacks, so that it can refuse them."""
    if any(name.lstrip().startswith("{") for name in request.form):
        raise Refusal(Problem("bad_request"))  # JSON that was sent without its content type
    files = {name: incoming.uploaded_data(name) for name, file in request.files.items() if file}
    return request.form.to_dict() | posted.field_values(calculator, request.form) | files


def _take_language(values: dict[str, Any]) -> Language:
    """Also remembered for this request's errors."""
    language = LANGUAGES[validate(LanguageChoice, {"lang": values.pop("lang", None)}).lang]
    g.language = language
    return language
