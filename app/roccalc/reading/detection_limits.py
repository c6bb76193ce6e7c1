"""Results such as <0.01 and >1000. Each becomes the very next number beyond its limit."""

from dataclasses import replace

import numpy as np
import polars as pl

from roccalc.data.numerals import serialize_number
from roccalc.errors import Answer, Message, Refusal, ask
from roccalc.reading.column import Column
from roccalc.reading.entry import BeyondLimit
from roccalc.reading.numbers import PADDING, Numbers
from roccalc.reading.sources import Source
from roccalc.reading.spellings import few_spellings
from roccalc.stats.sweep import Floats

SIGNS = {"<": -1, "≤": -1, ">": 1, "≥": 1}
# More are no limits of an assay, and each has its word in a link.
MOST_LIMITS = 50


def read_with_limits(column: Column, source: Source) -> tuple[Numbers, dict[float, str]]:
    """The numbers, and each limit as it is written."""
    cells = column.cells
    # In the order of characters, digits lie between the padding and the signs.
    marked = ((cells < "+") | (cells >= "<")).arg_true()
    written = cells.gather(marked)
    spellings, places = few_spellings(written) or (written, np.arange(len(written)))
    signed = pl.Series(spellings, dtype=pl.String).str.strip_chars_start(PADDING)
    bare = signed.str.strip_chars_start("".join(SIGNS) + "=" + PADDING)
    sides = np.sum([signed.str.starts_with(s).to_numpy() * SIGNS[s] for s in SIGNS], axis=0)[places]
    is_wrong = (sides != 0) & ~bare.str.contains(r"^[^\p{L}0-9]*[0-9]").to_numpy()[places]
    if is_wrong.any():
        row = marked[int(is_wrong.argmax())]
        raise column.refuse("not_a_number", row, {"example": "<0.01"}, "bare_limit")
    rows, sides = marked.to_numpy()[sides != 0], sides[sides != 0]
    numbers = source.numbers(replace(column, cells=cells.clone().scatter(marked, bare[places])))

    def beyond(values: Floats) -> Floats:
        moved = values.copy()
        moved[rows] = np.nextafter(values[rows], sides * np.inf)
        return moved

    words = {
        float(np.nextafter(limit, side * np.inf)): f"{sign}{serialize_number(limit)}"
        for sign, side in (("<", -1), (">", 1))
        for limit in pl.Series(numbers.values[rows[sides == side]])
        .unique()
        .sort()[: MOST_LIMITS + 1]
    }
    if len(words) > MOST_LIMITS:
        raise column.refuse("not_a_number", int(rows[0]))
    other = None if numbers.other_values is None else beyond(numbers.other_values)
    return replace(numbers, column=column, values=beyond(numbers.values), other_values=other), words


def settle_overlap(
    numbers: Numbers, words: dict[float, str], answer: BeyondLimit | None
) -> Numbers | None:
    """None unless a measured value lies beyond a limit, as where two assays were in use."""
    low = max((value for value, word in words.items() if word[0] == "<"), default=-np.inf)
    high = min((value for value, word in words.items() if word[0] == ">"), default=np.inf)
    beyond = np.flatnonzero((numbers.values < low) | (numbers.values > high))
    measured = beyond[~np.isin(numbers.values[beyond], list(words))]
    if not len(measured):
        return None
    if numbers.other_values is not None:  # under the other mark, none may lie beyond
        raise Refusal(numbers.question())
    if answer == "tie":
        return replace(numbers, values=numbers.values.clip(low, high))
    if answer == "rank":
        return numbers
    index = int(measured[0])
    value = float(numbers.values[index])
    answers = (
        Answer("detection_limits", "tie", Message("tie_at_limit")),
        Answer("detection_limits", "rank", Message("rank_at_limit")),
    )
    details: dict[str, float | str] = {"value": value, "limit": words[low if value < low else high]}
    question = ask("beyond_limit", "detection_limits", answers, details)
    raise Refusal(numbers.column.locate(question, index))
