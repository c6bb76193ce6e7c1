"""A link's reply is made once for all who ask at about the same time, and kept in memory only."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qs
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from roccalc import limits
from roccalc.calculators import BY_ID
from roccalc.report.languages import LANGUAGES
from roccalc.server.messages import Reply

Key = tuple[str | None, ...]

KEPT_BYTES = 32 * limits.MEGABYTE
# What Python needs for an entry, besides its address and its body.
ENTRY_BYTES = 4096
CALCULATOR_PATH = re.compile(rf"/({'|'.join(LANGUAGES)})/({'|'.join(BY_ID)})/")
# Social networks and newsletters add these, some with another value for each reader.
TRACKER = re.compile(r"(utm_\w+|\w*clid|igshid|mc_[ce]id|_hs\w+|mkt_tok)=")
# All that a shared reply can depend on, because the application is shown nothing else.
DECIDING = (
    *("wsgi.url_scheme", "HTTP_X_FORWARDED_PROTO", "HTTP_HOST", "SERVER_NAME", "SERVER_PORT"),
    *("REQUEST_METHOD", "PATH_INFO", "QUERY_STRING"),
)


def is_for_link(environ: WSGIEnvironment) -> bool:
    path = environ["PATH_INFO"]
    return (
        environ["REQUEST_METHOD"] in ("GET", "HEAD")
        and "CONTENT_TYPE" not in environ
        and (bool(environ["QUERY_STRING"]) or path.endswith("/preview.png"))
        and CALCULATOR_PATH.match(path) is not None
    )


def anonymous(environ: WSGIEnvironment) -> WSGIEnvironment:
    """The request without anything that tells one reader from another."""
    fields = (each for each in environ["QUERY_STRING"].split("&") if not TRACKER.match(each))
    kept = {n: environ[n] for n in (*DECIDING, "wsgi.input", "wsgi.errors") if n in environ}
    return kept | {"QUERY_STRING": "&".join(fields)}


def stored_id(environ: WSGIEnvironment) -> str:
    query: str = environ["QUERY_STRING"]
    return parse_qs(query, keep_blank_values=True).get("link", [""])[0]


class LinkReplies:
    """Used from the event loop alone, so it needs no lock."""

    def __init__(self, make: Callable[[WSGIEnvironment], Awaitable[Reply]]) -> None:
        self._make = make
        self._in_making: dict[Key, asyncio.Task[Reply]] = {}
        # Also streams and those that are too large to keep, for as long as someone is reading them.
        self._alive = WeakValueDictionary[Key, Reply]()
        self._kept: dict[Key, tuple[Reply, asyncio.TimerHandle]] = {}
        self._kept_bytes = 0

    async def get(self, environ: WSGIEnvironment) -> Reply:
        """`environ` is anonymous."""
        key = _key(environ)
        if reply := self._alive.get(key):
            return reply
        if key not in self._in_making:
            self._in_making[key] = asyncio.create_task(self._make_and_keep(key, environ))
        return await asyncio.shield(self._in_making[key])

    def forget(self, environ: WSGIEnvironment) -> None:
        self._drop(_key(environ))

    async def _make_and_keep(self, key: Key, environ: WSGIEnvironment) -> Reply:
        try:
            reply = await self._make(environ)
        finally:
            del self._in_making[key]
        if reply.status == 200:
            self._alive[key] = reply
            if isinstance(reply.body, bytes) and _size(key, reply) <= KEPT_BYTES // 8:
                self._keep(key, reply)
        return reply

    def _keep(self, key: Key, reply: Reply) -> None:
        expiry = asyncio.get_running_loop().call_later(limits.SHARED_SECONDS, self._drop, key)
        self._kept[key] = reply, expiry
        self._kept_bytes += _size(key, reply)
        while self._kept_bytes > KEPT_BYTES:
            self._drop(next(iter(self._kept)))

    def _drop(self, key: Key) -> None:
        self._alive.pop(key, None)
        if key in self._kept:
            reply, expiry = self._kept.pop(key)
            expiry.cancel()
            self._kept_bytes -= _size(key, reply)


def _key(environ: WSGIEnvironment) -> Key:
    return tuple(map(environ.get, DECIDING))


def _size(key: Key, reply: Reply) -> int:
    return ENTRY_BYTES + sum(len(part or "") for part in key) + reply.held_bytes
