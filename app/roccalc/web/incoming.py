"""Request bodies: how large they may be, and that they never touch the disk."""

import codecs
import io
import re
from itertools import islice
from typing import IO, Any

from flask import Flask, Request, request
from pydantic_core import from_json

from roccalc import limits
from roccalc.errors import Problem, Refusal, past_limit
from roccalc.web import admission

DISCARDED_BYTES = 4 * limits.REQUEST_BYTES
ARRAY_FIELD = re.compile(rb'":\s*+\[')
MOST_ARRAYS = 4
URLENCODED = "application/x-www-form-urlencoded"


class InMemoryRequest(Request):
    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        """Werkzeug would spool a larger upload to a temporary file."""
        return io.BytesIO()


def install(app: Flask) -> None:
    app.request_class = InMemoryRequest
    app.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    app.config["MAX_FORM_MEMORY_SIZE"] = limits.REQUEST_BYTES
    app.before_request(_limit_urlencoded_bodies)


def json_object() -> dict[str, Any]:
    """Unlike the standard parser, pydantic's refuses deep nesting and lone surrogates."""
    text = request.get_data(cache=False).removeprefix(codecs.BOM_UTF8)
    if len(text) > admission.LIGHT_BYTES:
        admission.wait_for_turn()
        _refuse_too_many_values(text)
    try:
        body = from_json(text)
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise Refusal(Problem("bad_request"))
    return body


def too_large() -> Problem:
    variant = "urlencoded" if request.mimetype == URLENCODED else "request"
    limit = (request.max_content_length or 0) // limits.MEGABYTE
    return Problem("too_large", {"limit": limit}, variant=variant)


def discard_body() -> None:
    """A client that is still sending would see a broken connection, and not the refusal."""
    stream, left = request.environ["wsgi.input"], min(request.content_length or 0, DISCARDED_BYTES)
    while left > 0 and (chunk := stream.read(min(left, limits.MEGABYTE))):
        left -= len(chunk)


def _refuse_too_many_values(json: bytes) -> None:
    """The parser would make an object of each before any field is checked."""
    if sum(map(json.count, (b"[", b"{", b'":'))) > limits.ROWS:
        raise Refusal(Problem("bad_request"))
    for array in islice(ARRAY_FIELD.finditer(json), MOST_ARRAYS):
        # Twice the rows, as each value may hold a decimal comma.
        if json.count(b",", array.end(), json.find(b"]", array.end())) > 2 * limits.ROWS:
            raise past_limit("rows", limits.ROWS, None)


def _limit_urlencoded_bodies() -> None:
    if request.mimetype == URLENCODED:
        request.max_content_length = limits.URLENCODED_BYTES
