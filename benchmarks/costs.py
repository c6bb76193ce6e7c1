"""Whether the estimates of `web/cost.py` hold: the largest job of each kind that each lane takes.

`python -m benchmarks.costs xlsx` runs only the jobs with that word in their names.
"""

import os

# Memory that an allocator has kept from one job would hide what the next one takes.
os.environ["_RJEM_MALLOC_CONF"] = "dirty_decay_ms:0,muzzy_decay_ms:0"

import ctypes
import gc
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import urlencode

import polars as pl
from flask import Flask, Response, g

from benchmarks import data, workloads
from benchmarks.measuring import memory_mb, print_table, reset_peak
from benchmarks.server import Body, as_json, multipart
from roccalc import limits
from roccalc.settings import Settings
from roccalc.web import create_app
from roccalc.web.cost import Cost
from tests.reading.made_up_files import ods_file, ods_row, package_file, parquet_file, xlsx_file

PAGE = "/en/roc-auc/"
GROWTH = 2
Request = tuple[str, Body]
# Makes the request of a size, and the smallest and the largest size to try.
Job = tuple[Callable[[int], Request], int, int]


def on_table(calculator: str, rows: int, view: str = "", **options: str) -> Request:
    return f"/en/{calculator}/{view}", multipart(workloads.inputs(calculator, rows) | options)


def on_file(write: Callable[..., bytes], rows: int) -> Request:
    return PAGE, multipart({"table": write(data.cases(rows))})


def on_columns(calculator: str, columns: int, rows: int, view: str = "", **options: str) -> Request:
    table = data.csv(data.markers(rows, columns))
    chosen = [("score_columns", f"m{number}") for number in range(columns)]
    fields = [("table", table), ("label_column", "label"), *chosen, *options.items()]
    return f"/en/{calculator}/{view}", multipart(fields)


def digits(rows: int) -> dict[str, str]:
    """The most values for their bytes."""
    return {"labels": "1 0 " * (rows // 2), "scores": "2 1 3 1 " * (rows // 4)}


def jobs() -> dict[str, Job]:
    def sheet_rows(frame: pl.DataFrame) -> list[Sequence[object]]:
        return [frame.columns, *frame.rows()]

    files = {
        "xlsx": lambda frame: xlsx_file(sheet_rows(frame)),
        "ods": lambda frame: ods_file(*(ods_row(*row) for row in sheet_rows(frame))),
        "Parquet": parquet_file,
        "JSON": lambda frame: frame.write_json().encode(),
        "SPSS": partial(package_file, "zsav"),
    }
    urlencoded = "application/x-www-form-urlencoded"
    most = limits.ROWS
    return {
        **{name: (partial(on_table, name), 500, most) for name in workloads.TABLES},
        **{f"{n} upload": (partial(on_file, write), 1_000, most) for n, write in files.items()},
        **{
            f"{name} of {columns} columns{view and ', '}{view}": (
                partial(on_columns, name, columns, view=view and f"export/{view}"),
                100,
                most,
            )
            for name, columns, view in (
                *(("markers", 100, view) for view in ("", "report.docx", "tables.xlsx")),
                *(("combine", columns, "") for columns in (2, 10, limits.TERMS)),
                ("markers", 5, ""),
                ("compare-curves", limits.CURVES, ""),
            )
        },
        "lists of digits": (lambda n: (PAGE, multipart(digits(n))), 4_000, most),
        "urlencoded": (
            lambda n: (PAGE, Body(urlencode(digits(n)).encode(), urlencoded)),
            4_000,
            256_000,
        ),
        "JSON arrays": (
            lambda n: ("/api/v1/roc-auc", as_json({k: v.split() for k, v in digits(n).items()})),
            4_000,
            most,
        ),
        "bootstrap": (partial(on_table, "roc-auc", bootstrap="2000"), 100, 100_000),
        "grid": (lambda n: on_table("threshold", 200, step=f"{1 / n:.9f}"), 1_500, 96_000),
        **{
            f"{kind} download": (partial(on_table, "roc-auc", view=f"export/{kind}"), 100, 10_000)
            for kind in ("report.docx", "tables.xlsx", "roc.pdf")
        },
        **{
            f"{kind} download, {width} mm, by dpi": (
                lambda dpi, kind=kind, width=width: on_table(
                    "roc-auc", 200, f"export/roc.{kind}", figure_dpi=str(dpi), figure_width=width
                ),
                300,
                1_200,
            )
            for kind, width in (("png", "89"), ("tiff", "183"))
        },
    }


class Bench:
    def __init__(self, app: Flask) -> None:
        self.client, self.admission = app.test_client(), app.extensions["admission"]
        self.estimate = Cost(0, 0)
        app.after_request(self._note_estimate)

    def _note_estimate(self, response: Response) -> Response:
        self.estimate = g.ticket.work.cost
        return response

    def post(self, path: str, body: Body) -> int:
        return self.client.post(path, data=body.data, content_type=body.content_type).status_code

    def measure(self, request: Request) -> tuple[int, float, float, float]:
        """The status, processor seconds, peak MB, and the longest pause of other threads."""
        gc.collect()
        ctypes.CDLL(None).malloc_trim(0)
        reset_peak("self")
        idle, start, pause = memory_mb("self"), _processor_seconds(), 0.0
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(self.post, *request)
            while not running.done():
                before = time.process_time()
                time.sleep(0.005)
                pause = max(pause, time.process_time() - before)
        peak = memory_mb("self", "VmHWM") - idle
        return running.result(), _processor_seconds() - start, peak, pause

    def rows(self, name: str, job: Job) -> Iterator[Sequence[object]]:
        """Up to the first size that is a large job."""
        make, size, largest = job
        self.post(*make(size))
        lanes = {getattr(self.admission, each): each for each in ("small", "medium", "large")}
        by_lane: dict[str, Sequence[object]] = {}
        while size <= largest and "large" not in by_lane:
            status, seconds, peak, pause = self.measure(make(size))
            lane = lanes[self.admission.lane_for(self.estimate)]
            by_lane[lane] = (
                *(name, f"{size:,}", status, lane),
                f"{1000 * seconds:.0f} / {1000 * self.estimate.seconds:.0f}",
                f"{peak:.0f} / {self.estimate.memory / limits.MEGABYTE:.0f}",
                round(1000 * pause),
            )
            size *= GROWTH
        yield from by_lane.values()


def _processor_seconds() -> float:
    """With those of a parser's own process."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run(words: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(create_app(Settings(database_url=f"sqlite:///{folder}/site.db")))
        bench.post(*on_table("roc-auc", 200))
        gc.freeze()
        chosen = {n: job for n, job in jobs().items() if not words or any(w in n for w in words)}
        print_table(
            "Measured / estimated",
            ("Job", "Size", "Status", "Lane", "Processor ms", "Peak MB", "Longest pause, ms"),
            (row for name, job in chosen.items() for row in bench.rows(name, job)),
        )


if __name__ == "__main__":
    run(sys.argv[1:])
