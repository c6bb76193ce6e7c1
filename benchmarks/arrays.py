"""The statistics alone, from arrays in memory."""

from functools import partial

import polars as pl

from app.calculators import BY_ID
from app.stats import roc
from app.stats.bootstrap import bootstrap, percentile_intervals
from app.stats.sweep import sweep_scores
from benchmarks import data, peers
from benchmarks.measuring import print_races

REPLICATES = 2_000


def compute(calculator: str, **inputs: object) -> object:
    record = BY_ID[calculator]
    return record.compute(record.validate(inputs))


def run() -> None:
    labels, scores = (column.to_numpy() for column in data.cases(data.MILLION))
    few = labels[:1_000] == 1, scores[:1_000]

    def analysis() -> object:
        return compute("roc-auc", labels=pl.Series(labels), scores=pl.Series(scores))

    def resampled_auc() -> object:
        return percentile_intervals(sweep_scores(*few), {"auc": roc.area}, REPLICATES, 0.95)

    def resampled_all() -> object:
        return bootstrap(sweep_scores(*few), REPLICATES, 0.95)

    whole = "Whole ROC analysis, a million distinct scores"
    rapid_bootstrap = partial(peers.rapid_bootstrap, *few, REPLICATES)
    print_races(
        "From arrays",
        [
            (whole, analysis, "scikit-learn", partial(peers.scikit_learn, labels, scores), 10),
            (whole, analysis, "rapidstats", partial(peers.rapid, labels == 1, scores), 2.5),
            (
                "2,000 replicates of the AUC, 1,000 cases",
                resampled_auc,
                "rapidstats",
                rapid_bootstrap,
                8,
            ),
            (
                "The same with average precision and threshold",
                resampled_all,
                "rapidstats, AUC alone",
                rapid_bootstrap,
                2,
            ),
        ],
    )


if __name__ == "__main__":
    run()
