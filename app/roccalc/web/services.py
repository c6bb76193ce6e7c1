"""What one running site consists of, and how addresses name its languages and calculators."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, current_app, request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import BaseConverter

from roccalc import limits
from roccalc.calculators import BY_ID
from roccalc.report.languages import DEFAULT_LANGUAGE, LANGUAGES, Language
from roccalc.settings import Settings
from roccalc.storage.database import Database
from roccalc.storage.feedback import FeedbackStore
from roccalc.storage.links import LinkStore
from roccalc.web.feedback_cache import FeedbackCache
from roccalc.web.throttle import Throttle


@dataclass(frozen=True)
class Services:
    settings: Settings
    links: LinkStore
    throttle: Throttle
    # None where reactions and comments are switched off.
    feedback_cache: FeedbackCache | None


def install(app: Flask, settings: Settings) -> None:
    database = Database(settings.database_url)
    links = LinkStore(database, settings.link_quota_mb * limits.MEGABYTE)
    feedback_cache = FeedbackCache(FeedbackStore(database)) if settings.feedback else None
    app.extensions["services"] = Services(settings, links, Throttle(), feedback_cache)
    app.url_map.converters.update(language=LanguageConverter, calculator=CalculatorConverter)

    proxies = settings.trusted_proxies
    behind_proxies = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=min(proxies, 1))
    prefix = urlsplit(str(settings.base_url or "")).path.rstrip("/")

    def under_prefix(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["SCRIPT_NAME"] = prefix
        return behind_proxies(environ, start_response)

    app.wsgi_app = under_prefix  # type: ignore[method-assign]


def services() -> Services:
    site: Services = current_app.extensions["services"]
    return site


def preferred_language() -> Language:
    """By primary tags: Werkzeug's `best_match` would pick English for "de-AT,en;q=0.5"."""
    for tag, quality in sorted(request.accept_languages, key=lambda item: -item[1]):
        language = LANGUAGES.get(tag.replace("_", "-").partition("-")[0].lower())
        if language and quality:
            return language
    return DEFAULT_LANGUAGE


class _NamedConverter(BaseConverter):
    by_name: ClassVar[Mapping[str, Any]]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.regex = f"(?:{'|'.join(self.by_name)})"

    def to_python(self, value: str) -> Any:
        return self.by_name[value]

    def to_url(self, value: Any) -> str:
        return next(name for name, item in self.by_name.items() if item is value or name == value)


class LanguageConverter(_NamedConverter):
    by_name = LANGUAGES


class CalculatorConverter(_NamedConverter):
    by_name = BY_ID
