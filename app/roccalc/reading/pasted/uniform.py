"""Long lists of plain numbers on one line, which need none of the steps that untidy ones do."""

import re
from collections.abc import Callable

import polars as pl

from roccalc.reading.column import Column
from roccalc.reading.formats.cycles import read_cycles
from roccalc.reading.formats.plain_numbers import guess_plain
from roccalc.reading.text import readable

SAMPLE_BYTES = 2_000
_begins_uniformly = re.compile(
    rb"(?P<opening>(?:\[|c\()?(?P<wrapper>(?:tensor|np\.\w+)\()?)"
    rb"-?[0-9]++(?:\.[0-9]++|,[0-9]++(?=[;\t]))?+(?:e-?[0-9]++)?+"
    rb"(?P<between>(?(wrapper)\), (?P=wrapper)|(?:[,;] ?|[\t ])))"
).match
CLOSINGS = {b"[": b"]", b"c": b")"}


def read_uniform_list(text: bytes, field: str, read_text: Callable[[], pl.Series]) -> Column | None:
    """None unless every value is a number, and written as the first ones are."""
    start = _begins_uniformly(text[:SAMPLE_BYTES])
    if start is None:
        return None
    closing = (b")" if start["wrapper"] else b"") + CLOSINGS.get(text[:1], b"")
    tail = text[-SAMPLE_BYTES:]
    end = len(text) - len(tail) + len(tail.rstrip(b"\r\n").removesuffix(closing))
    body, between = memoryview(text)[start.end("opening") : end], start["between"]
    plain = guess_plain(readable(bytes(body[:SAMPLE_BYTES])).split(between.decode())[:-1])
    if plain is None or plain.gap or not text.startswith(closing, end):
        return None
    if plain.mark == "comma" and (b"," in between or b"." in text):
        return None
    read = read_cycles(body, [between], {0: plain.dtype}, decimal_comma=plain.mark == "comma")
    if read is None or read[0].has_nulls():
        return None
    return Column(field, read[0], read_text=read_text if plain.mark else None, mark=plain.mark)
