"""The same work, as users of other libraries do it."""

import io

import numpy as np
import pandas as pd
import polars as pl
import polars_ds
import rapidstats
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sklearn import metrics


def scikit_learn(labels: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, ...]:
    metrics.roc_auc_score(labels, scores)
    metrics.average_precision_score(labels, scores)
    return metrics.roc_curve(labels, scores)


def rapid(labels: ArrayLike, scores: ArrayLike) -> None:
    rapidstats.metrics.roc_auc(labels, scores)
    rapidstats.metrics.average_precision(labels, scores)


def polars_ds_auc(frame: pl.DataFrame) -> None:
    frame.select(polars_ds.query_roc_auc("label", "score"))


def rapid_bootstrap(labels: ArrayLike, scores: ArrayLike, replicates: int) -> None:
    rapidstats.Bootstrap(iterations=replicates, seed=1).roc_auc(labels, scores)


def pandas_and_scikit_learn(csv: bytes) -> None:
    frame = pd.read_csv(io.BytesIO(csv))
    scikit_learn(frame["label"], frame["score"])


def polars_and_rapid(csv: bytes) -> None:
    frame = pl.read_csv(csv)
    rapid(frame["label"], frame["score"])


def scikit_learn_and_svg(labels: ArrayLike, scores: ArrayLike) -> None:
    fpr, tpr, _ = scikit_learn(labels, scores)
    figure = Figure(figsize=(4, 4))
    axes = figure.add_subplot(xlabel="1 − specificity", ylabel="Sensitivity")
    axes.plot(fpr, tpr)
    axes.plot([0, 1], [0, 1])
    figure.savefig(io.BytesIO(), format="svg")


def confusion_report(labels: ArrayLike, predictions: ArrayLike) -> None:
    metrics.confusion_matrix(labels, predictions)
    metrics.classification_report(labels, predictions)
