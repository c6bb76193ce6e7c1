"""Codes such as 999 that stand for a missing value. Only the data's owner can tell."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from roccalc.data.names import fold, is_plain_number
from roccalc.data.numerals import serialize_number
from roccalc.errors import Answer, Message, Problem, Refusal, ask
from roccalc.reading.column import Column
from roccalc.reading.entry import NONE
from roccalc.reading.labels import Classes
from roccalc.reading.numbers import Numbers
from roccalc.reading.rearranged import emptied
from roccalc.stats.sweep import Floats

_is_usual_code = re.compile(r"-?(9+[789]|9{3,}\.9+|7{3,}|8{3,})|-9|-?99\.9+|-7{2}|-8{2}").fullmatch
MOST_CODES = 6
# Nothing can be said to lie far from fewer values.
FEWEST_OTHERS = 4


def declared(missing: Sequence[str]) -> list[str]:
    return [code for code in _listed(missing) if code not in ("", NONE)]


def without_worded(column: Column, missing: Sequence[str]) -> Column:
    """Codes such as "n.d." go before the cells are read as numbers."""
    words = [code for code in declared(missing) if not is_plain_number(code)]
    if not words or column.cells.dtype != pl.String:
        return column
    unusual = column.cells.filter(column.cells.str.contains(r"[^0-9.,+-]")).unique().head(1_000)
    spellings = [cell for cell in unusual if fold(cell) in words]
    if not spellings:
        return column
    return emptied(column, column.cells.is_in(spellings).fill_null(False).to_numpy())


def without_numeric(numbers: Numbers, missing: Sequence[str]) -> Numbers:
    codes = [float(code) for code in declared(missing) if is_plain_number(code)]
    if not codes or not (is_code := np.isin(numbers.values, codes)).any():
        return numbers
    other = (
        None if numbers.other_values is None else np.where(is_code, np.nan, numbers.other_values)
    )
    return replace(numbers, values=np.where(is_code, np.nan, numbers.values), other_values=other)


def ask_if_suspect(numbers: Numbers, missing: Sequence[str], labels: Classes | None = None) -> None:
    """Rows without one of the `labels` are left out in any case."""
    if NONE in _listed(missing) or not (codes := suspects(numbers.values)):
        return
    if labels and len(labels.codes) == len(numbers.values):
        codes = suspects(numbers.values[labels.is_present])
    if codes:
        index = int(np.argmax(numbers.values == codes[0]))
        raise Refusal(numbers.column.locate(_question(codes), index))


def ask_if_suspect_class(column: Column, keys: Sequence[str], missing: Sequence[str]) -> None:
    if NONE not in _listed(missing) and (codes := suspect_classes(keys)):
        raise Refusal(replace(_question(codes), field=column.field, column=column.name))


def suspect_classes(keys: Sequence[str]) -> list[float]:
    """One of two classes is no gap."""
    numbers = [float(key) for key in keys if is_plain_number(key)]
    return suspects(np.array(numbers), 2) if len(numbers) == len(keys) else []


def suspects(values: Floats, fewest_others: int = FEWEST_OTHERS) -> list[float]:
    """The usual codes at either end, if they lie far from all other values."""
    codes: list[float] = []
    while len(values) and len(codes) < MOST_CODES:
        low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
        ends = [end for end in {low, high} if _is_usual_code(f"{end:.15g}")]
        if not ends:
            far = sorted(code for code in codes if _is_far(code, low, high))
            return far if far and np.count_nonzero(~np.isnan(values)) >= fewest_others else []
        codes, values = codes + ends, values[~np.isin(values, ends)]
    return []


def _is_far(code: float, low: float, high: float) -> bool:
    gap = max(code - high, low - code)
    return code < 0 <= low or gap > max(high - low, abs(code) / 3)


def _listed(missing: Sequence[str]) -> list[str]:
    """Folded. One entry may list several."""
    return [*dict.fromkeys(fold(code) for entry in missing for code in re.split(";|, ", entry))]


def _question(codes: list[float]) -> Problem:
    listed = "; ".join(map(serialize_number, codes))
    answers = (
        Answer("missing", listed, Message("is_missing_code")),
        Answer("missing", NONE, Message("is_real_value")),
    )
    return ask("suspect_missing", "missing", answers, {"value": listed})
