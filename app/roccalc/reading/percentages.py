"""Numbers without a percent sign that may be percentages all the same."""

from dataclasses import replace

import numpy as np

from roccalc.errors import Answer, Message, Problem, Refusal
from roccalc.reading.entry import Percent
from roccalc.reading.numbers import Numbers, hundredths
from roccalc.stats.sweep import Floats

ARE_PERCENTAGES = Answer("percent", "yes", Message("are_percentages"))
_QUESTION = Problem(
    "mixed_percent",
    field="percent",
    answers=(ARE_PERCENTAGES, Answer("percent", "no", Message("are_as_written"))),
    choices=("yes", "no"),
    is_question=True,
)


def as_proportions(numbers: Numbers, percent: Percent | None) -> Numbers | None:
    """None if nothing changes. A column that has no sign and ends at 1 holds proportions."""
    values, is_percent = numbers.values, numbers.is_percent
    if percent == "no" or (is_percent is None and not (percent and (values > 1).any())):
        return None
    is_bare = np.abs(values) > 0
    if is_percent is not None:
        is_bare &= ~is_percent
    if not is_bare.any():
        return None
    if percent is None:
        index = int(is_bare.argmax())
        question = replace(_QUESTION, details={"value": numbers.column.as_text()[index]})
        raise Refusal(numbers.column.locate(question, index))
    other = None if numbers.other_values is None else hundredths(numbers.other_values, is_bare)
    return replace(numbers, values=hundredths(values, is_bare), other_values=other)


def differ_in_scale(one: Floats, other: Floats) -> bool:
    """Whether one table seems to hold percentages and the other proportions."""
    small, large = sorted((one, other), key=lambda values: float(values.max()))
    in_range = min(small.min(), large.min()) >= 0 and small.max() <= 1 < large.max() <= 100
    return bool(in_range and large.mean() > 10 * small.mean())


def question_about_tables() -> Refusal:
    return Refusal(replace(_QUESTION, variant="tables"))
