"""Every calculator through every interface, at three sizes and in five shapes of data."""

import json
from collections.abc import Iterator, Sequence
from functools import partial

from roccalc.calculators.record import AnyCalculator

from benchmarks import workloads
from benchmarks.measuring import Work, median_ms, memory_mb, peak_mb, print_table
from benchmarks.server import Fields, Server, as_json, multipart, serving
from roccalc.calculators import CALCULATORS
from tests.support import workers_of

SIZES = (200, 100_000, 1_000_000)
INTERFACES = ("Page", "Embed", "API", "Make link", "Open link", "Chart as PNG", "Last table as CSV")


def requests(server: Server, calculator: AnyCalculator, fields: Fields) -> list[Work | None]:
    page, body = f"/tr/{calculator.id}/", multipart(fields)
    texts = {name: v.decode() if isinstance(v, bytes) else v for name, v in fields.items()}
    make_link = partial(
        server.fetch, "/api/v1/links", as_json({"calculator": calculator.id, "inputs": texts})
    )
    chart = next(iter(calculator.charts), None)
    *_, table = (
        name for name, view in calculator.tables.items() if view.applies(calculator.example_result)
    )
    return [
        partial(server.fetch, page, body),
        partial(server.fetch, f"{page}embed/", body),
        partial(server.fetch, f"/api/v1/{calculator.id}", body),
        make_link,
        partial(server.fetch, json.loads(make_link())["url"]),
        partial(server.fetch, f"{page}export/{chart}.png", body) if chart else None,
        partial(server.fetch, f"{page}export/{table}.csv", body),
    ]


def measure(calculator: AnyCalculator) -> Iterator[Sequence[object]]:
    """On a fresh server, so that its idle memory is known. Each time is the slowest shape's."""
    takes_rows = calculator.id in workloads.TABLES
    with serving() as server:
        [worker] = workers_of(server.process)
        idle, before = None, None
        for rows in SIZES if takes_rows else SIZES[:1]:
            slowest, peak = [0.0] * len(INTERFACES), 0.0
            for shape in workloads.SHAPES if takes_rows else workloads.SHAPES[:1]:
                works = requests(server, calculator, workloads.inputs(calculator.id, rows, shape))
                for index, work in filter(lambda item: item[1], enumerate(works)):
                    peak = max(peak, peak_mb(work, worker))
                    [ms] = median_ms(work, rounds=1 if rows == SIZES[-1] else 3, warms_up=False)
                    slowest[index] = max(slowest[index], ms)
            idle = idle or memory_mb(worker)
            growth = ""
            if before and rows == SIZES[-1]:
                times = max(
                    now / then for now, then in zip(slowest, before[0], strict=True) if then
                )
                growth = f"{times:.1f}×, {(peak - idle) / before[1]:.1f}×"
            before = slowest, peak - idle
            shown = (f"{ms:,.0f}" if ms else "" for ms in slowest)
            yield (
                calculator.id,
                f"{rows:,}" if takes_rows else "",
                *shown,
                max(round(peak - idle), 0),
                growth,
            )


if __name__ == "__main__":
    print_table(
        "Every interface, in ms, for the slowest shape of data",
        ("Calculator", "Rows", *INTERFACES, "Peak MB above idle", "Growth of time, memory"),
        (row for calculator in CALCULATORS for row in measure(calculator)),
    )
