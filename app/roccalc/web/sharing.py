"""The addresses under which a result can be shared."""

from dataclasses import dataclass
from urllib.parse import urlencode

from flask import request, url_for

from roccalc import limits
from roccalc.calculators import BY_ID
from roccalc.calculators.shared.links import serialize_study
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy
from roccalc.data.canonical import as_text
from roccalc.errors import Problem, Refusal
from roccalc.report.languages import Language
from roccalc.web.addresses import public_origin, public_url
from roccalc.web.form.memory import MOST_LINKS, KnownLink, Memory
from roccalc.web.services import services
from roccalc.web.submission import Submission


@dataclass(frozen=True)
class Link:
    """A calculator with the inputs of `query`, or empty without one."""

    calculator: AnyCalculator
    language: Language
    query: str = ""
    secret: str = ""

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
    def delete_url(self) -> str | None:
        if not self.secret:
            return None
        return public_origin() + url_for("links.delete", language=self.language, secret=self.secret)

    @property
    def is_stored(self) -> bool:
        return self.query.startswith("link=")

    def embed_url(self, theme: str = "auto") -> str:
        parts = (self.query, "" if theme == "auto" else f"theme={theme}")
        return self._url("embed.calculator", "&".join(filter(None, parts)))

    def _url(self, endpoint: str, query: str) -> str:
        return public_url(endpoint, query, language=self.language, calculator=self.calculator)


def canonical_query(calculator: AnyCalculator, study: AnyStudy) -> str:
    return urlencode(serialize_study(calculator, study, as_text), doseq=True, safe=";")


def permalink(calculator: AnyCalculator, language: Language, study: AnyStudy) -> Link | None:
    """The link that holds all its inputs itself, if they fit."""
    most = limits.PERMALINK_CHARACTERS
    if study.size > most:
        return None
    link = Link(calculator, language, canonical_query(calculator, study))
    return link if len(link.url) <= most else None


def stored_link(
    calculator: AnyCalculator, language: Language, study: AnyStudy, token: str | None = None
) -> Link:
    site = services()
    site.throttle.spend("link", site.settings.links_per_hour)
    stored = site.links.create(calculator.id, serialize_study(calculator, study), token)
    return Link(calculator, language, f"link={stored.id}", stored.secret)


def link_for(submission: Submission) -> tuple[Link | None, Problem | None]:
    """A page's link, or why the one that the visitor asked to store could not be made."""
    form, study = submission.form, submission.study
    if submission.result is None or study is None:
        return None, None
    if request.method != "POST" and (link_id := request.args.get("link")):
        return _keep(submission, Link(form.calculator, form.language, f"link={link_id}")), None
    if link := _known(submission) or permalink(form.calculator, form.language, study):
        return link, None
    if request.form.get("action") != "store":
        return None, None
    try:
        link = stored_link(form.calculator, form.language, study, form.memory.token)
    except Refusal as refusal:
        return None, refusal.problems[0]
    return _keep(submission, link), None


def own_links(memory: Memory, language: Language) -> list[Link]:
    """Those that were made on this page. Their secrets stay on it until the visitor leaves."""
    made = (known for known in memory.links if known.secret and known.calculator in BY_ID)
    return [Link(BY_ID[k.calculator], language, f"link={k.id}", k.secret) for k in made]


def _keep(submission: Submission, link: Link) -> Link:
    memory, link_id = submission.form.memory, link.query.removeprefix("link=")
    known = KnownLink(
        result=submission.identity, id=link_id, calculator=link.calculator.id, secret=link.secret
    )
    memory.links = [*memory.links, known][-MOST_LINKS:]
    return link


def _known(submission: Submission) -> Link | None:
    """The stored link that the page has for this very result, unless it has been deleted since."""
    form = submission.form
    for known in form.memory.links:
        if known.result == submission.identity:
            try:
                services().links.require_id(known.id)
            except Refusal as refusal:
                if refusal.problems[0].code == "not_found":
                    form.memory.links.remove(known)
                    return None
            return Link(form.calculator, form.language, f"link={known.id}", known.secret)
    return None
