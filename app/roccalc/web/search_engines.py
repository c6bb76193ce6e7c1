"""What search engines read: robots.txt, the sitemap, and the articles' questions as data."""

from typing import Any

from flask import Blueprint, Response

from roccalc.report.languages import DEFAULT_LANGUAGE
from roccalc.web.addresses import public_url
from roccalc.web.rendering import render

blueprint = Blueprint("search_engines", __name__)


@blueprint.get("/robots.txt")
def robots() -> Response:
    """Results are not barred here: a crawler must be let in to read their `noindex`."""
    text = f"User-agent: *\nAllow: /\n\nSitemap: {public_url('search_engines.sitemap')}\n"
    return Response(text, mimetype="text/plain")


@blueprint.get("/sitemap.xml")
def sitemap() -> Response:
    return Response(render("sitemap.xml", DEFAULT_LANGUAGE), mimetype="application/xml")


def questions_as_data(article: str) -> dict[str, Any]:
    """Taken from the finished article, so that the two cannot differ."""
    from bs4 import BeautifulSoup

    questions = []
    for section in BeautifulSoup(article, "html.parser").select("section.answer"):
        question, *answer = (
            " ".join(part.get_text().split()) for part in section.select(":scope > *")
        )
        accepted = {"@type": "Answer", "text": " ".join(answer)}
        questions.append({"@type": "Question", "name": question, "acceptedAnswer": accepted})
    return {"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": questions}
