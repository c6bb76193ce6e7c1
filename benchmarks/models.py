"""Several models by fold or by segment, against one ROC analysis for each column of scores."""

import io
from collections.abc import Sequence
from functools import partial

import polars as pl

from benchmarks import data
from benchmarks.data import RANDOM
from benchmarks.measuring import median_ms, memory_mb, peak_mb, print_table
from benchmarks.server import multipart, serving
from tests.support import workers_of

MODELS = ["first", "second", "third"]
MOST_TIMES, MOST_MEGABYTES = 3, 400
COSTS = {"cost_fn": "20", "cost_fp": "1"}
SPLITS = {
    "Five folds": {"fold_column": "fold"},
    "Ten segments": {"group_column": "segment"},
    "Both, with costs": {"fold_column": "fold", "group_column": "segment", **COSTS},
}


def predictions(rows: int) -> pl.DataFrame:
    """Single precision, as models commonly give it, keeps the file within the size limit."""
    frame = data.cases(rows)
    logit = (pl.col("score") / (1 - pl.col("score"))).log()
    noisy = {name: logit + RANDOM.normal(0, 0.3, rows) for name in MODELS}
    return frame.select(
        "label",
        **{name: (1 / (1 + (-each).exp())).cast(pl.Float32) for name, each in noisy.items()},
        fold=RANDOM.integers(1, 6, rows),
        segment="S" + pl.lit(pl.Series(RANDOM.integers(0, 10, rows))).cast(pl.String),
    )


def measure(frame: pl.DataFrame, fields: dict[str, str]) -> Sequence[object]:
    """On a fresh worker. The ROC page gets a file with just the labels and one model."""
    subsets = [column for column in fields.values() if column in frame]
    body = multipart({"table": data.csv(frame.select("label", *MODELS, *subsets)), **fields})
    alone = multipart({"table": data.csv(frame.select("label", MODELS[0]))})
    with serving() as server:
        [worker] = workers_of(server.process)
        compare, idle = partial(server.fetch, "/en/compare-curves/", body), memory_mb(worker)
        peak = peak_mb(compare, worker) - idle
        ours, one = median_ms(compare, partial(server.fetch, "/en/roc-auc/", alone))
    times = ours / one / len(MODELS)
    return (
        ours,
        one,
        f"{times:.2f}×{'' if times <= MOST_TIMES else ' **missed**'}",
        idle,
        f"{peak:.0f}{'' if peak < MOST_MEGABYTES else ' **missed**'}",
    )


def twelve_curves() -> Sequence[object]:
    """As Parquet, since no CSV file of so many distinct scores is within the size limit."""
    frame, file = data.cases(data.MILLION), io.BytesIO()
    noise = RANDOM.normal(0, 0.1, (12, data.MILLION))
    scores = {f"m{i}": (pl.col("score") + each).cast(pl.Float32) for i, each in enumerate(noise)}
    frame.select("label", **scores).write_parquet(file)
    with serving() as server:
        compare = partial(
            server.fetch, "/en/compare-curves/", multipart({"table": file.getvalue()})
        )
        [worker] = workers_of(server.process)
        idle = memory_mb(worker)
        peak = peak_mb(compare, worker) - idle
        return *median_ms(compare, rounds=3), idle, peak


def run() -> None:
    print_table(
        "Twelve curves of a million rows",
        ("ms", "Idle, MB", "Peak above it (goal 500)"),
        [twelve_curves()],
    )
    frame = predictions(data.MILLION)
    goals = f"For each model (goal {MOST_TIMES}×)", f"Peak above it (goal {MOST_MEGABYTES})"
    print_table(
        "A million rows with three models, from the CSV file to the whole page",
        ("Split", "ms", "One ROC page, ms", goals[0], "Idle, MB", goals[1]),
        ((name, *measure(frame, fields)) for name, fields in SPLITS.items()),
    )


if __name__ == "__main__":
    run()
