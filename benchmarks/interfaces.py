"""Every calculator through every interface, at three sizes and in five shapes of data.

`python -m benchmarks.interfaces markers combine` times only those.
"""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks import workloads
from benchmarks.measuring import Work, median_ms, memory_mb, peak_mb, print_table
from benchmarks.server import Fields, Server, as_json, multipart, serving
from roccalc import library
from roccalc.calculators import CALCULATORS
from roccalc.calculators.shared.record import AnyCalculator
from tests.support import workers_of

SIZES = (200, 100_000, 1_000_000)
DOWNLOADS = ("svg", "pdf", "png", "tiff", "csv", "xlsx", "docx")
INTERFACES = ("Page", "Embed", "API", "Make link", "Open link", "Library", "Command", *DOWNLOADS)
# The other shapes change only the reading and the analysis, which these three time.
IN_EVERY_SHAPE = ("Page", "API", "Library")


def run_command(calculator: AnyCalculator, fields: Fields) -> None:
    flags = [f"--{n.replace('_', '-')}={v}" for n, v in fields.items() if n != "table"]
    table = fields.get("table", b"")
    command = [Path(sys.executable).with_name("roccalc"), calculator.id, *(["-"] if table else [])]
    text = table if isinstance(table, bytes) else table.encode()
    subprocess.run([*command, *flags], input=text, capture_output=True, check=True)


def works(server: Server, calculator: AnyCalculator, fields: Fields) -> dict[str, Work]:
    """Of each kind of download, the last that the result has."""
    page, body = f"/tr/{calculator.id}/", multipart(fields)
    texts = {name: v.decode() if isinstance(v, bytes) else v for name, v in fields.items()}
    request = as_json({"calculator": calculator.id, "inputs": texts})
    make_link = partial(server.fetch, "/api/v1/links", request)
    calculate = partial(library.calculate, calculator, fields, "tr")
    files = {name.rpartition(".")[2]: name for name in calculate().downloads}
    return {
        "Page": partial(server.fetch, page, body),
        "Embed": partial(server.fetch, f"{page}embed/", body),
        "API": partial(server.fetch, f"/api/v1/{calculator.id}", body),
        "Make link": make_link,
        # A new link each time, or the reply would come from the last reader's.
        "Open link": lambda: server.fetch(json.loads(make_link())["url"]),
        "Library": calculate,
        "Command": partial(run_command, calculator, fields),
    } | {
        kind: partial(server.fetch, f"{page}export/{files[kind]}", body)
        for kind in DOWNLOADS
        if kind in files
    }


def slowest(server: Server, calculator: AnyCalculator, rows: int) -> tuple[dict[str, float], float]:
    """Each interface's time for its slowest shape, and the worker's peak memory."""
    [worker], times, peak = workers_of(server.process), dict[str, float](), 0.0
    for shape in workloads.SHAPES if calculator.id in workloads.TABLES else workloads.SHAPES[:1]:
        each = works(server, calculator, workloads.inputs(calculator.id, rows, shape))
        for name in each if shape == workloads.SHAPES[0] else IN_EVERY_SHAPE:
            if name != "Command":
                peak = max(peak, peak_mb(each[name], worker))
            [ms] = median_ms(each[name], rounds=1, warms_up=False)
            times[name] = max(times.get(name, 0), ms)
    times["Open link"] = max(times["Open link"] - times["Make link"], 1)
    return times, peak


def measure(calculator: AnyCalculator) -> Iterator[Sequence[object]]:
    """On a fresh server, so that its idle memory is known."""
    takes_rows = calculator.id in workloads.TABLES
    with serving() as server:
        idle, before = None, None
        for rows in SIZES if takes_rows else SIZES[:1]:
            times, peak = slowest(server, calculator, rows)
            idle = idle or memory_mb(*workers_of(server.process))
            growth = ""
            if before and rows == SIZES[-1]:
                most = max(times[name] / before[0][name] for name in times if name != "Open link")
                growth = f"{most:.1f}×, {(peak - idle) / before[1]:.1f}×"
            before = times, max(peak - idle, 1)
            shown = (f"{times[name]:,.0f}" if name in times else "" for name in INTERFACES)
            size = f"{rows:,}" if takes_rows else ""
            yield calculator.id, size, *shown, max(round(peak - idle), 0), growth


if __name__ == "__main__":
    chosen = [each for each in CALCULATORS if each.id in sys.argv[1:]] or CALCULATORS
    print_table(
        "Every interface, in ms",
        ("Calculator", "Rows", *INTERFACES, "Peak MB above idle", "Growth of time, memory"),
        (row for calculator in chosen for row in measure(calculator)),
    )
