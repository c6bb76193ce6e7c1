"""A request and its reply as WSGI has them."""

import io
import sys
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi import Scope

from roccalc.web.room import Claim
from roccalc.web.streaming import Stream

Headers = list[tuple[str, str]]


class Body(io.IOBase):
    """The chunks as they arrived. Each is let go once it has been read."""

    def __init__(self) -> None:
        self.chunks = deque[bytes]()

    def close(self) -> None:
        self.chunks.clear()

    def read(self, size: int = -1, /) -> bytes:
        """At most one chunk, which is then not copied, unless all is asked for."""
        if size < 0:
            return b"".join([self.chunks.popleft() for _ in range(len(self.chunks))])
        chunk = self.chunks.popleft() if self.chunks else b""
        if size < len(chunk):
            self.chunks.appendleft(chunk[size:])
        return chunk[:size]


@dataclass(eq=False)
class Reply:
    status: int
    headers: Headers
    body: bytes | Stream
    # Its place in memory, given back when the last reader has let go of the reply.
    claim: Claim | None = None
    gzipped: bytes | None = field(default=None, repr=False)

    @property
    def held_bytes(self) -> int:
        if isinstance(self.body, Stream):
            return self.body.held_bytes
        return len(self.body) + len(self.gzipped or b"")


def environ_of(scope: Scope) -> WSGIEnvironment:
    """Without a body, which is added once it has arrived."""
    host, _, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": Body(),
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope.headers.items():
        if "_" in name:  # it could pass for a header that a proxy vouches for
            continue
        key = name.upper().replace("-", "_")
        if key in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            environ[key] = value
        else:
            earlier = environ.get(f"HTTP_{key}")
            environ[f"HTTP_{key}"] = f"{earlier},{value}" if earlier else value
    return environ


def call(app: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    reply = Reply(500, [], b"")

    def start_response(status: str, headers: Headers, _: Any = None) -> Callable[[bytes], object]:
        reply.status, reply.headers = int(status[:3]), headers
        return NotImplementedError  # Flask never uses WSGI's `write`

    # A copy, as the request puts itself into it and would live as long as the caller's does.
    content: Any = app(dict(environ), start_response)
    if isinstance(content, Stream):
        reply.body = content
    else:
        with closing(content):
            reply.body = b"".join(content)
    return reply
