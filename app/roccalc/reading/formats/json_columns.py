"""Whole columns of JSON records in Polars, which is ten times faster than the json module."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc import limits

Schema = Mapping[str, type[pl.DataType]]

# Polars takes 30 times the length of a line to parse it.
LONGEST_LINE = limits.MEGABYTE
CACHED_BYTES = 256 * 1024
# Python writes a gap as NaN, and R as "NA".
GAPS = [space + gap for space in ("", " ") for gap in ("null", "NaN", '"NA"')]

_PAIR = rb'"[^"\\,:}]*": ?(?:"[^"\\,:}]*"|[\w.+-]+)'
_begins_plainly = re.compile(rb"\[?\{(%b(?:, ?%b)*+)\}([, \r\n]*)\{" % (_PAIR, _PAIR)).match


def read_columns(text: bytes, is_array: bool, schema: Schema) -> pl.DataFrame | None:
    """None where a value has another type than its column, or the text is broken."""
    with suppress(pl.exceptions.PolarsError, UnicodeError):
        if (frame := _read_like_csv(text, is_array, schema)) is not None:
            return frame
    lines = _one_to_a_line(text) if is_array else text
    starts = range(0, len(lines) - LONGEST_LINE, LONGEST_LINE)
    if not lines or any(lines.find(b"\n", at, at + LONGEST_LINE) < 0 for at in starts):
        return None
    for mend in (bytes, _with_nulls):
        with suppress(pl.exceptions.ComputeError):
            return pl.read_ndjson(mend(lines), schema=dict(schema))
    return None


def _read_like_csv(text: bytes, is_array: bool, schema: Schema) -> pl.DataFrame | None:
    """Twice as fast again, where all records are written just like the first.

    Cut at each comma and colon, with "}" as the end of a line, keys and values take turns. Any
    such mark within a value moves the keys out of their columns, which is noticed.
    """
    first, ending = _begins_plainly(text[:CACHED_BYTES]), b"}]" if is_array else b"}"
    if not first or not text[-100:].rstrip().endswith(ending):
        return None
    keys = [pair.partition(":")[0] for pair in first[1].decode().split(",")]
    names = [key.strip()[1:-1] for key in keys]
    if len(set(names)) < len(names) or not schema.keys() <= set(names):
        return None
    # With what stands between two records, the first key is cut in two in an array.
    between = (first[2].decode() + "{" + keys[0]).split(",")
    columns: dict[str, type[pl.DataType]] = {}
    are_in_place = []
    for name, pieces in zip(names, [between, *([key] for key in keys[1:])], strict=True):
        for piece in pieces:
            are_in_place.append(pl.col(f"{len(columns)}:").fill_null("") == piece)
            columns[f"{len(columns)}:"] = pl.String
        columns[name] = pl.Float64 if schema.get(name) == pl.Float64 else pl.String
    columns["surplus:"] = pl.String
    are_in_place.append(pl.col("surplus:").is_null())
    records = memoryview(text)[first.start(1) - 1 : text.rindex(b"}") + 1]
    cells = pl.scan_csv(
        b"".join([first[2], records]).replace(b":", b","),
        has_header=False,
        quote_char=None,
        eol_char="}",
        null_values=GAPS,
        schema=columns,
        missing_columns="insert",
    )
    used = pl.selectors.by_name(list(schema))
    frame = cells.select(used, pl.all_horizontal(are_in_place).alias(":")).collect()
    if not frame[":"].all():
        return None
    return pl.DataFrame([_decoded(frame[name], dtype) for name, dtype in schema.items()])


def _decoded(cells: pl.Series, dtype: type[pl.DataType]) -> pl.Series:
    if dtype == pl.Float64:
        return cells
    written = cells.unique().drop_nulls()
    if dtype == pl.String and not written.str.ends_with('"').all():
        raise pl.exceptions.ComputeError  # a number would turn into text
    return cells.replace_strict(written, written.str.json_decode(dtype), return_dtype=dtype)


def _one_to_a_line(array: bytes) -> bytes:
    """A break in the wrong place, within a string or a record, gives lines that Polars refuses."""
    start, end = array.index(b"[") + 1, array.rfind(b"]")
    if end < start or array[end + 1 :].strip():
        return b""
    lines = io.BytesIO(array)
    with lines.getbuffer() as buffer:
        _break_after_braces(np.frombuffer(buffer, dtype=np.uint8), start, end, b"\n" in array)
    return lines.getvalue()


def _break_after_braces(codes: NDArray[np.uint8], start: int, end: int, has_lines: bool) -> None:
    """In pieces that fit the processor's cache, which halves the time."""
    codes[:start] = codes[end:] = ord(" ")
    for at in range(start, end, CACHED_BYTES):
        piece, before = codes[at:end][:CACHED_BYTES], codes[at - 1 : end - 1][:CACHED_BYTES]
        if has_lines:
            piece[piece == ord("\n")] = ord(" ")
        piece[np.flatnonzero((before == ord("}")) & (piece == ord(",")))] = ord("\n")


def _with_nulls(lines: bytes) -> bytes:
    gaps = [f'":{gap}' for gap in GAPS]
    text = pl.Series([lines]).cast(pl.String).str.replace_many(gaps, ['":null'] * len(gaps))
    return bytes(text.cast(pl.Binary)[0])
