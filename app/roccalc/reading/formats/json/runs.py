"""The long runs of like items in JSON: where they are, and their values without parsing it all."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import polars as pl

from roccalc import limits
from roccalc.errors import check_size
from roccalc.reading.formats.cycles import read_cycles
from roccalc.reading.layout import HEAD_ROWS

# A value's key in its record, its place in its row, or None for the name before the item.
Place = str | int | None

HEAD_BYTES, GAP_BYTES = 256 * 1024, 64 * 1024

_TOKEN = rb'"(?:[^"\\]|\\.)*+"|[\w.+-]++'
_FLAT = rb"(?:%b|[\s,:])*+" % _TOKEN
_match_item = re.compile(
    rb'(?P<item>(?P<name>"[^"\\]*+"\s*+:\s*+)?(?:\{%b\}|\[%b\]|%b))(?P<joint>\s*+,?\s*+)'
    % (_FLAT, _FLAT, _TOKEN)
).match
_find_tokens = re.compile(rb"(%b)(\s*+:)?" % _TOKEN).finditer
_match_key = re.compile(rb'\s*+[{,]\s*+("(?:[^"\\]|\\.)*+")\s*+:\s*+').match
_match_opening = re.compile(rb"\s*+([\[{])\s*+").match
_begins_with_rows = re.compile(rb'\s*+\{\s*+"\d++"\s*+:\s*+\{').match
# R writes a gap as "NA". Python's NaN is a float.
_find_gap = re.compile(rb'null|"NA"').search
CLOSINGS = {b"[": b"]", b"{": b"}"}


@dataclass(frozen=True)
class Run:
    """From the start of its first item to `end`, where only space may follow its last."""

    text: bytes
    start: int
    end: int

    def read(self, dtypes: Mapping[Place, type[pl.DataType]]) -> list[pl.Series] | None:
        """None unless all items are written like the first. Text is still as JSON has it."""
        first = _match_item(self.text[self.start : self.start + HEAD_BYTES])
        if first is None or not (values := _values_in(first["item"])):
            return None
        item, places = first["item"], [place for place, _ in values]
        edges = [0, *(edge for _, value in values for edge in value.span(1)), len(item)]
        opening, *inner, closing = (item[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        tail = self.text[max(self.end - HEAD_BYTES, 0) : self.end]
        end = self.end - len(tail) + len(tail.rstrip())
        between = closing + first["joint"] + opening
        if not between or not self.text.endswith(closing, 0, end):
            return None
        has_marks = any(re.search(rb"[,:}\]]", value[1]) for _, value in values)
        if has_marks or any(places.count(place) != 1 for place in dtypes):
            return None
        body = memoryview(self.text)[self.start + len(opening) : end - len(closing)]
        by_index = {places.index(place): dtype for place, dtype in dtypes.items()}
        gap = _find_gap(body[:GAP_BYTES])
        return read_cycles(body, [between, *inner], by_index, gap=gap[0].decode() if gap else None)


@dataclass(frozen=True)
class Outline:
    """A document with each long run cut to its first items."""

    document: dict[str, Any]
    runs: dict[str, Run]
    # The run of records or rows, unless each column has its own.
    table: Run | None = None


def find_outline(text: bytes, field: str) -> Outline | None:
    """None for a short text, for one of several documents, and where runs are hard to find."""
    # Only in JSON Lines does a line that holds more than a brace have another after it.
    first_break = text.find(b"\n", 0, len(text) - len(b"\r\n\r\n"))
    if len(text) > HEAD_BYTES and (first_break < 0 or text[:first_break].strip() == b"{"):
        with suppress(json.JSONDecodeError, UnicodeError, LookupError, RecursionError):
            return _outline(text, field)
    return None


def _outline(text: bytes, field: str) -> Outline:
    """Raises a LookupError where the text is not as expected."""
    if _begins_with_rows(text):
        if (found := _find_run(text, 0)) is None:
            raise LookupError
        table, kept = found
        return Outline(_parse([kept, text[table.end :]]), {}, table)
    runs: dict[str, Run] = {}
    parts, at = list[bytes](), 0
    while key := _match_key(text, at):
        check_size("columns", len(parts) // 2, limits.COLUMNS, field)
        if found := _find_run(text, key.end()):
            run, kept = found
            runs[json.loads(key[1])] = run
            kept, at = kept + text[run.end : run.end + 1], run.end + 1
        else:  # Latin-1 keeps the offsets
            window = text[key.end() : key.end() + HEAD_BYTES]
            kept = window[: json.JSONDecoder().raw_decode(window.decode("latin-1"))[1]]
            at = key.end() + len(kept)
        parts += [key[0], kept]
    document = _parse([*parts, text[at:]])
    tables = (run for run in runs.values() if text.startswith(b"{", run.start))
    return Outline(document, runs, runs.get("data") if has_rows(document) else next(tables, None))


def has_rows(document: dict[str, Any]) -> bool:
    """As in pandas' `split` shape."""
    names, rows = document.get("columns"), document.get("data")
    are_lists = all(isinstance(each, list) and each for each in (names, rows))
    return are_lists and all(isinstance(row, list) for row in document["data"])


def _find_run(text: bytes, at: int) -> tuple[Run, bytes] | None:
    """The run that opens there, and its text up to the cut.

    A bracket within a string may pass for its end, but what follows it then makes no sense.
    """
    if (opening := _match_opening(text, at)) is None:
        return None
    cut, closing = opening.end(), CLOSINGS[opening[1]]
    for _ in range(HEAD_ROWS):
        if (item := _match_item(text, cut, at + HEAD_BYTES)) is None or b"," not in item["joint"]:
            return None
        cut = item.end()
    assert item
    if not item["item"].endswith(closing):
        end = text.find(closing, cut)
    elif closing == b"]":  # the last before the next key
        end = text.rfind(closing, cut, text.find(b":", cut))
    else:
        end = -1 if at else text.rfind(closing)
    if end < 0:
        raise LookupError
    return Run(text, opening.end(), end), text[at : item.end("item")]


def _parse(parts: Sequence[bytes]) -> dict[str, Any]:
    if len(parts[-1]) > HEAD_BYTES or sum(map(len, parts)) > 16 * HEAD_BYTES:
        raise LookupError
    document: dict[str, Any] = json.loads(b"".join(parts), parse_int=float)
    return document


def _values_in(item: bytes) -> list[tuple[Place, re.Match[bytes]]]:
    values: list[tuple[Place, re.Match[bytes]]] = []
    key, count = None, 0
    for token in _find_tokens(item):
        if token[2] and not token.start():
            values.append((None, token))
        elif token[2]:
            key = json.loads(token[1])
        else:
            values.append((count if key is None else key, token))
            count += 1
    return values
