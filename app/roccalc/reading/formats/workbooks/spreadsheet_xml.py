"""The long, flat lists of an xlsx file's XML, as arrays of text."""

import html
import re
from collections.abc import Iterator
from typing import IO

import polars as pl

from roccalc import limits
from roccalc.data.names import LONGEST_CELL
from roccalc.errors import check_size
from roccalc.reading.formats.kinds import unreadable

FIRST_CHUNK_BYTES, CHUNK_BYTES = 256 * 1024, 4 * limits.MEGABYTE
MOST_CHUNKS_IN_AN_ELEMENT = 8

_find_prefixed_root = re.compile(rb"<(\w{1,40}:)(?:worksheet|sst)\b").search
_UNPARSED = re.compile(rb"<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
NAMED_CODES = ("&amp;", "&lt;", "&gt;", "&quot;", "&apos;")
NUMBERED_CODE = r"&#x?[0-9A-Fa-f]{1,8};|_x00[0-9A-Fa-f]{2}_"
# Comments, unescaped text and numbered letters, which each take a step of their own.
ODDITIES = (b"!", b"<!"), (b"#", b"&#"), (b"_", b"_x00")


def read_elements(xml: IO[bytes], tag: str, field: str) -> Iterator[pl.Series]:
    """The text in pieces that each end with such an element, and last whatever follows them."""
    chunk = xml.read(FIRST_CHUNK_BYTES)
    root = _find_prefixed_root(chunk)
    is_prefixed = root is not None
    end_tag = b"</%b%b>" % (root[1] if root else b"", tag.encode())
    held: list[bytes] = []
    oddities = 0
    while chunk:
        oddities += sum(chunk.count(start) for sign, start in ODDITIES if sign in chunk)
        check_size("pieces", oddities, limits.INDEX_ENTRIES, field)
        end = chunk.rfind(end_tag)
        if end >= 0:
            end += len(end_tag)
            yield _plain(b"".join([*held, chunk[:end]]), is_prefixed, field)
            held, chunk = [], chunk[end:]
        held.append(chunk)
        if len(held) > MOST_CHUNKS_IN_AN_ELEMENT:
            raise unreadable("damaged", field)
        chunk = xml.read(CHUNK_BYTES)
    yield _plain(b"".join(held), is_prefixed, field)


def cut_after(piece: pl.Series, tag: str) -> pl.Series:
    """One entry for each such element."""
    if tag == "si":  # unlike an empty row, an empty string takes a place in the count
        piece = piece.str.replace_all(r"<si\s*/>", "<si></si>")
    return piece.str.split(f"</{tag}>").explode()[:-1].rename("")


def attribute(xml: pl.Expr, name: str) -> pl.Expr:
    """Of the first tag."""
    return xml.str.extract(rf"""^<[^>]*?\s{name}\s*=\s*["']([^"']*)""")


def text_of(xml: pl.Series) -> pl.Series:
    """A string in one or several fonts, without its phonetic reading."""
    runs = xml.str.replace_all(r"(?s)<rPh\b.*?</rPh>", "").str.extract_all(r"<t(?:\s[^>/]*)?>[^<]*")
    return unescaped(runs.list.join("").str.replace_all("<[^>]*>", ""))


def unescaped(text: pl.Series) -> pl.Series:
    def meaning(code: str) -> str:
        return html.unescape(code) if code[0] == "&" else chr(int(code[2:-1], 16) or ord(" "))

    text = text.str.head(LONGEST_CELL + 1)  # a shared one may fill every cell
    escaped = text.filter(text.str.contains_any(["&", "_x00"]))
    if escaped.is_empty():
        return text
    codes = [*NAMED_CODES, *escaped.str.extract_all(NUMBERED_CODE).explode().drop_nulls().unique()]
    return text.str.replace_many(codes, list(map(meaning, codes)))


def _plain(xml: bytes, is_prefixed: bool, field: str) -> pl.Series:
    """Without what else XML allows: prefixes, comments and unescaped text."""
    if len(xml) > 2 * CHUNK_BYTES:
        check_size("pieces", xml.count(b"<"), limits.INDEX_ENTRIES, field)
    if b"!" in xml:
        xml = _UNPARSED.sub(lambda m: html.escape((m[1] or b"").decode()).encode(), xml)
    text = pl.Series([xml]).cast(pl.String)
    return text.str.replace_all(r"<(/?)\w+:", "<$1") if is_prefixed else text
