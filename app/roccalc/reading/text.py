"""Whole texts, kept as UTF-8 bytes on their way from the visitor to Polars."""

import codecs
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc import limits
from roccalc.errors import Details, Problem, Refusal
from roccalc.reading.formats.plain_numbers import NO_PLAIN, Plain

# The last is part of a no-break space.
SEPARATOR_BYTES = b"\n\r\t ,;|\xa0"
# The Turkish one has the German letters too. The last takes any byte.
ENCODINGS = ["windows-1254", "windows-1252", "iso-8859-9"]
MOST_POLARS_ROWS = 2**31
# Working on pieces that fit the processor's cache halves the time.
CACHED_BYTES = 256 * 1024


def plain_text(data: str | bytes, field: str) -> bytes:
    """UTF-8 whose lines end in LF or CRLF, both of which Polars reads."""
    text = (data.encode() if isinstance(data, str) else _as_utf8(data)).removeprefix(
        codecs.BOM_UTF8
    )
    if b"\0" in text[:1024]:
        raise Refusal(Problem("unreadable_file", field=field))
    _refuse_endless_token(text, field)
    if b"\r" in text and _has_lone_carriage_return(text):
        text = replace_before(text, b"\r", b"\n").replace(b"\r", b"\n")
    if text.startswith(b"```"):  # a block of code, copied with its fences
        return text.partition(b"\n")[2].rstrip().removesuffix(b"```")
    return text


def readable(piece: bytes) -> str:
    """A piece of a text, which may have been cut within a letter."""
    return piece.decode(errors="ignore")


def replace_before(text: bytes, old: bytes, following: bytes, new: bytes = b"") -> bytes:
    """Replaces or drops the byte `old` wherever the byte `following` comes next.

    `bytes.replace` takes four times as long for a pattern of two bytes.
    """
    if old not in text or following not in text:
        return text
    codes = np.frombuffer(text, dtype=np.uint8)
    matches = codes == ord(old)
    matches[:-1] &= codes[1:] == ord(following)
    matches[-1] = False
    if not new or not matches.any():
        return _without(text, matches)
    replaced = codes.copy()
    replaced[np.flatnonzero(matches)] = ord(new)
    return replaced.tobytes()


def without_trailing(text: bytes, byte: bytes) -> bytes:
    """Without that byte at the end of any line."""
    return replace_before(text, byte, b"\n").removesuffix(byte)


def without_carriage_returns(text: bytes) -> bytes:
    """Of a million, `bytes.replace` takes three times as long."""
    if len(text) < CACHED_BYTES or b"\r" not in text:
        return text.replace(b"\r", b"")
    return _without(text, np.frombuffer(text, dtype=np.uint8) == ord("\r"))


def squeeze_spaces(text: bytes, *, runs_to_tabs: bool = False) -> bytes:
    """With nothing but LF around each line, and each run of spaces as one space, or one tab."""
    text = without_carriage_returns(text)
    if b" " not in text:
        return text
    codes = np.frombuffer(text, dtype=np.uint8)
    surplus = codes == ord(" ")
    surplus[1:] &= (codes[:-1] == ord(" ")) | (codes[:-1] == ord("\n"))
    if runs_to_tabs:
        text = without_trailing(_without(replace_before(text, b" ", b" ", b"\t"), surplus), b"\t")
    else:
        text = _without(text, surplus)
    return without_trailing(text, b" ")


def scan_cells(
    text: bytes,
    separator: str,
    width: int,
    *,
    plain: Mapping[int, Plain] = NO_PLAIN,
    skip_lines: int = 0,
    quoted: bool = False,
    is_strict: bool = False,
) -> pl.LazyFrame:
    """`width` columns, of text or `plain` numbers, named "0", "1", …"""
    cells = pl.scan_csv(
        # Polars would take text such as "x^2" for a zlib stream; it skips a byte-order mark.
        codecs.BOM_UTF8 + text if text.startswith(b"x") else text,
        has_header=False,
        separator=separator,
        quote_char='"' if quoted else None,
        skip_lines=skip_lines,
        schema={str(i): plain[i].dtype if i in plain else pl.String for i in range(width)},
        null_values={str(i): each.gap for i, each in plain.items() if each.gap} or None,
        decimal_comma=any(each.mark == "comma" for each in plain.values()),
        truncate_ragged_lines=not is_strict,
        missing_columns="insert",
        extra_columns="raise" if is_strict else "ignore",
        raise_if_empty=False,
    )
    return within_row_limit(cells)


def within_row_limit(rows: pl.LazyFrame) -> pl.LazyFrame:
    """One row more shows that the limit is passed."""
    return rows.head(min(limits.in_force(limits.ROWS), MOST_POLARS_ROWS) + 1)


def _refuse_endless_token(text: bytes, field: str) -> None:
    """Every later step would copy it."""
    size = limits.UNBROKEN_CHARACTERS
    for start in range(0, len(text) - size, size):
        if all(text.find(byte, start, start + size + 1) < 0 for byte in SEPARATOR_BYTES):
            details: Details = {"value": readable(text[start : start + 200]), "limit": size}
            raise Refusal(Problem("too_large", details, variant="label", field=field))


def _has_lone_carriage_return(text: bytes) -> bool:
    codes = np.frombuffer(text, dtype=np.uint8)
    pieces = (codes[at : at + CACHED_BYTES + 1] for at in range(0, len(text), CACHED_BYTES))
    return text.endswith(b"\r") or any(
        ((piece[:-1] == ord("\r")) > (piece[1:] == ord("\n"))).any() for piece in pieces
    )


def _without(text: bytes, dropped: NDArray[np.bool_]) -> bytes:
    if not dropped.any():
        return text
    return pl.Series(np.frombuffer(text, dtype=np.uint8)).filter(~dropped).to_numpy().tobytes()


def _as_utf8(data: bytes) -> bytes:
    """Decoding and encoding again takes ten times as long as Polars' check."""
    with suppress(pl.exceptions.ComputeError):
        if not data.isascii():
            pl.Series([data]).cast(pl.String)
        return data
    from bs4 import UnicodeDammit

    return (UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or "").encode()
