"""How long a visitor waits in Chromium on a home's line, beside one plain upload of the file."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
from playwright.sync_api import Page, sync_playwright

from benchmarks import data
from benchmarks.measuring import print_table
from benchmarks.server import serving

MEGABIT = 1_000_000 // 8
LINE = {"latency": 40, "uploadThroughput": 10 * MEGABIT, "downloadThroughput": 50 * MEGABIT}
PATIENCE_MS = 300_000

# Timed in the page, from the event to the new layout.
MOVE_THRESHOLD = """async () => {
    const svg = document.querySelector("#chart-distributions svg");
    const box = svg.querySelector(".frame").getBoundingClientRect();
    const shown = () => document.querySelector("#matrix h3").textContent;
    const times = [];
    for (let step = 1; step < 20; step += 1) {
        await new Promise(requestAnimationFrame);
        const place = { clientX: box.x + (box.width * step) / 20, clientY: box.y, bubbles: true };
        const [before, start] = [shown(), performance.now()];
        svg.dispatchEvent(new PointerEvent("pointermove", place));
        document.body.offsetHeight;
        if (shown() !== before) times.push(performance.now() - start);
    }
    return times;
}"""
UPLOAD = """async () => {
    const body = new FormData();
    body.set("table", document.querySelector("#plain").files[0]);
    await (await fetch("/en/", { method: "POST", body })).text();
}"""

Step = tuple[str, Callable[[], object], float]


def study_file(rows: int = 100_000, columns: int = 30) -> pl.DataFrame:
    """An id, a name, the outcome, and measurements with four decimals."""
    cases = data.cases(rows)
    noise = data.RANDOM.normal(size=(columns - 4, rows))
    names = pl.Series(data.RANDOM.integers(0, 10**4, rows)).cast(pl.String)
    return pl.DataFrame(
        {
            "id": np.arange(rows),
            "name": "Name " + names,
            "outcome": cases["label"],
            "score": cases["score"].round(4),
            **{f"marker_{n}": each.round(4) for n, each in enumerate(noise)},
        }
    )


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def steps_of(page: Page, file: Path, first_goal: float, later_goal: float) -> Iterator[Step]:
    def answered(action: Callable[[], object]) -> None:
        outcome = page.query_selector("#outcome")
        action()
        page.wait_for_function("outcome => !outcome.isConnected", arg=outcome)

    def press(selector: str) -> None:
        answered(lambda: page.dispatch_event(selector, "click"))
        page.wait_for_selector("#result", state="attached")

    def first_result() -> None:
        """With no time to think, in which the browser would have compressed the file."""
        answered(lambda: page.set_input_files("#table-file", file))
        if page.query_selector("#question"):
            press("#use-columns")

    def download() -> None:
        with page.expect_download():
            page.dispatch_event('[data-download$="roc.svg"]', "click")

    yield "To the first result", first_result, first_goal
    page.fill("#threshold", "0.3")
    yield "Another threshold", lambda: press("#calculate"), later_goal
    yield "A download", download, later_goal
    yield "Another language", lambda: press(".languages a[lang=de]"), later_goal
    yield "A stored link", lambda: press("#store"), later_goal
    yield "The next calculator", lambda: press("#go-to-gini-lift"), later_goal


def measure(page: Page, title: str, file: Path, first_goal: float, later_goal: float) -> None:
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<input type=file id=plain>')")
    page.set_input_files("#plain", file)
    plain = seconds(lambda: page.evaluate(UPLOAD))
    rows = [("One plain upload", f"{plain:.2f}", "1", "")]
    for name, step, goal in steps_of(page, file, first_goal, later_goal):
        taken = seconds(step)
        verdict = "" if taken / plain <= goal else " **missed**"
        rows.append((name, f"{taken:.2f}", f"{taken / plain:.3f}", f"{goal}{verdict}"))
    page.go_back()
    page.wait_for_timeout(1_000)  # the browser asks for the icon again
    requests: list[object] = []
    page.on("request", lambda request: requests.append(request.url))
    moving = statistics.median(page.evaluate(MOVE_THRESHOLD)) / 1000
    name = f"Moving the threshold on the chart, requests: {len(requests)}"
    rows.append((name, f"{moving:.3f}", "", "the next frame, 0.017 s"))
    heading = f"{title}, {file.stat().st_size / 1e6:.0f} MB, at 10 Mbit/s up, 50 down and 40 ms"
    print_table(heading, ("Step", "Seconds", "Plain uploads", "Goal"), rows)


def run() -> None:
    million = data.cases(data.MILLION)
    files = [
        ("100,000 rows of 30 columns", study_file(), 0.6, 0.06),
        ("A million rows of two columns, every digit", million, 0.5, 0.5),
        ("The same with six decimals", million.with_columns(pl.col("score").round(6)), 0.5, 0.5),
    ]
    with serving() as server, sync_playwright() as playwright, tempfile.TemporaryDirectory() as at:
        for path in ("/de/roc-auc/", "/de/gini-lift/"):  # a worker renders each article once
            server.fetch(path)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for title, frame, *goals in files:
            file = Path(at) / "data.csv"
            file.write_bytes(data.csv(frame))
            with browser.new_page() as page:
                page.set_default_timeout(PATIENCE_MS)
                page.goto(f"{server.address}/en/roc-auc/")
                network = page.context.new_cdp_session(page)
                network.send("Network.enable", {"maxPostDataSize": 0})
                network.send("Network.emulateNetworkConditions", {"offline": False, **LINE})
                measure(page, title, file, *goals)


if __name__ == "__main__":
    run()
