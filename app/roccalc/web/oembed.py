"""The oEmbed reply for one of our addresses."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import current_app, request
from werkzeug.exceptions import HTTPException

from roccalc.errors import Problem, Refusal
from roccalc.web.addresses import public_origin, public_url
from roccalc.web.rendering import render
from roccalc.web.services import services
from roccalc.web.sharing import Link

WIDTH, HEIGHT = 720, 900


def describe_embed() -> dict[str, Any]:
    if request.args.get("format", "json") != "json":
        raise Refusal(Problem("not_implemented"))
    link = _our_link(request.args.get("url", ""))
    width, height = _within("maxwidth", WIDTH), _within("maxheight", HEIGHT)
    return {
        "version": "1.0",
        "type": "rich",
        "title": link.language.gettext(link.calculator.title),
        "provider_name": "roccalc",
        "provider_url": public_url("pages.root"),
        "width": width,
        "height": height,
        "html": render("oembed.html", link.language, link=link, width=width, height=height),
    }


def _our_link(url: str) -> Link:
    """The address is only taken apart, never fetched."""
    try:
        parts = urlsplit(url)
        path = parts.path.removeprefix(request.script_root).rstrip("/") + "/"
        endpoint, values = current_app.url_map.bind("").match(path)
    except (ValueError, HTTPException):
        raise Refusal(Problem("not_found")) from None
    if endpoint != "pages.calculator" or parts.netloc.lower() != urlsplit(public_origin()).netloc:
        raise Refusal(Problem("not_found"))

    calculator, query = values["calculator"], parse_qsl(parts.query)
    if link_id := dict(query).get("link"):
        services().links.require_id(link_id)
        fields = [("link", link_id)]
    else:
        fields = [(name, value) for name, value in query if name in calculator.inputs.model_fields]
    return Link(calculator, values["language"], urlencode(fields, safe=";"))


def _within(parameter: str, preferred: int) -> int:
    most = request.args.get(parameter, 0, type=int)
    return min(most, preferred) if most > 0 else preferred
