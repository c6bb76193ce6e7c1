"""A zip or OLE container, to the sheets that it holds or the reason why it holds none."""

import io
import zipfile
from collections.abc import Sequence
from functools import partial

from roccalc import limits
from roccalc.errors import check_size
from roccalc.reading.formats.isolation import isolated
from roccalc.reading.formats.kinds import check_unpacked, kind_of, refusing_damage, unreadable
from roccalc.reading.formats.workbooks import ods, xlsx
from roccalc.reading.formats.workbooks.sheet import Sheet, StoredSheet
from roccalc.reading.formats.workbooks.sheet_grid import SheetGrid

# How a member's name begins, with the variant of the refusal and the name that it quotes.
OTHER_ZIPS = (
    ("word/", "document", "Word"),
    ("ppt/", "document", "PowerPoint"),
    ("content.xml", "document", "OpenDocument"),
    ("outputViewer", "spss_output", ""),
    ("xl/workbook.bin", "program", "Excel xlsb"),
    ("Index/Document.iwa", "program", "Apple Numbers, Pages"),
    ("xdata.json", "program", "jamovi"),
    ("document.json", "program", "Prism"),
    ("", "archive", ""),
)
OTHER_OLE_STREAMS = (
    ("EncryptedPackage", "password", ""),
    ("WordDocument", "document", "Word"),
    ("PowerPoint Document", "document", "PowerPoint"),
)
ENCRYPTED = 1


def read_sheets(data: bytes, field: str) -> list[SheetGrid]:
    """The visible sheets that hold at least two columns."""
    with refusing_damage(field):
        sheets = _in_zip(data, field) if kind_of(data) == "zip" else _in_ole(data, field)
        grids = (SheetGrid(field, sheet) for sheet in sheets)
        return [grid for grid in grids if grid.has_two_columns(is_alone=len(sheets) == 1)]


def _in_zip(data: bytes, field: str) -> Sequence[Sheet]:
    check_size("pieces", data.count(b"PK\x01\x02"), limits.WORKBOOK_PARTS, field)
    archive = zipfile.ZipFile(io.BytesIO(data))
    members, names = archive.infolist(), archive.namelist()
    if any(member.flag_bits & ENCRYPTED for member in members):
        raise unreadable("password", field)
    # zipfile stops at the declared size, but holds back only what is deflated.
    if all(m.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        for reader in (xlsx, ods):
            if reader.holds_workbook(archive):
                check_unpacked(sum(member.file_size for member in members), field)
                sheets: Sequence[Sheet] = reader.read_sheets(archive, field)
                return sheets
    variant, name = next(
        (variant, name)
        for start, variant, name in OTHER_ZIPS
        if any(member.startswith(start) for member in names)
    )
    raise unreadable(variant, field, name)


def _in_ole(data: bytes, field: str) -> Sequence[Sheet]:
    from roccalc.reading.formats.workbooks import xls

    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in data

    for stream, variant, name in OTHER_OLE_STREAMS:
        if has_stream(stream) and not has_stream("Workbook"):
            raise unreadable(variant, field, name)
    sheets = isolated(partial(xls.read_sheets, data, field), field, len(data))
    return [StoredSheet(blocks) for blocks in sheets]
