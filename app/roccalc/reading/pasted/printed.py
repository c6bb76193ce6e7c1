"""Lists as Python, NumPy, pandas and R print them, to their bare values."""

import re

import numpy as np
import polars as pl

from roccalc import limits
from roccalc.errors import past_limit

# An optional assignment, an optional function such as `c` or `np.array`, then a bracket.
OPENING = re.compile(rb"\s*+(?:[\w.]{1,60}+ *+(?:<-|=)\s*+)?(?:[A-Za-z.]{1,20}+(?=\())?[\[({]")
CLOSING = re.compile(rb"[\])}][;\s]*+$")
KEYWORD_ARGUMENTS = re.compile(rb"(?<=\]),\s*\w+=(?!.*\)\s*\]).*(?=\))", re.DOTALL)
R_INDEX = re.compile(rb"\s*+\[1\]\s++(?=[^\s\[,])")
PANDAS_FOOTER = re.compile(
    rb"\n(?:Name: [^\n]*, )?(?:Length: \d+, )?dtype: \S+\s*(?:Categories .*\s*)?$"
)
# Rows of several values each, as `predict_proba` gives.
MATRIX = re.compile(rb"\[\s*\[\s*[^\s,\[\]]+[\s,]+[^\s,\[\]][^\[\]]*\][\s,]*\[")
# Row numbers above their values, each line ending in a space, as R's `predict` gives.
R_NAMED = re.compile(rb"( *\d+(?: +\d+)+ )\n([^\n]*\.[^\n]*?) ?(?:\n|$)")
# The wrappers of NumPy's scalars, and the suffixes in `np.True_` and R's `1L`.
SCALAR_WRAPPERS = (
    r"np\.\w+\(|np\.|\b(tensor|array)\(|,\s*(device|dtype|grad_fn|requires_grad)=[^,)]*"
)
SCALAR_SUFFIXES = r"(True|False)_|([0-9])L\b"
QUOTED_OR_BARE_VALUE = r""""[^"]*"|'[^']*'|[^\s,;()\[\]]+"""
BRACKETS_TO_SPACES = bytes.maketrans(b"[]()\n\t", b" " * 6)
TAIL = 300
WORD_BYTES = bytes(byte not in b" \t\n,;()[]" for byte in range(256))
# As in np.float64(0.5), or a row number before a label of two words.
MOST_PIECES_IN_A_ROW = 3


def is_printed(text: bytes) -> bool:
    """Whether the text is a program's list. A heading such as "Score(%)" above a column is not."""
    tail = text[-TAIL:]
    # "(12)" on the first line and "(3)" on the last are an accountant's negatives.
    is_bracketed = (
        OPENING.match(text)
        and CLOSING.search(tail)
        and not re.match(rb"\s*\([^()]*\)\s*\S", text[:TAIL].rstrip(b"; \n"))
    )
    return bool(
        is_bracketed or R_INDEX.match(text) or PANDAS_FOOTER.search(tail) or _is_named(text)
    )


def is_matrix(text: bytes) -> bool:
    return bool(OPENING.match(text) and MATRIX.search(text[: 4 * TAIL]))


def bare_values(text: bytes, field: str) -> bytes:
    """The values of a printed list on one line, or on one line each where the print has that."""
    if _count_pieces(text) > MOST_PIECES_IN_A_ROW * limits.in_force(limits.ROWS) + TAIL:
        raise past_limit("rows", limits.ROWS, field)
    head, tail = text[:-TAIL], text[-TAIL:]
    if PANDAS_FOOTER.search(tail):
        return _without(r"(?m)^\S+ +", head + PANDAS_FOOTER.sub(b"", tail)).strip()
    if _is_named(text):
        return _without(r"[^\n]*\n([^\n]*)\n?", text, keep="${1} ")
    if R_INDEX.match(text):
        text = head + re.sub(rb"\[ reached .*", b"...", tail)  # R's way of cutting a print short
        text = _without(r"(?m)^\s*(\[\d+\]|(\d+ )?Levels:.*)", text)
    elif opening := OPENING.match(text):
        text = (head + CLOSING.sub(b"", KEYWORD_ARGUMENTS.sub(b"", tail)))[opening.end() :]
    if b"p" in text or b"L" in text or b"(" in text:
        text = _without(SCALAR_SUFFIXES, _without(SCALAR_WRAPPERS, text), keep="${1}${2}")
    if b"'" in text or b'"' in text:
        with_gaps = _as_series(text).str.replace_all(r",\s*,", ",NA,").str.replace_all(",,", ",NA,")
        values = with_gaps.str.extract_all(QUOTED_OR_BARE_VALUE)
        return str(values.list.join("\n").item()).encode()
    return text.translate(BRACKETS_TO_SPACES)


def _count_pieces(text: bytes) -> int:
    """Words and gaps, counted before 30 million of them would take seconds and gigabytes."""
    in_word = np.frombuffer(text.translate(WORD_BYTES), dtype=np.bool_)
    return max(int(np.count_nonzero(in_word[1:] > in_word[:-1])), text.count(b","))


def _is_named(text: bytes) -> bool:
    lines = R_NAMED.match(text[: 2 * TAIL])
    return (
        lines is not None
        and len(lines[1].split()) == len(lines[2].split())
        and len(lines[2]) + 1 == len(lines[1])
    )


def _without(pattern: str, text: bytes, keep: str = "") -> bytes:
    """Polars' regular expressions take linear time, whatever the text."""
    return str(_as_series(text).str.replace_all(pattern, keep).item()).encode()


def _as_series(text: bytes) -> pl.Series:
    return pl.Series([text]).cast(pl.String)
