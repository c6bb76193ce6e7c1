"""The library, from arrays in memory, with its arguments checked."""

from functools import partial

import numpy as np
import polars as pl
from scipy import stats

import roccalc
from benchmarks import data, peers, workloads
from benchmarks.measuring import median_ms, print_races, print_table
from roccalc.stats import roc
from roccalc.stats.bootstrap import bootstrap, percentiles, replicate
from roccalc.stats.new_cases import of_youden
from roccalc.stats.redraws import single_draws
from roccalc.stats.sweep import sweep_scores

REPLICATES = 2_000


def compute(calculator: str, **inputs: object) -> object:
    return getattr(roccalc, calculator.replace("-", "_"))(**inputs)


def race_counts_and_ranks() -> None:
    classes, ranks = (
        workloads.table(name, data.MILLION) for name in ("confusion-matrix", "kendall-tau")
    )
    print_races(
        "Other calculators from arrays, a million rows",
        [
            (
                "Labels and predictions",
                partial(
                    compute, "confusion-matrix", labels=classes[:, 0], predictions=classes[:, 1]
                ),
                "scikit-learn",
                partial(peers.confusion_report, *(column.to_numpy() for column in classes)),
                5,
            ),
            (
                "Kendall's tau",
                partial(compute, "kendall-tau", x=ranks["x"], y=ranks["y"]),
                "SciPy",
                partial(stats.kendalltau, *(column.to_numpy() for column in ranks)),
                1 / 1.5,
            ),
        ],
    )


def compare_with_roc() -> None:
    def row(name: str) -> tuple[str, float, str]:
        frame, plain = workloads.table(name, data.MILLION), data.cases(data.MILLION)
        own, roc_ms = median_ms(
            partial(compute, name, table=frame), partial(compute, "roc-auc", table=plain), rounds=5
        )
        return name, own, f"{own / roc_ms / (frame.width - 1):.1f}×"

    names = ("threshold", "compare-curves", "gini-lift", "calibration", "multiclass-auc")
    headings = ("Calculator", "ms", "Of the ROC analysis, for each score column (goal: 3× at most)")
    print_table("Decisions from arrays, a million rows", headings, map(row, names))


def race_roc() -> None:
    labels, scores = (column.to_numpy() for column in data.cases(data.MILLION))
    tied = scores.round(3)
    few = labels[:1_000] == 1, scores[:1_000]

    def analysis() -> object:
        return compute("roc-auc", labels=labels, scores=scores)

    def resampled_auc() -> object:
        return percentiles(replicate(sweep_scores(*few), [roc.area], REPLICATES)[0], 0.95)

    def resampled_all() -> object:
        return bootstrap(sweep_scores(*few), REPLICATES, 0.95)

    whole = "Whole ROC analysis, a million distinct scores"
    rapid_bootstrap = partial(peers.rapid_bootstrap, *few, REPLICATES)
    print_races(
        "From arrays",
        [
            (whole, analysis, "scikit-learn", partial(peers.scikit_learn, labels, scores), 10),
            (whole, analysis, "rapidstats", partial(peers.rapid, labels == 1, scores), 5),
            (
                "The same with 1,000 distinct scores",
                partial(compute, "roc-auc", labels=labels, scores=tied),
                "polars-ds, AUC alone",
                partial(peers.polars_ds_auc, pl.DataFrame({"label": labels, "score": tied})),
                1,
            ),
            (
                "2,000 replicates of the AUC, 1,000 cases",
                resampled_auc,
                "rapidstats",
                rapid_bootstrap,
                8,
            ),
            (
                "The same with average precision, threshold and band",
                resampled_all,
                "rapidstats, AUC alone",
                rapid_bootstrap,
                2,
            ),
        ],
    )


def time_new_cases() -> None:
    def row(rows: int, positives: int) -> tuple[str, str, str, float]:
        labels = np.arange(rows) < positives
        scores = data.RANDOM.normal(labels)
        sweep = sweep_scores(labels, scores)
        again = partial(of_youden, sweep, roc.youden_points(sweep)[0])

        def first() -> object:
            single_draws.cache_clear()
            return again()

        *own, whole = median_ms(
            first, again, partial(compute, "roc-auc", labels=labels, scores=scores)
        )
        return f"{positives:,} of {rows:,}", f"{own[0]:.2f}", f"{own[1]:.2f}", whole

    sizes = [(200, 80), *((data.MILLION, each) for each in (100, 1_000, 4_999, 300_000))]
    print_table(
        "Rates in new cases (goal: 2 ms for 200 cases, a tenth more for a million)",
        ("Positives", "ms", "With class sizes seen before, ms", "Whole ROC analysis, ms"),
        (row(*each) for each in sizes),
    )


if __name__ == "__main__":
    race_roc()
    time_new_cases()
    race_counts_and_ranks()
    compare_with_roc()
