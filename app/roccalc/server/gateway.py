"""A worker. It waits for the network in an event loop, and runs Flask only on whole requests.

Granian's WSGI interface, and the ASGI adapters, hold a thread for as long as a visitor takes.
"""

import asyncio
import gzip
import logging
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from wsgiref.types import WSGIEnvironment

from flask import Flask
from granian.rsgi import RSGIReadError, Scope

from roccalc import limits
from roccalc.errors import Problem
from roccalc.server import link_replies, messages, wire
from roccalc.server.link_checks import LinkChecks
from roccalc.server.messages import Reply
from roccalc.server.tidier import Tidier
from roccalc.web import TEXT_TYPES, admission, create_app
from roccalc.web.room import Claim, Room

OUTGOING_BYTES = 320 * limits.MEGABYTE

log = logging.getLogger(__name__)


def create_worker() -> "Gateway":
    # A small job gives up the interpreter often, and would each time wait 5 ms for a large one.
    sys.setswitchinterval(0.0005)
    return Gateway(create_app(), Tidier())


class Gateway:
    def __init__(self, app: Flask, around_request: AbstractContextManager[None]) -> None:
        self._app, self._around_request = app, around_request
        # No request waits for a thread. How many compute at once is up to `web/admission.py`.
        self._threads = ThreadPoolExecutor(limits.OPEN_REQUESTS)
        self._writers = ThreadPoolExecutor(1)
        self._incoming: Room = app.extensions["admission"].room
        self._outgoing = Room(OUTGOING_BYTES)
        self._link_replies = link_replies.LinkReplies(self._shareable_reply)
        self._link_checks = LinkChecks(app.extensions["services"].links, self._threads)

    async def __rsgi__(self, scope: Scope, connection: wire.Connection) -> None:
        try:
            with self._around_request:
                await self._serve(messages.environ_of(scope), connection)
        except Exception as error:
            # Granian would log the message too, which may quote the input.
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("%s in the gateway\n%s", type(error).__name__, frames)

    def __rsgi_del__(self) -> None:
        """Granian's thread that ended the loop aborts the process if Python exits before it."""
        time.sleep(0.2)

    async def _serve(self, environ: WSGIEnvironment, connection: wire.Connection) -> None:
        try:
            reply = await self._reply_to(environ, connection)
        except (TimeoutError, RSGIReadError):
            connection.write(408, [("Connection", "close")])
            return
        with Claim(self._outgoing) as reader:
            if not self._find_room(reply, reader):
                reply = await self._refusal(environ, admission.BUSY)
            await wire.send(connection, reply, environ, self._writers)

    async def _reply_to(self, environ: WSGIEnvironment, connection: wire.Connection) -> Reply:
        if "CONTENT_LENGTH" not in environ and "HTTP_TRANSFER_ENCODING" not in environ:
            is_for_link = link_replies.is_for_link(environ)
            return await (self._link_reply(environ) if is_for_link else self._call(environ))
        with Claim(self._incoming) as claim, environ["wsgi.input"]:
            if await wire.receive(connection, environ, claim):
                return await self._call(environ)
        return await self._refusal(environ, admission.BUSY)

    async def _link_reply(self, environ: WSGIEnvironment) -> Reply:
        shared = link_replies.anonymous(environ)
        reply, link_id = await self._link_replies.get(shared), link_replies.stored_id(shared)
        is_of_store = link_id and reply.status == 200
        if is_of_store and (problem := await self._link_checks.problem_with(link_id)):
            self._link_replies.forget(shared)
            return await self._refusal(environ, problem)
        return reply

    async def _shareable_reply(self, environ: WSGIEnvironment) -> Reply:
        reply = await self._call(environ)
        media_type = dict(reply.headers).get("Content-Type", "").partition(";")[0]
        is_text = media_type in TEXT_TYPES
        if is_text and isinstance(reply.body, bytes) and reply.body:
            loop = asyncio.get_running_loop()
            reply.gzipped = await loop.run_in_executor(self._threads, gzip.compress, reply.body, 6)
        return reply

    def _find_room(self, reply: Reply, reader: Claim) -> bool:
        """A short reply needs none, so that a refusal can always be sent."""
        if not (reader_bytes := wire.reader_bytes(reply)):
            return True
        reply.claim = reply.claim or Claim(self._outgoing)
        held = reply.held_bytes
        return reply.claim.grow_to(held) and reader.grow_to(reader_bytes, ranked_as=held)

    async def _refusal(self, environ: WSGIEnvironment, problem: Problem) -> Reply:
        """In the application's own words and format."""
        return await self._call(environ | {admission.REFUSED: problem})

    async def _call(self, environ: WSGIEnvironment) -> Reply:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, messages.call, self._app, environ)
