"""The addresses of our own routes."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from flask import g, request, url_for

from roccalc.web.services import services


def path_to(endpoint: str, **values: Any) -> str:
    """`url_for` of a fixed route, remembered: a page has some seventy. Never for a secret."""
    return _remembered(request.script_root, endpoint, *values.items())


def public_url(endpoint: str, query: str = "", **values: Any) -> str:
    """An address to hand out."""
    return public_origin() + path_to(endpoint, **values) + (f"?{query}" if query else "")


def public_origin() -> str:
    if "origin" not in g:
        address = urlsplit(str(services().settings.base_url or request.host_url))
        g.origin = f"{address.scheme}://{address.netloc}"
    return str(g.origin)


@lru_cache(maxsize=4096)
def _remembered(script_root: str, endpoint: str, *values: tuple[str, Any]) -> str:
    return url_for(endpoint, **dict(values))
