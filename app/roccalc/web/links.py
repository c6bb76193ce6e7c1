"""The secret address that deletes a stored link."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roccalc.report.languages import Language
from roccalc.web.rendering import render
from roccalc.web.services import services

blueprint = Blueprint("links", __name__)


@blueprint.route("/<language:language>/delete/<secret>", methods=["GET", "POST"])
def delete(language: Language, secret: str) -> ResponseReturnValue:
    """A GET only asks: chat programs and mail scanners open every link they see."""
    is_confirmed = request.method == "POST"
    if is_confirmed:
        services().links.delete(secret)
    else:
        services().links.require_secret(secret)
    return render("pages/delete.html", language, is_deleted=is_confirmed)
