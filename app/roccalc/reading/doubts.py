"""A mark that could stand before decimals or between thousands: asked about only if it matters."""

import re

import numpy as np

from roccalc.data.dataset import Dataset
from roccalc.data.names import fold, is_limit
from roccalc.data.roles import SCORE
from roccalc.errors import Answer, Message, Refusal
from roccalc.reading.cells import Mark
from roccalc.reading.numbers import OTHER_MARK, Numbers, read_number
from roccalc.stats.sweep import is_flagged


def ask_if_order_is_in_doubt(data: Dataset, numbers: list[Numbers]) -> None:
    for each in numbers:
        if each.other_values is not None:
            order = np.argsort(data.used(each.values))
            first, second = (data.used(v)[order] for v in (each.values, each.other_values))
            if (np.sign(np.diff(first)) != np.sign(np.diff(second))).any():
                raise Refusal(each.question())


def ask_if_size_is_in_doubt(numbers: list[Numbers]) -> None:
    """Against a grid or another table, the scores' size matters and not only their order."""
    for each in numbers:
        if each.other_values is not None:
            raise Refusal(each.question())


def notices(numbers: list[Numbers]) -> list[Message]:
    """Shows the first column whose mark was in doubt without changing the result."""
    for each in numbers:
        if each.other_values is not None and each.mark:
            remedy = Answer("decimal", OTHER_MARK[each.mark], Message("read_as_thousands"))
            return [Message("read_as_decimal", each.question().details, answers=(remedy,))]
    return []


def read_threshold(
    value: str | float, field: str, scores: Numbers, data: Dataset, decimal: Mark | None
) -> float:
    """One of the scores' words, or a number, unless a mark could be either and that matters."""
    column = data.all_numbers(SCORE)[0]
    for rank, word in column.words.items():
        text = re.sub(r"\s", "", str(value)).replace(",", ".") if is_limit(word) else str(value)
        if fold(text) == fold(word):
            return rank
    typed, direction = read_number(value, field), column.direction
    if decimal or (typed.other_values is None and scores.other_values is None):
        return float(typed.under(decimal)[0])
    if scores.other_values is None and (mark := _mark_that_fits(typed, scores, data)):
        return float(typed.under(mark)[0])
    point, comma = (
        is_flagged(data.used(scores.under(mark)), typed.under(mark)[0], direction)
        for mark in OTHER_MARK
    )
    if np.array_equal(point, comma):
        # Where both are in doubt, the threshold is read in the same way as the scores.
        return float(typed.under(None if scores.other_values is None else scores.mark)[0])
    is_scores_doubt = scores.other_values is not None
    raise Refusal(scores.question() if is_scores_doubt else typed.question_for_field())


def _mark_that_fits(typed: Numbers, scores: Numbers, data: Dataset) -> Mark | None:
    """The scores' own mark, if the threshold uses it too, or only thus lies among the scores."""
    mark = scores.mark
    if mark is None or mark == typed.mark:
        return mark
    values = data.used(scores.values)
    fits = {each: values.min() <= typed.under(each)[0] <= values.max() for each in OTHER_MARK}
    return mark if fits[mark] and not fits[OTHER_MARK[mark]] else None
