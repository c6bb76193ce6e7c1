"""Telling mended data from new data, without keeping the data."""

import re
import zlib
from difflib import SequenceMatcher
from typing import Literal

from roccalc import limits

Change = Literal["none", "mended", "new"]

CELL = re.compile(r"[^\s;,]+(?:,[0-9]+(?![0-9.,]))?")
CELLS_AT_EACH_END = 48
SAMPLED_BYTES = 2**16
# A mend changes at most one cell in so many, or a single one, and keeps more than it changes.
MENDED_SHARE = 8


def fingerprint(value: str | bytes) -> str:
    """A checksum, and for typed text a byte for each of its first and last cells."""
    if isinstance(value, bytes) or len(value) > limits.TEXTAREA_CHARACTERS:
        sample = value[:: len(value) // SAMPLED_BYTES + 1]
        sample = sample.encode() if isinstance(sample, str) else sample
        return f"{zlib.crc32(sample, len(value)):08x}"
    text, reach = value.replace("\r", ""), 25 * CELLS_AT_EACH_END
    cells = CELL.findall(text[:reach])
    if len(cells) > 2 * CELLS_AT_EACH_END or len(text) > reach:
        cells = cells[:CELLS_AT_EACH_END] + CELL.findall(text[-reach:])[-CELLS_AT_EACH_END:]
    marks = bytes([each % 256 for each in map(zlib.crc32, map(str.encode, cells))])
    return f"{zlib.crc32(text.encode()):08x}{marks.hex()}"


def change_between(before: str, after: str) -> Change:
    if before[:8] == after[:8]:
        return "none"
    old, new = (re.findall("..", each[8:][: 4 * CELLS_AT_EACH_END]) for each in (before, after))
    kept = sum(
        b.size for b in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    )
    changed = max(len(old), len(new)) - kept
    is_mended = changed < kept and changed <= max(len(old) // MENDED_SHARE, 1)
    return "mended" if is_mended else "new"
