"""The sheets of an ods file, which places its cells by repeating others."""

import math
import re
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from xml.parsers import expat

from roccalc import limits
from roccalc.data.names import LONGEST_CELL
from roccalc.errors import check_size
from roccalc.reading.formats.kinds import unreadable
from roccalc.reading.formats.workbooks.blocks import ERROR, UNSAVED, Blocks, check_span
from roccalc.reading.formats.workbooks.sheet import LONG_BYTES, LongSheet, Sheet, StoredSheet
from roccalc.reading.layout import HEAD_ROWS

CELLS = ("table:table-cell", "table:covered-table-cell")
GAPS = ("text:p", "text:s", "text:tab", "text:line-break")
WRITTEN_VALUES = ("office:date-value", "office:time-value", "office:boolean-value")
DEEPEST = 100
CHUNK_BYTES, LONGEST_TAG = limits.MEGABYTE, 8 * limits.MEGABYTE
# Tags and attributes. LibreOffice writes up to 9 for a number, and more for a merged cell.
PIECES_OF_A_VALUE = 16

_find_sheets = re.compile(rb"<table:table[\s/>]").findall
_ends_like_content = re.compile(rb"</office:document-content>\s*$").search


def holds_workbook(archive: zipfile.ZipFile) -> bool:
    if "mimetype" not in archive.namelist():
        return False
    with archive.open("mimetype") as kind:
        return b"opendocument.spreadsheet" in kind.read(100)


def read_sheets(archive: zipfile.ZipFile, field: str) -> Sequence[Sheet]:
    """They stand one after the other in a single text, so only a lone one can be left unread."""
    manifest = "META-INF/manifest.xml"
    if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
        raise unreadable("password", field)
    parse = partial(_parse, archive, field)
    is_alone = _count_sheets(archive, field) == 1
    if is_alone and archive.getinfo("content.xml").file_size > LONG_BYTES:
        return [LongSheet(head, lambda: parse()[0]) for head in parse(HEAD_ROWS)]
    return parse()


def _parse(archive: zipfile.ZipFile, field: str, rows: float = math.inf) -> list[StoredSheet]:
    """The visible sheets, until one has that many rows."""
    content = _Content(field)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = content.enter, content.leave
    parser.CharacterDataHandler, parser.EntityDeclHandler = content.read_text, content.refuse
    pieces = 0
    for chunk in _chunks(archive):
        parser.Parse(chunk)
        pieces += chunk.count(b"<") + chunk.count(b"=")
        check_size(
            "pieces", pieces - PIECES_OF_A_VALUE * content.values, limits.INDEX_ENTRIES, field
        )
        if content.top >= rows:
            break
    else:
        parser.Parse(b"", True)
    check_span(content.visible_sheets, field)
    return [StoredSheet(blocks) for blocks in content.visible_sheets]


def _chunks(archive: zipfile.ZipFile) -> Iterator[bytes]:
    with archive.open("content.xml") as text:
        yield from iter(partial(text.read, CHUNK_BYTES), b"")


def _count_sheets(archive: zipfile.ZipFile, field: str) -> int:
    """Also refuses whatever shows without parsing, which takes ten times as long."""
    sheets = tags = rows = unbroken = 0
    ending = b""
    for chunk in _chunks(archive):
        sheets += len(_find_sheets(ending[-len("<table:table") :] + chunk))
        tags, rows = tags + chunk.count(b"<"), rows + chunk.count(b"<table:table-row")
        check_size("pieces", tags, limits.WORKBOOK_CELLS, field)
        check_size("rows", rows - 1, limits.ROWS, field)
        unbroken, ending = (
            0 if b"<" in chunk else unbroken + len(chunk),
            (ending + chunk[-99:])[-99:],
        )
        if unbroken > LONGEST_TAG:
            raise unreadable("damaged", field)
    if not _ends_like_content(ending):
        raise unreadable("damaged", field)
    return sheets


class _Content:
    """Follows the XML's events."""

    def __init__(self, field: str) -> None:
        self.field = field
        self.visible_sheets: list[Blocks] = []
        self.sheet = Blocks("")
        self.sheet_count = self.values = self.depth = 0
        self.style = ""
        self.hidden_styles: set[str] = set()
        self.top = self.bottom = self.column = 0
        self.cell: dict[str, str] | None = None
        self.cell_depth = 0
        self.text = ""
        self.is_in_paragraph = False

    def refuse(self, *_: object) -> None:
        raise unreadable("damaged", self.field)

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            self.refuse()
        if self.cell is not None:
            if self.depth == self.cell_depth + 1:  # those of a comment or a drawing lie deeper
                self.is_in_paragraph = tag == "text:p"
            if tag in GAPS:
                self.read_text(" ")
        elif tag in CELLS:
            self.cell, self.cell_depth = attributes, self.depth
            self.text, self.is_in_paragraph = "", False
        elif tag == "table:table-row":
            self._begin_row(attributes)
        elif tag == "table:table":
            self._begin_sheet(attributes)
        elif tag == "style:style":
            self.style = attributes.get("style:name", "")
        elif attributes.get("table:display") == "false" and tag == "style:table-properties":
            self.hidden_styles.add(self.style)

    def read_text(self, text: str) -> None:
        if self.is_in_paragraph and len(self.text) <= LONGEST_CELL:
            self.text += text

    def leave(self, _: str) -> None:
        if self.cell is not None and self.depth == self.cell_depth:
            self._end_cell(self.cell)
            self.cell, self.is_in_paragraph = None, False
        self.depth -= 1

    def _begin_sheet(self, attributes: dict[str, str]) -> None:
        self.sheet, self.bottom = Blocks(attributes.get("table:name", "")), 0
        self.sheet_count += 1
        check_size("sheets", self.sheet_count, limits.WORKBOOK_SHEETS, self.field)
        if attributes.get("table:style-name") not in self.hidden_styles:
            self.visible_sheets.append(self.sheet)

    def _begin_row(self, attributes: dict[str, str]) -> None:
        self.top, self.column = self.bottom, 0
        self.bottom += _count(attributes, "table:number-rows-repeated")
        if attributes.get("table:visibility") in ("collapse", "filter"):
            self.sheet.hidden_rows.append((self.top, self.bottom))

    def _end_cell(self, cell: dict[str, str]) -> None:
        top, left = self.top, self.column
        self.column += _count(cell, "table:number-columns-repeated")
        if (value := _value(cell, self.text.strip())) == "":
            return
        check_size("cells", self.bottom * self.column, limits.WORKBOOK_CELLS, self.field)
        self.values += 1
        self.sheet.add((top, left, self.bottom, self.column), value)
        rows = _count(cell, "table:number-rows-spanned")
        columns = _count(cell, "table:number-columns-spanned")
        if rows > 1 or columns > 1:
            self.sheet.merged.append((top, left, top + rows, left + columns))


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes[name]), 1) if name in attributes else 1


def _value(cell: dict[str, str], text: str) -> str | float:
    if cell.get("calcext:value-type") == "error":
        return ERROR
    if "office:value" in cell:
        return float(cell["office:value"])
    for name in WRITTEN_VALUES:
        if name in cell:
            return cell[name]
    is_unsaved = "table:formula" in cell and "office:value-type" not in cell and not text
    return UNSAVED if is_unsaved else cell.get("office:string-value") or text
