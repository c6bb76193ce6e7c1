"""The secret address that deletes a stored link."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.presentation.languages import Language
from app.web.rendering import render
from app.web.site import current_site

blueprint = Blueprint("links", __name__)


@blueprint.route("/<language:language>/delete/<secret>", methods=["GET", "POST"])
def delete(language: Language, secret: str) -> ResponseReturnValue:
    """A GET only asks: chat programs and mail scanners open every link they see."""
    is_confirmed = request.method == "POST"
    if is_confirmed:
        current_site().links.delete(secret)
    else:
        current_site().links.require_secret(secret)
    return render("pages/delete.html", language, is_deleted=is_confirmed)
