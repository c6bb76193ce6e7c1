"""Scores that are the probability of whichever class was predicted, as PyCaret gives them."""

from dataclasses import replace

import numpy as np

from roccalc.data.dataset import Column, Dataset, NumberColumn
from roccalc.data.names import fold
from roccalc.data.remarks import Remark
from roccalc.data.roles import SCORE
from roccalc.errors import Answer, Message, Problem, Refusal, ask
from roccalc.reading import headings, likeness
from roccalc.reading.entry import NONE, Entry
from roccalc.reading.labels import Classes, read_classes
from roccalc.reading.sources import Source


def for_positive_class(data: Dataset, source: Source, labels: Classes, entry: Entry) -> Dataset:
    """Of several columns of scores, only those that never fall below one half are meant."""
    if source.table is None or source.made_positive:
        return data
    scores = data.all_numbers(SCORE)
    if entry.prediction_column is None:
        if (name := _column_of_predictions(source, labels)) and any(map(_is_upper_half, scores)):
            answers = (
                Answer("prediction_column", name, Message("is_of_prediction")),
                Answer("prediction_column", NONE, Message("is_plain_score")),
            )
            raise Refusal(ask("score_of_prediction", source.table.field, answers, {"value": name}))
        return data
    if entry.prediction_column not in source.extras:
        return data
    [predicted] = read_classes(source.extras[entry.prediction_column])
    for code, name in enumerate(predicted.names):
        if labels.find(name) is None:
            first = predicted.first_index(code)
            raise predicted.column.refuse("unknown_class", first, variant="prediction")
    positives = [name for name in predicted.names if labels.find(name) == data.positive]
    is_positive = predicted.is_among(positives)

    def converted(column: NumberColumn) -> Column:
        if len(scores) > 1 and not _is_upper_half(column):
            return column
        if (is_wrong := (column.values < 0) | (column.values > 1)).any():
            details = {"value": float(column.values[is_wrong][0])}
            problem = Problem("out_of_range", details, variant="probability")
            raise Refusal(replace(problem, field=predicted.column.field, column=column.name))
        # Rounding makes 1 − 0.9 tie with 0.1.
        values = np.where(is_positive, column.values, np.round(1 - column.values, 15))
        return replace(column, values=np.where(predicted.is_present, values, np.nan))

    remarks = (*data.remarks, Remark("of_prediction", column=str(predicted.column.name)))
    columns = {**data.columns, SCORE.name: list(map(converted, scores))}
    return replace(data, columns=columns, remarks=remarks)


def _is_upper_half(column: NumberColumn) -> bool:
    return bool(np.fmin.reduce(column.values) >= 0.5 and np.fmax.reduce(column.values) <= 1)


def _column_of_predictions(source: Source, labels: Classes) -> str | None:
    table, in_use = source.table, {column.name for column in source.all_columns}
    for name in table.samples if table else ():
        is_named_so = headings.names_prediction(name) or fold(name) == "label"
        if table and is_named_so and name not in in_use:
            values = likeness.values_of(table.samples[name])
            if values and all(labels.find(value) for value in values):
                return name
    return None
