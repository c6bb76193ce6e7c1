"""Numbers without a percent sign that may be percentages all the same."""

from dataclasses import replace

import numpy as np
import polars as pl

from roccalc.errors import Answer, Message, Problem, Refusal
from roccalc.reading.entry import Percent
from roccalc.reading.numbers import Numbers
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
    cells, values = numbers.column.cells, numbers.values
    if percent == "no" or not (numbers.has_percent_signs or percent):
        return None
    is_bare = np.abs(values) > 0
    if numbers.has_percent_signs:
        # A sign at an end is found in a fifth of the time.
        is_bare &= (
            ~(cells.str.starts_with("%") | cells.str.ends_with("%")).fill_null(False).to_numpy()
        )
        is_bare[is_bare] = ~cells.filter(is_bare).str.contains("%").fill_null(False).to_numpy()
    elif not (values > 1).any():
        return None
    if not is_bare.any():
        return None
    if percent is None:
        index = int(is_bare.argmax())
        question = replace(_QUESTION, details={"value": numbers.column.as_text()[index]})
        raise Refusal(numbers.column.locate(question, index))

    def divided(each: Floats) -> Floats:
        # Rounding makes 12.3 equal to a typed 0.123, which dividing may not.
        result = each.copy()
        result[is_bare] = pl.Series(each[is_bare] / 100).round_sig_figs(15).to_numpy()
        return result

    other = None if numbers.other_values is None else divided(numbers.other_values)
    return replace(numbers, values=divided(values), other_values=other)


def differ_in_scale(one: Floats, other: Floats) -> bool:
    """Whether one table seems to hold percentages and the other proportions."""
    small, large = sorted((one, other), key=lambda values: float(values.max()))
    in_range = min(small.min(), large.min()) >= 0 and small.max() <= 1 < large.max() <= 100
    return bool(in_range and large.mean() > 10 * small.mean())


def question_about_tables() -> Refusal:
    return Refusal(replace(_QUESTION, variant="tables"))
