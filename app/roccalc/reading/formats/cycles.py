"""Long text in which values take turns with a few fixed pieces, as programs write lists and JSON.

Cut at the marks around its values, such text is CSV, which Polars reads several times faster than
anything else. Where the text leaves its cycle, a fixed piece leaves its column, which is noticed.
"""

import io
from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from roccalc.reading.text import CACHED_BYTES, within_row_limit

VALUE = b"\0"


def read_cycles(
    body: memoryview,
    pieces: Sequence[bytes],
    dtypes: Mapping[int, type[pl.DataType]],
    *,
    gap: str | None = None,
    decimal_comma: bool = False,
) -> list[pl.Series] | None:
    """The values at the places in `dtypes`, or None unless the whole text keeps the cycle.

    `body` runs from the first value to the last. Each piece stands before a value, and the first
    one thus between two cycles. Text keeps the spaces before it, and a number may be the `gap`.
    """
    end = next((mark for mark in (b"}", b"]", b")") if mark in pieces[0]), pieces[0][:1])
    closing, _, opening = pieces[0].partition(end)
    before, after = [opening, *pieces[1:]], [*pieces[1:], closing]
    marks = {(piece.rstrip(b" ") or piece)[-1:] for piece in before} | {p[:1] for p in after}
    # The commonest, as each of the others has to be replaced.
    separator, *others = sorted(marks - {b""}, key=b"".join(pieces).count, reverse=True) or [b"\1"]
    cycle = _unified([VALUE.join([*before, closing])], others, separator)
    fields = cycle.split(separator)
    places = [index for index, field in enumerate(fields) if VALUE in field]
    if end in cycle or len(places) != len(pieces):
        return None

    expected = [field.decode().removesuffix(VALUE.decode()) for field in fields]
    read = {str(places[place]): dtype for place, dtype in dtypes.items()}
    gaps = {name: f"{expected[int(name)]}{gap}" for name in read if read[name] != pl.String}
    # Other indentation needs no check: it cannot move without moving these.
    checked = {i for i, field in enumerate(fields) if field.strip() or not i or i + 1 in places}
    checked -= {*places}
    if len(checked) + len(read) < len(fields):  # only else does Polars fail at a field too many
        checked.add(len(fields))
        expected.append("")
    text = _unified([opening, body, closing, end], others, separator)
    cells = pl.scan_csv(
        text,
        has_header=False,
        separator=separator.decode(),
        eol_char=end.decode(),
        quote_char=None,
        null_values=gaps if gap and gaps else None,
        decimal_comma=decimal_comma,
        schema=dict.fromkeys(map(str, range(len(expected))), pl.String) | read,
        missing_columns="insert",
    )
    are_in_place = (
        pl.nth(i).eq_missing(expected[i]) if expected[i] else pl.nth(i).is_null() for i in checked
    )
    try:
        frame = (
            within_row_limit(cells)
            .select(*read, fits=pl.all_horizontal(True, *are_in_place))
            .collect()
        )
    except pl.exceptions.PolarsError:
        return None
    # Without keys between the values, only the count shows that a row is short or was cut in two.
    if len(pieces) > 1 and b'"' not in cycle:
        separators = np.count_nonzero(np.frombuffer(text, dtype=np.uint8) == ord(separator))
        if separators != len(frame) * (len(fields) - 1):
            return None
    return [frame[name] for name in read] if frame["fits"].all() else None


def _unified(parts: list[bytes | memoryview], marks: list[bytes], separator: bytes) -> bytes:
    """Joined, with the separator for each of the marks. `bytes.replace` takes twice as long."""
    text = io.BytesIO(b"".join(parts))
    with text.getbuffer() as buffer:
        for at in range(0, len(buffer) if marks else 0, CACHED_BYTES):
            _replace(buffer[at : at + CACHED_BYTES], marks, separator)
    return text.getvalue()


def _replace(piece: memoryview, marks: list[bytes], separator: bytes) -> None:
    codes = np.frombuffer(piece, dtype=np.uint8)
    for mark in marks:
        codes ^= (codes == ord(mark)).view(np.uint8) * np.uint8(ord(mark) ^ ord(separator))
