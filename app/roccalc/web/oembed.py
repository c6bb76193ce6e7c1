"""The oEmbed reply for one of our addresses."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from flask import current_app, request
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException

from roccalc.calculators.shared.intake import Intake
from roccalc.calculators.shared.links import link_fields, parse_study
from roccalc.errors import Problem, Refusal
from roccalc.web.addresses import public_origin, public_url
from roccalc.web.form.posted import field_values
from roccalc.web.rendering import render
from roccalc.web.services import services
from roccalc.web.sharing import Link, canonical_query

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

    calculator, language = values["calculator"], values["language"]
    query = parse_qs(parts.query, keep_blank_values=True)
    if link_id := query.get("link", [""])[0]:
        services().links.require_id(link_id)
        return Link(calculator, language, urlencode({"link": link_id}))
    fields = {name: each for name, each in query.items() if name in link_fields(calculator)}
    own = Link(calculator, language, urlencode(fields, doseq=True, safe=";"))
    if not re.search("%0[AD]", own.query):
        return own
    # WordPress deletes line breaks from a frame's address. The canonical form has none.
    with suppress(Refusal):
        typed = field_values(calculator, MultiDict(fields))
        study = parse_study(calculator, fields) or Intake(calculator).read(typed)
        return Link(calculator, language, canonical_query(calculator, study))
    return own


def _within(parameter: str, preferred: int) -> int:
    most = request.args.get(parameter, 0, type=int)
    return min(most, preferred) if most > 0 else preferred
