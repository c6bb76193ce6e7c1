"""How much room a Parquet file would take once read. Polars believes it, and does not tell.

The footer and each page's header are structures in Thrift's compact protocol, whose fields go by
number: https://github.com/apache/parquet-format/blob/master/src/main/thrift/parquet.thrift
"""

from dataclasses import dataclass
from typing import Any

from roccalc import limits
from roccalc.errors import check_size
from roccalc.reading.formats.kinds import check_unpacked

FILE_SCHEMA, FILE_ROWS, FILE_GROUPS = 2, 3, 4
SCHEMA_CHILDREN = 5
GROUP_CHUNKS, GROUP_ROWS = 1, 3
CHUNK_METADATA = 3
CHUNK_VALUES, CHUNK_BYTES, CHUNK_FIRST_PAGE, CHUNK_DICTIONARY = 5, 7, 9, 11
PAGE_UNPACKED_BYTES, PAGE_BYTES, PAGE_DATA, PAGE_DICTIONARY, PAGE_DATA_V2 = 2, 3, 5, 7, 8
PAGE_VALUES, PAGE_ENCODING, PAGE_ENCODING_V2 = 1, 2, 4
# These keep further sizes inside their compressed pages.
DELTA_ENCODINGS = {5, 6, 7}
FEW_NESTINGS = 100
CHECKED_EVERY = 100
ENTRY_BYTES = 4

TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, STRUCT = *range(1, 11), 12
# The length of the footer and "PAR1".
TAIL_BYTES = 8


def check_sizes(data: bytes, field: str) -> tuple[int, int, bool]:
    """The rows, the bytes, and whether the headers show them all. Damage raises a ValueError."""
    footer_bytes = int.from_bytes(data[-TAIL_BYTES:-4], "little")
    _require(data.endswith(b"PAR1") and footer_bytes < len(data) - TAIL_BYTES)
    check_size("pieces", footer_bytes // ENTRY_BYTES, limits.INDEX_ENTRIES, field)
    thrift = _Thrift(data, field, len(data) - TAIL_BYTES - footer_bytes)
    footer = thrift.struct()
    schema, groups = footer[FILE_SCHEMA], footer[FILE_GROUPS]
    _require(all(0 <= each.get(SCHEMA_CHILDREN, 0) < len(schema) for each in schema))
    _require(footer[FILE_ROWS] == sum(abs(group[GROUP_ROWS]) for group in groups))
    check_size("columns", schema[0][SCHEMA_CHILDREN], limits.COLUMNS, field)
    check_size("rows", footer[FILE_ROWS], limits.ROWS, field)
    unpacked, encodings = 0, set[int]()
    for group in groups:
        for chunk in group[GROUP_CHUNKS]:
            unpacked += _unpacked_bytes(thrift, chunk[CHUNK_METADATA], encodings)
            check_unpacked(unpacked, field)
    nestings = sum(bool(each.get(SCHEMA_CHILDREN)) for each in schema)
    are_known = not encodings & DELTA_ENCODINGS and nestings <= FEW_NESTINGS
    return footer[FILE_ROWS], unpacked, are_known


def _unpacked_bytes(thrift: "_Thrift", chunk: dict[int, Any], encodings: set[int]) -> int:
    """By the pages' own headers, which are what Polars reserves memory by. Adds to `encodings`."""
    thrift.at = chunk.get(CHUNK_DICTIONARY) or chunk[CHUNK_FIRST_PAGE]
    end = thrift.at + chunk[CHUNK_BYTES]
    _require(0 <= thrift.at <= end <= len(thrift.data))
    unpacked = values = 0
    while thrift.at < end:
        page = thrift.struct()
        size = page[PAGE_UNPACKED_BYTES]
        _require(size >= 0 and page[PAGE_BYTES] >= 0)
        if PAGE_DICTIONARY in page:
            _require(0 <= page[PAGE_DICTIONARY][PAGE_VALUES] <= 8 * size)
        elif cells := page.get(PAGE_DATA) or page.get(PAGE_DATA_V2):
            values += abs(cells[PAGE_VALUES])
            encodings.add(cells[PAGE_ENCODING if PAGE_DATA in page else PAGE_ENCODING_V2])
        unpacked += size
        thrift.at += page[PAGE_BYTES]
    _require(values == chunk[CHUNK_VALUES])
    return unpacked


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise ValueError


@dataclass
class _Thrift:
    """Keeps the integers, lists and structures, and passes over the rest."""

    data: bytes
    field: str
    at: int
    values_read: int = 0
    next_check: int = 0

    def struct(self) -> dict[int, Any]:
        fields, number = {}, 0
        while header := self._byte():
            step, kind = divmod(header, 16)
            number = number + step if step else self._integer()
            fields[number] = None if kind in (TRUE, FALSE) else self._value(kind)
            self._count(1)
        return fields

    def _value(self, kind: int) -> Any:
        if kind in (I16, I32, I64):
            return self._integer()
        if kind == STRUCT:
            return self.struct()
        if kind in (LIST, SET):
            size, kind = divmod(self._byte(), 16)
            size = self._varint() if size == 15 else size
            _require(size <= len(self.data) - self.at)
            self._count(size)
            return [self._value(kind) for _ in range(size)]
        size = self._varint() if kind == BINARY else {TRUE: 1, FALSE: 1, BYTE: 1, DOUBLE: 8}[kind]
        self.at += size
        return None

    def _count(self, values: int) -> None:
        self.values_read += values
        if self.values_read > self.next_check:
            self.next_check = self.values_read + CHECKED_EVERY
            check_size("pieces", self.values_read, limits.INDEX_ENTRIES, self.field)

    def _integer(self) -> int:
        zigzag = self._varint()
        return (zigzag >> 1) ^ -(zigzag & 1)

    def _varint(self) -> int:
        data, at = self.data, self.at
        value = shift = 0
        while (byte := data[at]) > 127 and shift < 63:
            value, shift, at = value | (byte & 127) << shift, shift + 7, at + 1
        _require(byte < 128)
        self.at = at + 1
        return value | byte << shift

    def _byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]
