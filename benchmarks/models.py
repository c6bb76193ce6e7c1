"""Several models by fold or by segment, against one ROC analysis for each column of scores."""

from functools import partial

import polars as pl

from benchmarks import data
from benchmarks.data import RANDOM
from benchmarks.measuring import median_ms, peak_mb, print_table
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


def run() -> None:
    frame, rows = predictions(data.MILLION), []
    alone = multipart({"table": data.csv(frame.select("label", MODELS[0]))})
    for name, fields in SPLITS.items():
        subsets = [column for column in fields.values() if column in frame]
        body = multipart({"table": data.csv(frame.select("label", *MODELS, *subsets)), **fields})
        with serving() as server:
            compare = partial(server.fetch, "/en/compare-curves/", body)
            ours, one = median_ms(compare, partial(server.fetch, "/en/roc-auc/", alone))
            [worker] = workers_of(server.process)
            peak, times = peak_mb(compare, worker), ours / one / len(MODELS)
        is_met = times <= MOST_TIMES and peak < MOST_MEGABYTES
        goal = f"{MOST_TIMES}×, {MOST_MEGABYTES} MB{'' if is_met else ' **missed**'}"
        rows.append((name, ours, one, f"{times:.2f}×", peak, goal))
    print_table(
        "A million rows with three models, from the CSV file to the whole page",
        ("Split", "ms", "One ROC page, ms", "For each model", "Worker's peak, MB", "Goal"),
        rows,
    )


if __name__ == "__main__":
    run()
