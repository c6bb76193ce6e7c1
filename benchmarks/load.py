"""The server under load, on loopback and for a bounded time, and at each of its limits."""

import random
import resource
import statistics
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import polars as pl

from benchmarks import crowds, data, workloads
from benchmarks.measuring import memory_mb, memory_with_children_mb, peak_mb, print_table
from benchmarks.server import Body, Server, as_json, multipart, serving
from roccalc import limits
from roccalc.calculators import BY_ID
from tests.reading.made_up_files import package_file, parquet_file
from tests.support import far_flung_workbook, repeating_ods, swelling_workbook, workbook, workers_of

MEMORY_CAP_MB = 1_500
API = "/api/v1/roc-auc"
Request = tuple[str, Body | None]
# By name, how many clients there are and the requests from which each picks.
Groups = Mapping[str, tuple[int, Sequence[Request]]]


def hammer(
    server: Server, requests: Sequence[Request], clients: int, seconds: float
) -> list[object]:
    """A client that is told to retry waits a second."""
    end = time.monotonic() + seconds

    def client(_: int) -> list[tuple[int, float]]:
        seen = []
        while (start := time.monotonic()) < end:
            status, _content = server.request(*random.choice(requests))
            seen.append((status, 1000 * (time.monotonic() - start)))
            time.sleep(status == 503)
        return seen

    with ThreadPoolExecutor(clients) as pool:
        statuses, times = zip(
            *(each for seen in pool.map(client, range(clients)) for each in seen), strict=True
        )
    slowest = sorted(times)[int(0.99 * len(times))]
    return [dict(Counter(statuses)), round(statistics.median(times)), round(slowest)]


def together(server: Server, groups: Groups, seconds: float) -> Iterator[Sequence[object]]:
    workers = workers_of(server.process)
    with ThreadPoolExecutor(len(groups)) as pool:
        running = {
            f"{clients} × {name}": pool.submit(hammer, server, requests, clients, seconds)
            for name, (clients, requests) in groups.items()
        }
        peak = 0.0
        while wait(running.values(), 0.02).not_done:
            peak = max(peak, *map(memory_with_children_mb, workers))
    for name, outcome in running.items():
        yield name, *outcome.result(), round(peak)


def on_rows(calculator: str, rows: int, view: str = "", **options: str) -> Request:
    return f"/tr/{calculator}/{view}", multipart(workloads.inputs(calculator, rows) | options)


def as_workbook(rows: int) -> Request:
    frame = data.cases(rows)
    return API, multipart({"table": workbook(data=[frame.columns, *frame.rows()])})


def small_jobs(server: Server) -> list[Request]:
    stored = {"calculator": "roc-auc", "inputs": {"table": data.csv(data.cases(2_000)).decode()}}
    jobs: list[Request] = [
        ("/en/", None),
        ("/de/roc-auc/preview.png", None),
        (f"/en/roc-auc/embed/?{crowds.SIX_CASES}", None),
        (f"/en/roc-auc/embed/?{crowds.stored_query(server, 2_000)}", None),
        ("/api/v1/links", as_json(stored)),
        (API, multipart({"table": package_file("sav", data.cases(200))})),
        as_workbook(4_000),
        *(
            on_rows("roc-auc", 200, f"export/{name}")
            for name in ("report.docx", "tables.xlsx", "roc.png")
        ),
    ]
    for name in BY_ID:
        jobs += [(f"/de/{name}/", None), (f"/api/v1/{name}", on_rows(name, 5_000)[1])]
        jobs += [on_rows(name, 200, view) for view in ("", "embed/", "export/result.json")]
    return jobs


def large_jobs(server: Server) -> list[Request]:
    return [
        *(on_rows(name, data.MILLION) for name in ("roc-auc", "compare-curves")),
        on_rows("roc-auc", data.MILLION, "export/points.csv"),
        on_rows("roc-auc", 20_000, bootstrap="10000"),
        on_rows("roc-auc", 200, "export/roc.tiff", figure_dpi="1200"),
        (f"/en/roc-auc/?{crowds.stored_query(server, data.MILLION)}", None),
    ]


def medium_jobs() -> list[Request]:
    return [*(on_rows(name, 100_000) for name in workloads.TABLES), as_workbook(30_000)]


def mixed_clients(seconds: float = 60) -> Iterator[Sequence[object]]:
    with serving(workers=2) as server:
        groups = {
            "small jobs": (80, small_jobs(server)),
            "100,000 rows": (10, medium_jobs()),
            "large jobs": (10, large_jobs(server)),
        }
        yield from together(server, groups, seconds)


def beside_large_jobs(seconds: float = 20) -> Iterator[Sequence[object]]:
    with serving() as server:
        groups = {
            "a 75 kB workbook": (1, [as_workbook(4_000)]),
            "a page of 200 rows": (1, [on_rows("roc-auc", 200)]),
            "large jobs": (6, large_jobs(server)),
        }
        yield from together(server, groups, seconds)


def largest_of_everything(seconds: float = 45) -> Iterator[Sequence[object]]:
    """With all the room for replies taken by downloads that nobody reads."""
    with serving() as server, ExitStack() as stack:
        largest = [
            *(on_rows(name, limits.ROWS // 2) for name in workloads.TABLES),
            *((path, body) for _, path, body in awkward_requests() if len(body.data) > 10**7),
            (API, largest_upload()),
            widest("compare-curves", limits.ROWS, limits.CURVES),
            widest("markers", limits.MARKER_VALUES // 10, 10),
            widest("combine", limits.ROWS, limits.MODEL_VALUES // limits.ROWS),
            as_workbook(500_000),
            on_rows("roc-auc", 200, "export/roc.tiff", figure_dpi="1200", figure_width="183"),
        ]
        groups = {
            "small jobs": (4, small_jobs(server)),
            "medium jobs": (6, [on_rows(name, 250_000) for name in workloads.TABLES]),
            "the largest jobs": (8, largest),
        }
        download = f"/en/roc-auc/export/points.csv?{crowds.stored_query(server, data.MILLION)}"
        for number in range(8):
            stack.enter_context(server.connect()).sendall(crowds.get(f"{download}&copy={number}"))
        yield from together(server, groups, seconds)


def widest(calculator: str, rows: int, columns: int) -> Request:
    """All values differ, and yet the file is short enough to be sent."""
    index, names = pl.int_range(rows), [f"m{number}" for number in range(columns)]
    scores = {name: index * (2 * step + 3) % (rows + 3) / 8 for step, name in enumerate(names)}
    table = parquet_file(data.cases(rows).select("label", **scores))
    chosen = [("score_columns", name) for name in names]
    return f"/en/{calculator}/", multipart([("table", table), ("label_column", "label"), *chosen])


def largest_upload() -> Body:
    largest = data.cases(limits.ROWS).with_columns(note=pl.lit("x" * 9))
    return multipart({"table": data.csv(largest), "label_column": "label", "score_column": "score"})


def burst(server: Server, clients: int = 24) -> Sequence[object]:
    [worker], body = workers_of(server.process), largest_upload()
    start, statuses = threading.Barrier(clients), Counter[int]()

    def upload(_: int) -> int:
        start.wait()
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
    headings = ("Clients", "Statuses", "Median, ms", "99th percentile, ms", "A worker’s peak MB")
    print_table("100 mixed clients for a minute, two workers", headings, mixed_clients())
    print_table("Small jobs beside large ones, one worker", headings, beside_large_jobs())
    print_table("The largest of everything, one worker", headings, largest_of_everything())
    crowds.run()
    with serving() as site:
        print_table(
            "A burst on one worker", ("Uploads", "Statuses", "Peak MB above idle"), [burst(site)]
        )
    print_table("At the limits", ("Input", "Status", "ms", "Peak MB above idle"), at_the_limits())
