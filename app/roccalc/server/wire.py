"""Receiving and sending at the visitor's pace. That holds no thread, and a stall is cut off."""

import asyncio
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIEnvironment

from granian.http import HTTP1Settings
from granian.rsgi import RSGIProtocolClosed, RSGIProtocolError
from werkzeug.http import parse_accept_header

from roccalc import limits
from roccalc.server.messages import Reply
from roccalc.web.room import Claim
from roccalc.web.streaming import Stream

# Granian's asyncio protocol, of which it publishes no type.
Connection = Any

# An upload has stalled when this much takes `limits.STALL_SECONDS`.
LEAST_PROGRESS_BYTES = 8 * 1024
PIECE_BYTES = 64 * 1024
DISCARDED_BYTES = 4 * limits.REQUEST_BYTES
SEND_BUFFER_BYTES = HTTP1Settings.max_buffer_size
# That buffer, one chunk and the compressor.
STREAM_BYTES = limits.MEGABYTE


async def receive(connection: Connection, environ: WSGIEnvironment, claim: Claim) -> bool:
    """Whether there was room for the body. Raises TimeoutError if it stalls.

    One that is refused is still read: its sender would see a broken connection, and no reply.
    """
    chunks, declared = environ["wsgi.input"].chunks, int(environ.get("CONTENT_LENGTH", 0))
    size, size_at_last_look, has_room = 0, 0, True
    async with asyncio.timeout(limits.STALL_SECONDS) as stall:
        async for chunk in connection.reader():
            size += len(chunk)
            whole = max(size, declared)
            is_too_large = whole > limits.REQUEST_BYTES
            has_room = is_too_large or (has_room and claim.grow_to(size, ranked_as=whole))
            if is_too_large or not has_room:
                chunks.clear()
                claim.release()
            elif chunk:
                chunks.append(chunk)
            if size > DISCARDED_BYTES:
                break
            if size - size_at_last_look >= LEAST_PROGRESS_BYTES:
                size_at_last_look = size
                stall.reschedule(asyncio.get_running_loop().time() + limits.STALL_SECONDS)
    # With its length known, a chunked body that is too long is refused and not cut short.
    environ["CONTENT_LENGTH"] = str(max(size, declared))
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    return has_room


def reader_bytes(reply: Reply) -> int:
    """The memory that each reader takes, besides the reply itself."""
    if isinstance(reply.body, Stream):
        return STREAM_BYTES
    size = len(reply.body)
    return 0 if size <= PIECE_BYTES else min(size, SEND_BUFFER_BYTES)


async def send(
    connection: Connection, reply: Reply, environ: WSGIEnvironment, writers: Executor
) -> None:
    """`writers` make the chunks of a stream, each only when the one before it has gone out."""
    body, headers = reply.body, reply.headers
    can_gzip = reply.gzipped is not None or isinstance(body, Stream)
    if uses_gzip := can_gzip and _takes_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")):
        body = reply.gzipped or body
        headers = [each for each in headers if each[0] != "Content-Length"]
        headers.append(("Content-Encoding", "gzip"))
    if isinstance(body, bytes) and len(body) <= PIECE_BYTES:
        connection.write_bytes(reply.status, headers, body)
        return
    writer, is_whole = connection.writer(reply.status, headers), False
    try:
        if isinstance(body, bytes):
            await _write(writer, body)
        else:
            chunks, loop = _gzipped(body) if uses_gzip else iter(body), asyncio.get_running_loop()
            while (chunk := await loop.run_in_executor(writers, next, chunks, None)) is not None:
                await _write(writer, chunk)
        is_whole = True
    except (TimeoutError, RSGIProtocolClosed, RSGIProtocolError):
        pass  # the reader has stalled or left
    finally:
        if not is_whole:
            writer.abort()  # or half a table would pass for all of it


async def _write(writer: Any, content: bytes) -> None:
    for start in range(0, len(content), PIECE_BYTES):
        async with asyncio.timeout(limits.STALL_SECONDS):
            await writer.write_bytes(content[start : start + PIECE_BYTES])


@lru_cache(maxsize=32)
def _takes_gzip(accept_encoding: str) -> bool:
    return parse_accept_header(accept_encoding)["gzip"] > 0


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """On digits, the higher levels take five times as long to save a tenth."""
    compressor = zlib.compressobj(level=1, wbits=zlib.MAX_WBITS + 16)
    yield from map(compressor.compress, chunks)
    yield compressor.flush()
