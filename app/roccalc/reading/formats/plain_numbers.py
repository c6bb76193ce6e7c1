"""Columns of text that Polars can read straight to numbers, which saves half the time or more.

A sample only gives the guess. Any cell that does not fit it fails the reading.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import polars as pl

from roccalc.reading.cells import Mark, is_missing
from roccalc.reading.numbers import mark_shown

_are_whole = re.compile(r"(?:(?:0|-?[1-9][0-9]{0,7})?\n)*+").fullmatch
_are_decimals = re.compile(r"(?:(?:-?[0-9]+(?:[.,][0-9]+)?(?:[eE][+-]?[0-9]+)?)?\n)*+").fullmatch
_has_fraction = re.compile(r"[.,]0*[1-9]").search
_find_words = re.compile(r"(?m)^[^0-9\n]+$|^#.*").findall


@dataclass(frozen=True)
class Plain:
    """Whole numbers have no `mark`. `gap` is how the column writes a missing value."""

    mark: Mark | None = None
    gap: str | None = None

    @property
    def dtype(self) -> type[pl.DataType]:
        return pl.Float64 if self.mark else pl.Int32


NO_PLAIN: Mapping[int, Plain] = {}


def guess_plain(cells: list[str]) -> Plain | None:
    """`cells` end with the column's last. Labels such as 1.0 stay text."""
    text = "\n".join(cells) + "\n"
    if _are_whole(text):
        return Plain() if any(cells) else None
    gap = next(iter(_find_words(text)), None)
    if gap:
        # Read, it looks like an empty cell, and at the end of a column those are not counted.
        if not is_missing(gap) or cells[-1] in (gap, ""):
            return None
        text = "".join(f"{cell}\n" for cell in cells if cell != gap)
    if not (_are_decimals(text) and _has_fraction(text)) or ("." in text and "," in text):
        return None
    mark = mark_shown(cells)
    return Plain(mark, gap) if mark else None


def ever_fewer(guesses: Mapping[int, Plain]) -> Iterator[Mapping[int, Plain]]:
    """What to try in turn. One odd label should not cost the decimals their speed."""
    decimals = {position: guess for position, guess in guesses.items() if guess.mark}
    if len(decimals) < len(guesses):
        yield guesses
    if decimals:
        yield decimals
