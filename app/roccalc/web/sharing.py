"""The addresses under which a result can be shared."""

from dataclasses import dataclass
from urllib.parse import urlencode

from flask import request, url_for

from roccalc import limits
from roccalc.calculators.record import AnyCalculator
from roccalc.calculators.settled import Data, Settled, as_text
from roccalc.errors import Problem, Refusal
from roccalc.report.languages import Language
from roccalc.web.addresses import public_origin, public_url
from roccalc.web.services import services
from roccalc.web.submission import Submission


@dataclass(frozen=True)
class Link:
    """A calculator with the inputs of `query`, or empty without one."""

    calculator: AnyCalculator
    language: Language
    query: str = ""
    delete_url: str | None = None

    @property
    def url(self) -> str:
        return self._url("pages.calculator", self.query)

    @property
    def preview_url(self) -> str:
        return self._url("exports.preview", self.query)

    @property
    def oembed_url(self) -> str:
        return public_url("api.oembed", urlencode({"url": self.url}))

    @property
    def is_stored(self) -> bool:
        return self.query.startswith("link=")

    def embed_url(self, theme: str = "auto") -> str:
        parts = (self.query, "" if theme == "auto" else f"theme={theme}")
        return self._url("embed.calculator", "&".join(filter(None, parts)))

    def _url(self, endpoint: str, query: str) -> str:
        return public_url(endpoint, query, language=self.language, calculator=self.calculator)


def permalink(calculator: AnyCalculator, language: Language, settled: Settled) -> Link | None:
    """The link that holds all its inputs itself, if they fit."""
    most = limits.PERMALINK_CHARACTERS
    fields = {
        name: as_text(value, most) if isinstance(value, Data) else value
        for name, value in settled.items()
    }
    if None in fields.values():
        return None
    link = Link(calculator, language, urlencode(fields, doseq=True, safe=";"))
    return link if len(link.url) <= most else None


def permalink_or_stored(calculator: AnyCalculator, language: Language, settled: Settled) -> Link:
    if link := permalink(calculator, language, settled):
        return link
    site = services()
    site.throttle.spend("link", site.settings.links_per_hour)
    stored = site.links.create(calculator.id, settled)
    delete_url = public_origin() + url_for("links.delete", language=language, secret=stored.secret)
    return Link(calculator, language, f"link={stored.id}", delete_url)


def link_for(submission: Submission, language: Language) -> tuple[Link | None, Problem | None]:
    """A page's link, or why the one that the visitor asked to store could not be made."""
    calculator = submission.form.calculator
    if submission.result is None:
        return None, None
    if request.method != "POST" and (link_id := request.args.get("link")):
        return Link(calculator, language, f"link={link_id}"), None
    if request.form.get("action") != "store":
        return permalink(calculator, language, submission.settled), None
    try:
        return permalink_or_stored(calculator, language, submission.settled), None
    except Refusal as refusal:
        return None, refusal.problems[0]
