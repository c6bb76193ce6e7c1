"""What kind of file some bytes are, and why one cannot be read."""

import bz2
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from roccalc import effort, limits
from roccalc.errors import Problem, Refusal, past_limit

Package = Literal["sav", "dta", "sas7bdat", "xport"]
Kind = Package | Literal["zip", "ole", "parquet", "foreign"]

CELL_BYTES = 8
SIGNATURE_BYTES = 512
SIGNATURES: dict[Kind, bytes] = {
    "zip": rb"PK\x03\x04",
    "ole": rb"\xd0\xcf\x11\xe0",
    "parquet": rb"PAR1[\x00-\x08\x15-\x1f]",
    "sav": rb"\$FL[23]",
    "dta": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01",
    "sas7bdat": rb"\x00{12}\xc2\xea\x81\x60",
    "xport": rb"HEADER RECORD\*{7}LIB",
}
R_DATA = rb"RD[XA][23]\n|X\n\x00\x00\x00"
# The beginnings of other files, with the variant of the refusal and the name that it quotes.
# None may match a heading, such as "BMI" for a bitmap.
FOREIGN = (
    (rb"%PDF-", "document", "PDF"),
    (rb"\{\\rtf", "document", "RTF"),
    (rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|table[\s>])", "document", "HTML"),
    (rb"(\xef\xbb\xbf)?<\?xml", "program", "XML"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|BM.{4}\x00{4}", "image", ""),
    (rb"RIFF.{4}WEBP|\x00.{3}ftyp(hei|mif|avif)", "image", ""),
    (R_DATA, "r_data", ""),
    (rb"\x1f\x8b|BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a", "archive", ""),
    (rb".{8}ENCRYPTEDSAV|PARE[^\n]*[\x00-\x08]", "password", ""),
    (rb"SQLite format 3\x00", "program", "SQLite"),
    (rb"\x00\x01\x00\x00Standard (Jet|ACE)", "program", "Access"),
    (rb"MATLAB \d\.\d MAT-file", "program", "MATLAB"),
    (rb"\x89HDF", "program", "HDF5"),
    (rb"\x93NUMPY", "program", "NumPy"),
    (rb"\x80[\x02-\x05][\x95c}\]]", "program", "pickle"),
    (rb"ARROW1\x00|FEA1\x00", "program", "Feather"),
    (rb".{40}ASCII SPSS PORT FILE", "program", "SPSS Portable"),
    (rb"\*\*COMPRESSED\*\*", "program", "SAS CPORT"),
)


def kind_of(source: object) -> Kind | None:
    """None for text. Only the first bytes decide, as a file's name may be wrong or unknown."""
    if not isinstance(source, bytes):
        return None
    for kind, signature in SIGNATURES.items():
        if _begins(source, signature):
            return kind
    return "foreign" if any(_begins(source, each) for each, _, _ in FOREIGN) else None


def foreign_file(data: bytes, field: str) -> Refusal:
    variant, name = next((v, name) for signature, v, name in FOREIGN if _begins(data, signature))
    return unreadable("r_data" if _is_packed_r_data(data) else variant, field, name)


def unreadable(variant: str, field: str, name: str = "") -> Refusal:
    details = {"value": name} if name else {}
    return Refusal(Problem("unreadable_file", details, variant=variant, field=field))


def check_unpacked(size: int, field: str) -> None:
    _refuse_past_limit(size, field)
    effort.expect("unpacked", size)


def check_cells(count: int, field: str) -> None:
    """Empty cells, and runs of equal ones, take memory but next to no room in a file."""
    _refuse_past_limit(count * CELL_BYTES, field)
    effort.expect("cells", count)


def _refuse_past_limit(size: int, field: str) -> None:
    if size > limits.in_force(limits.UNPACKED_BYTES):
        raise past_limit("unpacked", limits.UNPACKED_BYTES // limits.MEGABYTE, field)


@contextmanager
def refusing_damage(field: str) -> Iterator[None]:
    """Parsers let almost any kind of exception out of a damaged file."""
    try:
        yield
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in Polars is no Exception
        raise unreadable("damaged", field) from None


def _is_packed_r_data(data: bytes) -> bool:
    """R packs its files in one of three ways. Only their first bytes are unpacked here."""
    gzip = zlib.decompressobj(wbits=zlib.MAX_WBITS + 16)
    xz = lzma.LZMADecompressor(memlimit=128 * limits.MEGABYTE)
    for unpacker in (gzip, xz, bz2.BZ2Decompressor()):
        with suppress(zlib.error, lzma.LZMAError, OSError):
            return _begins(unpacker.decompress(data[: limits.MEGABYTE], 8), R_DATA)
    return False


def _begins(data: bytes, signature: bytes) -> bool:
    return re.match(signature, data[:SIGNATURE_BYTES], re.DOTALL) is not None
