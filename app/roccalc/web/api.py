"""The JSON API: the same models and the same `compute` as the page."""

from typing import Any

from flask import Blueprint, Response, g, request
from flask.typing import ResponseReturnValue

from roccalc.calculators import BY_ID
from roccalc.calculators.inputs import validate
from roccalc.calculators.record import AnyCalculator
from roccalc.errors import Problem, Refusal
from roccalc.report.languages import LANGUAGES, Language
from roccalc.web import admission, forms, incoming
from roccalc.web.addresses import public_url
from roccalc.web.api_models import LanguageChoice, LinkReply, LinkRequest
from roccalc.web.oembed import describe_embed
from roccalc.web.openapi import describe_api
from roccalc.web.sharing import permalink_or_stored

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


@blueprint.post("/<calculator:calculator>")
def calculate(calculator: AnyCalculator) -> ResponseReturnValue:
    values = _form_values(calculator) if _is_form() else incoming.json_object()
    language = _take_language(values)
    admission.wait_if_heavy(calculator, values)
    result = calculator.compute(calculator.validate(values))
    return Response(calculator.to_json(result, language), mimetype="application/json")


@blueprint.post("/links")
def links() -> ResponseReturnValue:
    """Calling this is the consent to store inputs that are too long for a permalink."""
    body = incoming.json_object()
    language = _take_language(body)
    wanted = validate(LinkRequest, body)
    calculator = BY_ID[wanted.calculator]
    admission.wait_if_heavy(calculator, wanted.inputs)
    inputs = calculator.validate(wanted.inputs)
    settled = calculator.settle(inputs, calculator.compute(inputs))
    link = permalink_or_stored(calculator, language, settled)
    return LinkReply(url=link.url, stored=link.is_stored, delete_url=link.delete_url).model_dump()


@blueprint.get("/oembed")
def oembed() -> ResponseReturnValue:
    return describe_embed()


@blueprint.get("/openapi.json")
def openapi() -> ResponseReturnValue:
    return describe_api() | {"servers": [{"url": public_url("pages.root").rstrip("/")}]}


def _is_form() -> bool:
    return request.mimetype in ("multipart/form-data", incoming.URLENCODED)


def _form_values(calculator: AnyCalculator) -> dict[str, Any]:
    """With the fields that the model lacks, so that it can refuse them."""
    if any(name.lstrip().startswith("{") for name in request.form):
        raise Refusal(Problem("bad_request"))  # JSON that was sent without its content type
    files = {name: forms.uploaded_data(name) for name, file in request.files.items() if file}
    return request.form.to_dict() | forms.field_values(calculator, request.form) | files


def _take_language(values: dict[str, Any]) -> Language:
    """Also remembered for this request's errors."""
    language = LANGUAGES[validate(LanguageChoice, {"lang": values.pop("lang", None)}).lang]
    g.language = language
    return language
