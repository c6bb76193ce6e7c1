"""Markers and their combination over HTTP, against peers that work in their own process."""

from functools import partial

import numpy as np
import polars as pl
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold

from benchmarks import data
from benchmarks.measuring import median_ms, peak_mb, print_races, print_table
from benchmarks.server import Body, multipart, serving
from tests.support import workers_of

LARGE = (("markers", 15), ("combine", 10), ("combine", 30))


def study(rows: int, markers: int) -> pl.DataFrame:
    labels = data.cases(rows)["label"].to_numpy()
    values = data.RANDOM.normal(10 + np.outer(data.RANDOM.uniform(0, 0.8, markers), labels))
    return pl.DataFrame({"y": labels, **{f"m{i}": v.round(4) for i, v in enumerate(values)}})


def upload(frame: pl.DataFrame) -> Body:
    return multipart({"table": data.csv(frame), "label_column": "y"})


def fits_alone(frame: pl.DataFrame) -> None:
    x, y = frame.drop("y").to_numpy(), frame["y"].to_numpy()
    for train, _ in RepeatedStratifiedKFold(n_splits=10, n_repeats=10).split(x, y):
        LogisticRegression(C=np.inf).fit(x[train], y[train])


def loop_without_resampling(frame: pl.DataFrame) -> None:
    y = frame["y"].to_numpy()
    for x in frame.drop("y").to_numpy().T:
        metrics.roc_auc_score(y, x)
        fpr, tpr, thresholds = metrics.roc_curve(y, x)
        metrics.confusion_matrix(y, x >= thresholds[np.argmax(tpr - fpr)])
        stats.mannwhitneyu(x[y == 1], x[y == 0])
        for values in (x[y == 1], x[y == 0]):
            np.percentile(values, [25, 50, 75]), values.mean(), values.std(ddof=1)


def run() -> None:
    model, panel = study(1_000, 10), study(1_000, 50)
    with serving() as server:
        print_races(
            "Studies over HTTP",
            [
                (
                    "`combine`, 1,000 cases and 10 terms, with all its validation",
                    partial(server.fetch, "/api/v1/combine", upload(model)),
                    "scikit-learn's 100 cross-validation fits",
                    partial(fits_alone, model),
                    5,
                ),
                (
                    "`markers`, 50 on 1,000 cases, with `in_new_cases`",
                    partial(server.fetch, "/api/v1/markers", upload(panel)),
                    "a scikit-learn and SciPy loop that resamples nothing",
                    partial(loop_without_resampling, panel),
                    1,
                ),
            ],
        )
    rows = []
    for name, columns in LARGE:
        with serving() as server:
            page = partial(server.fetch, f"/en/{name}/", upload(study(100_000, columns)))
            [worker] = workers_of(server.process)
            rows.append((name, columns, peak_mb(page, worker), *median_ms(page, rounds=3)))
    print_table("100,000 rows to the page", ("Calculator", "Columns", "Peak MB", "ms"), rows)


if __name__ == "__main__":
    run()
