"""Each calculator's inputs, for each shape of data."""

from collections.abc import Callable

import numpy as np
import polars as pl

from benchmarks import data
from benchmarks.data import RANDOM
from roccalc.calculators import BY_ID

SHAPES = ("distinct scores", "heavy ties", "rare positives", "decimal commas", "word labels")
score, label = pl.col("score"), pl.col("label")


def _blurred(frame: pl.DataFrame, noise: float) -> pl.Expr:
    return (score + RANDOM.normal(0, noise, len(frame))).abs().round(_digits(frame))


def _digits(frame: pl.DataFrame) -> int:
    """So that further columns are as tied as the first."""
    return 2 if frame["score"].head(150).n_unique() < 102 else 15


def _three_classes(frame: pl.DataFrame) -> pl.DataFrame:
    is_third = pl.Series(np.arange(len(frame)) % 3 == 2)
    names = sorted(frame["label"].cast(pl.String).unique())
    return frame.select(
        label=pl.when(is_third).then(pl.lit("other")).otherwise(label.cast(pl.String)),
        **{name: _blurred(frame, 0.2).round(9) for name in (*names, "other")},
    )


TABLES: dict[str, Callable[[pl.DataFrame], pl.DataFrame]] = {
    **dict.fromkeys(("roc-auc", "threshold", "gini-lift", "calibration"), lambda frame: frame),
    **dict.fromkeys(
        ("compare-curves", "markers", "combine"),
        lambda frame: frame.with_columns(second=_blurred(frame, 0.1)),
    ),
    "compare-tests": lambda frame: frame.select(
        truth=label, first=(score > 0.3).cast(pl.Int8), second=(score > 0.4).cast(pl.Int8)
    ),
    "multiclass-auc": _three_classes,
    "kendall-tau": lambda frame: frame.select(x=score, y=_blurred(frame, 0.1)),
    "confusion-matrix": lambda frame: frame.select(
        label, predicted=pl.when(score > 0.3).then(label).otherwise(label.shuffle())
    ),
}


def table(calculator: str, rows: int, shape: str = SHAPES[0]) -> pl.DataFrame:
    frame = data.cases(rows, prevalence=0.005 if shape == "rare positives" else 0.3)
    if shape == "heavy ties":
        frame = frame.with_columns(score.round(2))
    return TABLES[calculator](data.with_word_labels(frame) if shape == "word labels" else frame)


def inputs(calculator: str, rows: int, shape: str = SHAPES[0]) -> dict[str, str | bytes]:
    """Calculators that take no rows get their example."""
    if calculator not in TABLES:
        return dict(BY_ID[calculator].example)
    frame = table(calculator, rows, shape)
    return {"table": data.csv(frame, decimal_comma=shape == "decimal commas")}
