"""Whole columns of JSON in Polars, which is ten times faster than the json module."""

import io
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc import limits
from roccalc.reading.column import Column
from roccalc.reading.formats.json.runs import Run
from roccalc.reading.spellings import few_spellings
from roccalc.reading.text import CACHED_BYTES

# The types of a column's first values.
Kinds = frozenset[type]

NUMBERS: Kinds = frozenset({float})
POLARS_TYPES: dict[Kinds, type[pl.DataType]] = {
    NUMBERS: pl.Float64,
    frozenset({str}): pl.String,
    frozenset({bool}): pl.Boolean,
}
GAPS = [space + gap for space in ("", " ") for gap in ("null", "NaN", '"NA"')]
# Polars takes 30 times the length of a line to parse it.
LONGEST_LINE = limits.MEGABYTE


def read_alike(run: Run | None, kinds: Mapping[Any, Kinds], field: str) -> list[Column] | None:
    """Where all items are written like the first. A row's name stays as it is written."""
    if run is None:
        return None
    as_text = dict.fromkeys(kinds, pl.String)
    likely = as_text | {place: pl.Float64 for place in kinds if kinds[place] == NUMBERS}
    read = run.read(likely) or (run.read(as_text) if likely != as_text else None)
    if read is None:
        return None
    with suppress(ValueError):
        return [
            Column(field, cells) if place is None else _decoded(cells, kinds[place], field)
            for place, cells in zip(kinds, read, strict=True)
        ]
    return None


def _decoded(cells: pl.Series, kinds: Kinds, field: str) -> Column:
    if cells.dtype != pl.String:
        return Column(field, cells)
    if float not in kinds:
        return Column(field, _as_text(cells))
    cell = pl.first()
    number = cell.str.strip_chars_start(" ") if cells.head(1).str.starts_with(" ").all() else cell
    rows = cells.to_frame().lazy().with_columns(number=number.cast(pl.Float64, strict=False))
    rest, numbers = rows.with_columns(pl.when(pl.col("number").is_null()).then(cell)).collect()
    text = _as_text(rest)
    return Column(field, text, numbers) if text.count() else Column(field, numbers)


def _as_text(cells: pl.Series) -> pl.Series:
    """Each spelling is parsed once, however often it occurs."""
    few = few_spellings(cells)
    written = pl.Series(few[0], dtype=pl.String) if few else cells.unique().drop_nulls()
    values = json.loads(f"[{written.str.join(',').item()}]", parse_constant=lambda name: name)
    if len(values) != len(written) or not set(map(type, values)) <= {str, bool, type(None)}:
        raise ValueError
    words = [json.dumps(value) if isinstance(value, bool) else value for value in values]
    if few:
        return pl.Series([None, *words], dtype=pl.String).gather(few[1].astype(np.uint32) + 1)
    return cells.replace_strict(written, words, return_dtype=pl.String)


def read_lines(text: bytes, is_array: bool, kinds: Mapping[str, Kinds]) -> pl.DataFrame | None:
    """Records of any shape. None where a column has several types, or the text is broken."""
    if not set(kinds.values()) <= POLARS_TYPES.keys():
        return None
    lines = _one_to_a_line(text) if is_array else text
    starts = range(0, len(lines) - LONGEST_LINE, LONGEST_LINE)
    if not lines or any(lines.find(b"\n", at, at + LONGEST_LINE) < 0 for at in starts):
        return None
    schema = {name: POLARS_TYPES[each] for name, each in kinds.items()}
    has_gaps = b"N" in text and (b"NaN" in text or b'"NA"' in text)
    for mend in (bytes, _with_nulls) if has_gaps else (bytes,):
        with suppress(pl.exceptions.ComputeError):
            return pl.read_ndjson(mend(lines), schema=schema).cast({pl.Boolean: pl.String})
    return None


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
