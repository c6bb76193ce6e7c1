"""Made-up data, drawn afresh on every run so that nothing can be tuned to it."""

import numpy as np
import polars as pl

RANDOM = np.random.default_rng()
MILLION = 1_000_000


def cases(rows: int, prevalence: float = 0.3) -> pl.DataFrame:
    """Labels of 1 and 0, and distinct probabilities with an AUC near 0.76."""
    labels = RANDOM.random(rows) < prevalence
    labels[:6] = True, True, True, False, False, False
    scores = 1 / (1 + np.exp(-RANDOM.normal(labels - 1.0)))
    return pl.DataFrame({"label": labels.astype(np.int64), "score": scores})


def markers(rows: int, columns: int) -> pl.DataFrame:
    """Labels, and columns m0, m1, … of measurements with two decimals."""
    frame = cases(rows).select("label")
    shift = frame["label"].to_numpy() / 4
    return frame.with_columns(
        **{f"m{number}": RANDOM.normal(10 + shift).round(2) for number in range(columns)}
    )


def with_word_labels(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.with_columns(pl.col("label").replace_strict({1: "hasta", 0: "sağlam"}))


def csv(frame: pl.DataFrame, *, decimal_comma: bool = False) -> bytes:
    separator = ";" if decimal_comma else ","
    return frame.write_csv(separator=separator, decimal_comma=decimal_comma).encode()
