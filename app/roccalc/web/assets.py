"""Static files, under one version that changes when any of them does."""

import hashlib

from flask import Blueprint, Response, send_from_directory

from roccalc.paths import STATIC
from roccalc.web.addresses import path_to

YEAR = 365 * 24 * 3600
DAY = 24 * 3600

blueprint = Blueprint("assets", __name__)


def _version() -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(lambda path: path.is_file(), STATIC.rglob("*"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


# In the path and not the query, so that relative imports in scripts and styles inherit it.
VERSION = _version()


def asset_url(path: str) -> str:
    return path_to("assets.asset", version=VERSION, path=path)


@blueprint.get("/static/<version>/<path:path>")
def asset(version: str, path: str) -> Response:
    """Other versions are served too, as machines update one by one, but are not cached."""
    response = _static_file(path, max_age=YEAR if version == VERSION else None)
    response.cache_control.immutable = version == VERSION
    return response


@blueprint.get("/embed.js")
def embed_script() -> Response:
    """Blogs keep this address for good, so it has no version."""
    return _static_file("js/fit-embeds.js", max_age=DAY)


def _static_file(path: str, max_age: int | None) -> Response:
    """Read whole: of a stream, Flask-Compress would not compare the ETag that it has changed."""
    response = send_from_directory(STATIC, path, max_age=max_age)
    response.direct_passthrough = False
    response.make_sequence()
    return response
