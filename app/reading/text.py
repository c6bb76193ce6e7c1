"""Whole texts: from bytes, and on to Polars."""

import io

import numpy as np
import polars as pl
from bs4 import UnicodeDammit

from app import limits
from app.problems import Problem, Refusal

SPACE, TAB, NEWLINE = b" \t\n"


def plain_text(data: str | bytes, field: str) -> str:
    """Text with plain line ends."""
    if isinstance(data, bytes):
        data = UnicodeDammit(data, user_encodings=["utf-8", "windows-1254"]).unicode_markup or ""
    if "\0" in data[:1024]:
        raise Refusal(Problem("unreadable_file", field=field))
    if "\r" in data:
        data = io.IncrementalNewlineDecoder(None, translate=True).decode(data, final=True)
    text = data.removeprefix("\ufeff")
    if text.startswith("```"):  # a block of code, copied with its fences
        return text.partition("\n")[2].rstrip().removesuffix("```")
    return text


def is_blank(text: str | bytes) -> bool:
    return not text or text.isspace()


def squeeze_spaces(text: str, *, runs_to_tabs: bool = False) -> str:
    """Without spaces at the ends of lines, and with each run of spaces as one space, or one tab."""
    if " " not in text:
        return text
    codes = np.frombuffer(f"\n{text}\n".encode(), dtype=np.uint8)
    before, here, after = codes[:-2], codes[1:-1], codes[2:]
    is_space = here == SPACE
    surplus = is_space & ((before == SPACE) | (before == NEWLINE))
    if runs_to_tabs:
        here = np.where(is_space & (after == SPACE), np.uint8(TAB), here)
    kept = here[~surplus] if surplus.any() else here
    gaps = (kept == SPACE) | (kept == TAB) if runs_to_tabs else kept == SPACE
    trailing = gaps & np.append(kept[1:] == NEWLINE, True)
    return str((kept[~trailing] if trailing.any() else kept).data, "utf-8")


def scan_cells(
    text: str, separator: str, width: int, *, skip_lines: int = 0, quoted: bool = False
) -> pl.LazyFrame:
    """`width` columns of text named "0", "1", …, cut off one row past the limit."""
    return pl.scan_csv(
        # With a byte-order mark first, Polars cannot take text such as "x^2" for a zlib stream.
        text.encode("utf-8-sig"),
        has_header=False,
        separator=separator,
        quote_char='"' if quoted else None,
        skip_lines=skip_lines,
        schema={str(index): pl.String for index in range(width)},
        truncate_ragged_lines=True,
        missing_columns="insert",
        extra_columns="ignore",
        raise_if_empty=False,
    ).head(limits.ROWS + 1)
