"""How long the server and the command take to start, and what an idle worker holds."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks import data
from benchmarks.measuring import memory_mb, print_races, print_table
from benchmarks.server import Server
from tests.support import free_port, workers_of

COMMAND = Path(sys.executable).with_name("roccalc")


def start_server(folder: Path) -> Sequence[float]:
    port, start = free_port(), time.perf_counter()
    settings = {"XDG_DATA_HOME": str(folder)}  # where the default store is
    command = [COMMAND, "serve", f"--port={port}", "--workers=1"]
    with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.DEVNULL) as process:
        try:
            server = Server(f"http://127.0.0.1:{port}", process.pid)
            while process.poll() is None:
                try:
                    server.fetch("/healthz")
                    break
                except ConnectionRefusedError:
                    time.sleep(0.01)
            answered, [worker] = time.perf_counter() - start, workers_of(process.pid)
            idle = memory_mb(worker)
            server.fetch("/tr/roc-auc/")
            shown = time.perf_counter() - start
            return answered, shown, idle, memory_mb(worker), memory_mb(worker, "RssAnon")
        finally:
            process.terminate()


def run(folder: Path) -> None:
    # An installed package has its bytecode. The first start of each program here writes it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    starts = [start_server(folder) for _ in range(6)][1:]
    figures = (
        ("To the first answer, s", 2),
        ("To the first ROC page, s", ""),
        ("An idle worker, MB", 150),
        ("After that page, MB", ""),
        ("Of which not shared with other workers, MB", ""),
    )
    medians = map(statistics.median, zip(*starts, strict=True))
    print_table(
        "`roccalc serve`",
        ("", "Median", "Goal"),
        ((name, median, goal) for (name, goal), median in zip(figures, medians, strict=True)),
    )
    file = folder / "study.csv"
    file.write_bytes(data.csv(data.cases(40)))
    call = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    ours = partial(call, [COMMAND, "roc-auc", file])
    theirs = partial(call, [sys.executable, "-c", "import pandas, sklearn.metrics"])
    print_races(
        "The command",
        [("`roccalc roc-auc` on 40 rows", ours, "Importing pandas and scikit-learn", theirs, 1)],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(Path(scratch))
