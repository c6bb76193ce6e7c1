"""Request bodies: how large they may be, and that they never touch the disk."""

import codecs
import io
import re
import zlib
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import IO, Any, cast

from flask import Flask, Request, abort, request
from pydantic_core import from_json

from roccalc import effort, limits
from roccalc.errors import Problem, Refusal, past_limit
from roccalc.web.form_parser import FormParser

ARRAY_FIELD = re.compile(rb'":\s*+\[')
MOST_ARRAYS = 4
URLENCODED = "application/x-www-form-urlencoded"


class InMemoryRequest(Request):
    form_data_parser_class = FormParser

    @cached_property
    def stream(self) -> IO[bytes]:
        """Werkzeug's guard copies every byte twice. A body that ends at its length needs none."""
        guarded = super().stream
        is_whole = self.content_length is not None and "wsgi.input_terminated" in self.environ
        return self.input_stream if is_whole else guarded


def install(app: Flask) -> None:
    app.request_class = InMemoryRequest
    app.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    app.config["MAX_FORM_MEMORY_SIZE"] = limits.REQUEST_BYTES
    app.before_request(_refuse_too_long_a_body)


def json_object() -> dict[str, Any]:
    """Unlike the standard parser, pydantic's refuses deep nesting and lone surrogates."""
    text = request.get_data(cache=False).removeprefix(codecs.BOM_UTF8)
    if len(text) > limits.ROWS:
        _refuse_too_many_values(text)
    try:
        body = from_json(text)
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise Refusal(Problem("bad_request"))
    return body


def uploaded_data(name: str) -> bytes:
    """An empty file is one empty line, so that it is refused and never passed over."""
    return (_unpacked(name) if _is_packed(name) else _as_sent(name)) or b"\n"


def too_large() -> Problem:
    variant = "urlencoded" if request.mimetype == URLENCODED else "request"
    limit = (request.max_content_length or 0) // limits.MEGABYTE
    return Problem("too_large", {"limit": limit}, variant=variant)


def _as_sent(name: str) -> bytes:
    # Unlike `read`, this hands over the buffer without copying it.
    return cast(io.BytesIO, request.files[name].stream).getvalue()


def _is_packed(name: str) -> bool:
    return request.form.get(f"{name}.encoding") == "gzip"


def _stated_size(name: str) -> int:
    """What the last four bytes of a gzip stream say."""
    return int.from_bytes(_as_sent(name)[-4:], "little")


def _unpacked(name: str) -> bytes:
    """The request is held to the limit, and waits for the turn, that it would have unpacked."""
    packed = list(filter(_is_packed, request.files))
    growth = sum(max(_stated_size(each) - len(_as_sent(each)), 0) for each in packed)
    size = (request.content_length or 0) + growth
    if size > limits.REQUEST_BYTES:
        abort(413)
    effort.expect("multipart", size)
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS + 16)
    with suppress(zlib.error):
        data = unpacker.decompress(_as_sent(name), _stated_size(name) + 1)
        if unpacker.eof and not unpacker.unused_data:
            return data
    raise Refusal(Problem("bad_request"))


def _refuse_too_many_values(json: bytes) -> None:
    """The parser would make an object of each before any field is checked."""
    if sum(map(json.count, (b"[", b"{", b'":'))) > limits.ROWS:
        raise Refusal(Problem("bad_request"))
    for array in islice(ARRAY_FIELD.finditer(json), MOST_ARRAYS):
        # Twice the rows, as each value may hold a decimal comma.
        if json.count(b",", array.end(), json.find(b"]", array.end())) > 2 * limits.ROWS:
            raise past_limit("rows", limits.ROWS, None)


def _refuse_too_long_a_body() -> None:
    """At once, so that it waits for no turn."""
    if request.mimetype == URLENCODED:
        request.max_content_length = limits.URLENCODED_BYTES
    if (request.content_length or 0) > (request.max_content_length or 0):
        abort(413)
