"""Two tables whose scores must be on one scale, as a threshold goes from one to the other."""

from dataclasses import replace

import numpy as np

from roccalc.data.dataset import Dataset
from roccalc.data.names import fold
from roccalc.data.remarks import Remark
from roccalc.data.roles import SCORE
from roccalc.errors import Problem, Refusal
from roccalc.reading import percentages
from roccalc.reading.entry import Percent


def on_scale_of(second: Dataset, main: Dataset, percent: Percent | None) -> Dataset:
    """The main data. Only the second table has ranked the words of both."""
    if len(main.all_numbers(SCORE)) > 1 or len(second.all_numbers(SCORE)) > 1:
        return main
    order = _order(second)
    if (order is None) != (_order(main) is None):
        raise Refusal(Problem("needs_numbers", variant="second_table", field="validation"))
    if order is None:
        if percent is None and differ_in_scale(main, second):
            raise percentages.question_about_tables()
        return main
    column, words = main.numbers(SCORE), second.numbers(SCORE).words
    ranks, values = {fold(word): rank for rank, word in words.items()}, column.values.copy()
    for old, word in column.words.items():
        values[np.equal(column.values, old)] = ranks[fold(word)]
    columns = dict(main.columns)
    columns[SCORE.name] = [replace(column, values=values, words=words)]
    remarks = tuple(order if each.code == order.code else each for each in main.remarks)
    return replace(main, columns=columns, remarks=remarks)


def differ_in_scale(main: Dataset, second: Dataset) -> bool:
    scores = [data.used(c.values) for data in (main, second) for c in data.all_numbers(SCORE)]
    return len(scores) == 2 and percentages.differ_in_scale(*scores)


def _order(data: Dataset) -> Remark | None:
    return next((remark for remark in data.remarks if remark.code == "ordered_words"), None)
