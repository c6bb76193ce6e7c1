"""The server under load, on loopback and for a bounded time, and at each of its limits."""

import random
import resource
import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import polars as pl

from benchmarks import data, workloads
from benchmarks.measuring import memory_mb, peak_mb, print_table
from benchmarks.server import Body, Server, as_json, multipart, serving
from roccalc import limits
from roccalc.calculators import BY_ID
from tests.support import far_flung_workbook, repeating_ods, swelling_workbook, workbook, workers_of

MEMORY_CAP_MB = 1_500
API = "/api/v1/roc-auc"
Request = tuple[str, Body | None]


def hammer(
    server: Server, choose: Callable[[], Request], clients: int, seconds: float
) -> Sequence[object]:
    end = time.monotonic() + seconds

    def client(_: int) -> list[tuple[int, float]]:
        seen = []
        while (start := time.monotonic()) < end:
            status, _content = server.request(*choose())
            seen.append((status, 1000 * (time.monotonic() - start)))
        return seen

    with ThreadPoolExecutor(clients) as pool:
        statuses, times = zip(
            *(each for seen in pool.map(client, range(clients)) for each in seen), strict=True
        )
    return dict(Counter(statuses)), statistics.median(times), statistics.quantiles(times, n=100)[-1]


def under_load(server: Server) -> Iterator[Sequence[object]]:
    mixed: list[Request] = [("/en/", None), ("/de/roc-auc/preview.png", None)]
    for name in BY_ID:
        small, medium = (multipart(workloads.inputs(name, rows)) for rows in (200, 5_000))
        mixed += [(f"/de/{name}/", None), (f"/tr/{name}/", small), (f"/en/{name}/embed/", small)]
        mixed += [(f"/api/v1/{name}", medium), (f"/en/{name}/export/result.json", small)]
    stored = {"calculator": "roc-auc", "inputs": {"table": data.csv(data.cases(2_000)).decode()}}
    mixed.append(("/api/v1/links", as_json(stored)))
    yield "50 clients, mixed requests, 60 s", *hammer(server, lambda: random.choice(mixed), 50, 60)

    small, large = (
        ("/tr/roc-auc/", multipart(workloads.inputs("roc-auc", n))) for n in (200, data.MILLION)
    )
    with ThreadPoolExecutor(1) as pool:
        uploads = pool.submit(hammer, server, lambda: large, 1, 20)
        yield "Small pages from 4 clients, 20 s", *hammer(server, lambda: small, 4, 20)
        yield "… while one client sends million-row files", *uploads.result()


def burst(server: Server, clients: int = 24) -> Sequence[object]:
    largest = data.cases(limits.ROWS).with_columns(note=pl.lit("x" * 9))
    body = multipart({"table": data.csv(largest), "label_column": "label", "score_column": "score"})
    [worker], together, statuses = (
        workers_of(server.process),
        threading.Barrier(clients),
        Counter[int](),
    )

    def upload(_: int) -> int:
        together.wait()
        return server.request(API, body)[0]

    idle = memory_mb(worker)
    with ThreadPoolExecutor(clients) as pool:
        peak = peak_mb(lambda: statuses.update(pool.map(upload, range(clients))), worker)
    return (
        f"{clients} × {len(body.data) // limits.MEGABYTE} MB at once",
        dict(statuses),
        round(peak - idle),
    )


def awkward_requests() -> Iterator[tuple[str, str, Body]]:
    full = limits.REQUEST_BYTES - 4_096
    two = {"labels": "1 0", "scores": "0.9 0.1"}
    tables = {
        "Too many rows": b"1,2\n0,3\n1,4\n" * (full // 12),
        "Nothing but empty rows": b"y,p\n1,2\n0,3\n1,4" + b"\n" * full,
        "Too many columns": b"1," * (full // 2),
        "1,000 columns, 2 million empty rows": (b"y,p" + b",x" * 998 + b"\n")
        + b"".join(b"%d,%d" % (i % 2, i * i) + b",1" * 998 + b"\n" for i in range(4))
        + b"\n" * (limits.ROWS - 9),
        "One endless token in a table": b"y,p\n1,2\n0,3\n1," + b"x" * full,
        "A different label on each row": b"y,p\n"
        + b"".join(b"x%d,1\n" % i for i in range(limits.ROWS)),
        "A different word in each score": b"y,p\n"
        + b"1,2\n0,3\n" * 60
        + b"".join(b"1,x%d\n" % i for i in range(limits.ROWS - 200)),
        "A workbook that unpacks past the limit": swelling_workbook(),
        "A workbook with one far cell": far_flung_workbook(),
        "An ods file that repeats one cell": repeating_ods(90_000, 1_000),
        "A cut-off workbook": workbook(data=[[1, 2]] * 9_999)[:20_000],
        "Random bytes": random.randbytes(full),
    }
    yield "A request past 64 MB", API, Body(bytes(limits.REQUEST_BYTES + 1), "application/json")
    for name, table in tables.items():
        named = {"label_column": "y", "score_column": "p"} if table.startswith(b"y,p") else {}
        yield name, API, multipart({"table": table, **named})
    lists = {
        "One endless token in a list": "x" * full,
        "Sixty tokens of a megabyte": ("x" * 999_999 + " ") * 60,
        "Too long a list of quoted words": "[" + "'a'," * (full // 4) + "]",
        "… without commas": "['a' " + "1 " * (full // 2) + "]",
        "… just short of the quick check": "[" + "'a'," * (3 * limits.ROWS) + "]",
        "… of gaps": "['a'" + "," * full + "]",
        "Too long a list from R": "c(" + "1L," * (full // 3) + "0L)",
        "Too long a print from pandas": "0 1\n" * (full // 4) + "dtype: int64",
    }
    for name, labels in lists.items():
        yield name, API, multipart(two | {"labels": labels})
    yield "One endless token in a field", API, multipart(two | {"threshold": "1" * full})
    yield "Too long a list", API, multipart(two | {"scores": "1 " * (full // 2)})
    yield (
        "Too long a JSON array",
        API,
        Body(b'{"scores": "1", "labels": [' + b"1," * (full // 2) + b"1]}", "application/json"),
    )
    yield "Deep JSON", API, Body(b"[" * limits.MEGABYTE, "application/json")
    yield (
        "Too many replicates",
        API,
        multipart(workloads.inputs("roc-auc", 100_000) | {"bootstrap": "10000"}),
    )
    yield (
        "The most resampling allowed",
        API,
        multipart(workloads.inputs("roc-auc", 20_000) | {"bootstrap": "10000"}),
    )
    yield "A tiny grid step", "/api/v1/threshold", multipart(two | {"step": "1e-12"})
    yield "The finest grid allowed", "/en/threshold/", multipart(two | {"step": "1e-5"})
    yield (
        "Too many classes",
        "/api/v1/confusion-matrix",
        as_json(dict.fromkeys(["labels", "predictions"], list(range(200)) * 5_000)),
    )
    optima = b"".join(b"%d,%d\n" % (i % 2, i) for i in range(data.MILLION))
    yield "500,000 tied optima", "/en/roc-auc/", multipart({"table": b"label,score\n" + optima})
    huge = dict.fromkeys(BY_ID["odds-ratio"].example, limits.EXACT_TEST_COUNT)
    yield "The largest counts in an exact test", "/api/v1/odds-ratio", as_json(huge)


def at_the_limits() -> Iterator[Sequence[object]]:
    """Each on a fresh worker, which the system refuses more memory than the cap."""
    for name, path, body in awkward_requests():
        with serving() as server:
            [worker] = workers_of(server.process)
            server.fetch(API, multipart(BY_ID["roc-auc"].example))
            cap = int(memory_mb(worker, "VmData") + MEMORY_CAP_MB) * limits.MEGABYTE
            resource.prlimit(worker, resource.RLIMIT_DATA, (cap, cap))
            idle, start = memory_mb(worker), time.perf_counter()
            status, _ = server.request(path, body)
            ms = round(1000 * (time.perf_counter() - start))
            yield name, status, ms, round(memory_mb(worker, "VmHWM") - idle)


if __name__ == "__main__":
    with serving(workers=2) as site:
        print_table(
            "Load, two workers",
            ("Requests", "Statuses", "Median, ms", "99th percentile, ms"),
            under_load(site),
        )
    with serving() as site:
        print_table(
            "A burst on one worker", ("Uploads", "Statuses", "Peak MB above idle"), [burst(site)]
        )
    print_table("At the limits", ("Input", "Status", "ms", "Peak MB above idle"), at_the_limits())
