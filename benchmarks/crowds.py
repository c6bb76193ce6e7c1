"""Many visitors at once: stalled ones, slow ones, and the readers of one link."""

import asyncio
import json
import re
import select
import socket
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event

from benchmarks import data
from benchmarks.measuring import memory_mb, print_table, reset_peak
from benchmarks.server import Server, as_json, multipart, serving
from roccalc import limits
from tests.support import workers_of

CONNECTIONS = 200
READERS = 50
SIX_CASES = "labels=1+1+1+0+0+0&scores=6+5+3+4+2+1&bootstrap=2000"
STALLED_UPLOAD = (
    b"POST /api/v1/roc-auc HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
    b"Content-Length: 60000000\r\n\r\n{"
)


def stored_query(server: Server, rows: int, **options: object) -> str:
    inputs = {"table": data.csv(data.cases(rows)).decode(), **options}
    reply = server.fetch("/api/v1/links", as_json({"calculator": "roc-auc", "inputs": inputs}))
    return json.loads(reply)["url"].partition("?")[2]


def get(path: str) -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip, br\r\n\r\n".encode()


def slow_connections(
    name: str, make_requests: Callable[[Server], list[bytes]], reads_per_second: int = 0
) -> Sequence[object]:
    """They read 16 kB at a time or never, for a little longer than the time of a stall."""
    with serving() as server, ExitStack() as stack, ThreadPoolExecutor(1) as pool:
        [worker], small = workers_of(server.process), multipart({"labels": "1 0", "scores": "2 1"})
        requests = make_requests(server)
        server.fetch("/en/roc-auc/", small)
        idle, sockets, slowest = memory_mb(worker), [], 0.0
        reset_peak(worker)
        for request in requests:
            sockets.append(stack.enter_context(server.connect()))
            sockets[-1].sendall(request)
        is_over, end = Event(), time.monotonic() + limits.STALL_SECONDS + 15
        reading = pool.submit(_read_slowly, sockets, reads_per_second, is_over)
        while (start := time.monotonic()) < end:
            server.fetch("/en/roc-auc/", small)
            slowest = max(slowest, time.monotonic() - start)
            time.sleep(0.2)
        is_over.set()
        statuses = reading.result()
        peak = round(memory_mb(worker, "VmHWM") - idle)
        return name, dict(statuses), _open_connections(server), round(1000 * slowest), peak


def _read_slowly(sockets: list[socket.socket], per_second: int, is_over: Event) -> Counter[str]:
    starts: dict[socket.socket, bytes] = {}
    is_last = False
    while not is_last:
        is_last = is_over.wait(1 / per_second if per_second else None)
        for each in select.select(sockets, [], [], 0)[0]:
            with suppress(ConnectionError):
                starts.setdefault(each, each.recv(16 * 1024))
    return Counter(starts.get(each, b"")[9:12].decode() or "none" for each in sockets)


def _open_connections(server: Server) -> int:
    """On the server's side, as Linux lists them."""
    established = rf"^ *\d+: \w+:{server.port:04X} \S+ 01 "
    return len(re.findall(established, Path("/proc/net/tcp").read_text(), re.MULTILINE))


def stalled_and_slow() -> Iterator[Sequence[object]]:
    def downloads(server: Server, links: int = 1) -> list[bytes]:
        path = f"/en/roc-auc/export/points.csv?{stored_query(server, data.MILLION)}"
        return [get(f"{path}&copy={number % links}") for number in range(CONNECTIONS)]

    yield slow_connections("Send nothing", lambda _: [b""] * CONNECTIONS)
    yield slow_connections(
        "Stall after one byte of a body", lambda _: [STALLED_UPLOAD] * CONNECTIONS
    )
    yield slow_connections("Never read a million-row points.csv", downloads)
    yield slow_connections("Read it at 32 kB/s", downloads, 2)
    yield slow_connections("Read 200 different ones so", lambda s: downloads(s, CONNECTIONS), 2)


async def _read_again_and_again(server: Server, path: str, end: float, seen: Counter[int]) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    while time.monotonic() < end:
        writer.write(get(path))
        head = await reader.readuntil(b"\r\n\r\n")
        if length := re.search(rb"content-length: (\d+)", head):
            await reader.readexactly(int(length[1]))
        else:
            while await reader.readexactly(int(await reader.readline(), 16) + 2) != b"\r\n":
                pass
        seen[int(head[9:12])] += 1
    writer.close()


def rate(server: Server, path: str, seconds: float = 5) -> tuple[Counter[int], float]:
    async def crowd() -> None:
        end = start + seconds
        await asyncio.gather(
            *(_read_again_and_again(server, path, end, seen) for _ in range(READERS))
        )

    seen, start = Counter[int](), time.monotonic()
    asyncio.run(crowd())
    return seen, seen.total() / (time.monotonic() - start)


def popular_links() -> Iterator[Sequence[object]]:
    """The first reader's calculation is part of each figure."""
    with serving() as server:
        [worker] = workers_of(server.process)
        small, large = stored_query(server, 2_000), stored_query(server, data.MILLION)
        paths = {
            "/healthz": "/healthz",
            "An embed of six cases with 2,000 replicates": f"/en/roc-auc/embed/?{SIX_CASES}",
            "Its preview.png": f"/en/roc-auc/preview.png?{SIX_CASES}",
            "The embed of a stored link of 2,000 rows": f"/en/roc-auc/embed/?{small}",
            "The same with a million rows": f"/en/roc-auc/embed/?{large}",
        }
        health = 0.0
        for name, path in paths.items():
            reset_peak(worker)
            statuses, per_second = rate(server, path)
            peak = round(memory_mb(worker, "VmHWM"))
            health = health or per_second
            yield name, dict(statuses), round(per_second), f"{per_second / health:.2f}×", peak


def run() -> None:
    print_table(
        f"{READERS} readers of one address, one worker",
        ("Address", "Statuses", "Replies a second", "Of /healthz; goal 0.5×", "Peak MB"),
        popular_links(),
    )
    print_table(
        f"{CONNECTIONS} connections to one worker, for {limits.STALL_SECONDS + 15} s",
        ("They", "Statuses", "Still open", "Slowest other page, ms", "Peak MB above idle"),
        stalled_and_slow(),
    )
