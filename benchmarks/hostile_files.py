"""Made-up files that are cut off, damaged or built to swell, each within the limit on a request."""

import io
import struct
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
import polars as pl
import xlwt

from benchmarks import data
from roccalc.limits import MEGABYTE, ROWS
from tests.reading.made_up_files import ODS, ods_row, package_file, parquet_file, xlsx_file
from tests.support import ROOT

Makers = Iterator[tuple[str, Callable[[], bytes]]]

# Just below the limits on what is unpacked, and on a request.
UNPACKED, SENT = 250 * MEGABYTE, 60 * MEGABYTE
FIRST_ROWS = [["label", "score"], [1, 0.5], [0, 0.25]]
SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"


def many(piece: str, size: int = UNPACKED) -> bytes:
    return piece.encode() * (size // len(piece))


def packed(members: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx_with(part: str, before: str, filling: Callable[[], bytes], *, is_cut: bool) -> bytes:
    with zipfile.ZipFile(io.BytesIO(xlsx_file(FIRST_ROWS))) as book:
        members = {name: book.read(name) for name in book.namelist()}
    start, found, rest = members[part].partition(before.encode())
    return packed(members | {part: start + filling() + (b"" if is_cut else found + rest)})


def xlsx_files() -> Makers:
    def filled(part: str, before: str, piece: str, size: int = UNPACKED) -> Callable[[], bytes]:
        return partial(xlsx_with, part, before, partial(many, piece, size), is_cut=False)

    def texts() -> bytes:
        cells = '<row><c t="str"><v>&lt;%d&amp;</v></c><c><v>1</v></c></row>'
        return "".join(cells % index for index in range(10**6)).encode()

    def sheets() -> bytes:
        def more(book: Any, _: object) -> None:
            for _ in range(99):
                book.add_worksheet()

        with zipfile.ZipFile(io.BytesIO(xlsx_file([], finish=more))) as book:
            members = {name: book.read(name) for name in book.namelist()}
        full = "<sheetData>" + ("<row>" + "<c><v>1</v></c>" * 1_000 + "</row>") * 100
        filling = (b"<sheetData/>", f"{full}</sheetData>".encode())
        return packed({name: xml.replace(*filling) for name, xml in members.items()})

    rows = partial(filled, SHEET, "</sheetData>")
    row = "<row><c><v>1</v></c><c><v>0.5</v></c></row>"
    long_row = row.replace("0.5", "0." + "5" * 90)
    yield "too many rows", rows(row)
    yield "empty rows", rows("<row></row>")
    yield "empty rows without end tags", rows("<row/>")
    yield "empty cells", rows("<row>" + "<c/>" * 1_000 + "</row>")
    yield "rows of a million cells", rows("<row>" + "<c><v>1</v></c>" * 10**6 + "</row>")
    yield "rows of 400,000 cells", rows("<row>" + "<c><v>1</v></c>" * 400_000 + "</row>")
    yield "too many cells", rows("<row>" + "<c><v>1</v></c>" * 900 + "</row>")
    yield "rows of 90,000 cells", rows("<row>" + "<c><v>1</v></c>" * 90_000 + "</row>", 2**27)
    yield (
        "a million texts with entities",
        partial(xlsx_with, SHEET, "</sheetD", texts, is_cut=False),
    )
    yield "a hundred full sheets", sheets
    yield "comments", rows("<row>" + "<!---->" * 1_000 + "</row>")
    yield "cut off", partial(xlsx_with, SHEET, "</sheetD", partial(many, long_row), is_cut=True)
    merge = '<mergeCell ref="A2:B3"/>'
    yield "merged ranges that overlap", filled(SHEET, "<pageM", merge, 30 * MEGABYTE)
    yield "empty shared strings", filled(STRINGS, "</sst>", "<si></si>")
    yield "the same without end tags", filled(STRINGS, "</sst>", "<si/>" * 999 + "<si></si>")
    yield "styles", filled("xl/styles.xml", "</cellXfs>", "<xf/>")
    yield "spaces among the styles", filled("xl/styles.xml", "</cellXfs>", " ")


def ods_with(filling: Callable[[], bytes], *, is_cut: bool = False) -> bytes:
    start, end = ODS.format(rows="\0", styles="", more="").encode().split(b"\0")
    start += "".join(ods_row(*row) for row in FIRST_ROWS).encode()
    kind = b"application/vnd.oasis.opendocument.spreadsheet"
    return packed({"mimetype": kind, "content.xml": start + filling() + (b"" if is_cut else end)})


def ods_files() -> Makers:
    def filled(piece: str, size: int = UNPACKED, *, is_cut: bool = False) -> Callable[[], bytes]:
        return partial(ods_with, partial(many, piece, size), is_cut=is_cut)

    repeated = ods_row(1, 0.5, attributes='table:number-rows-repeated="999999999"')
    attributes = "".join(f' a{index}=""' for index in range(1_000))
    yield "too many tags", filled("<a/>")
    yield "nearly too many tags", filled("<a/>", 36 * MEGABYTE)
    yield "empty cells", filled("<table:table-cell/>", 170 * MEGABYTE)
    yield "attributes", filled(f"<a{attributes}/>")
    yield "entities", filled("&amp;")
    yield "one endless tag", lambda: ods_with(lambda: b'<a b="' + many("x") + b'"/>')
    yield "a row repeated a billion times", filled(repeated, 1_000)
    yield "cut off", filled(ods_row(1, 0.5), is_cut=True)


@cache
def xls_file() -> bytes:
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for index, row in enumerate([FIRST_ROWS[0], *data.cases(5_000).rows()]):
        for column, value in enumerate(row):
            sheet.write(index, column, value)
    book.save(file)
    return file.getvalue()


def changed(file: bytes, at: int, form: str, *values: int) -> bytes:
    new = struct.pack(form, *values)
    return file[:at] + new + file[at + len(new) :]


def xls_files() -> Makers:
    def circle(sector_field: int) -> bytes:
        """The chain of sectors that starts there leads back to itself."""
        file = xls_file()
        [sector] = struct.unpack_from("<i", file, sector_field) if sector_field else [0]
        [table] = struct.unpack_from("<i", file, 76 + 4 * (sector // 128))
        return changed(file, 512 * (table + 1) + 4 * (sector % 128), "<i", sector)

    def merged() -> bytes:
        """Over as many bytes as the record of a cell."""
        at = xls_file().index(struct.pack("<HH", 0x203, 14), 20_000)
        return changed(xls_file(), at, "<7H", 0xE5, 14, 1, 0, 65_535, 0, 255)

    def short_circle() -> bytes:
        """In the table of the short sectors, where a small workbook lies."""
        file = (ROOT / "tests/reading/files/made_up.xls").read_bytes()
        return changed(file, 512 * (struct.unpack_from("<i", file, 60)[0] + 1) + 24, "<i", 2)

    yield "a small sheet that runs in a circle", short_circle
    yield "a directory that runs in a circle", partial(circle, 48)
    yield "a sheet that runs in a circle", partial(circle, 0)
    yield "one range merged over the whole sheet", merged
    yield "cut off", lambda: xls_file()[:-50_000]


def package_files() -> Makers:
    def zeros(kind: str, rows: int, columns: int) -> bytes:
        more = {f"x{index}": 0.0 for index in range(columns - 2)}
        frame = pl.DataFrame({"label": np.arange(rows) % 2.0, "score": 1.0}).with_columns(**more)
        return package_file(kind, frame, **({"row_compress": True} if kind == "sav" else {}))

    def counted(kind: str, rows: int, stated: int) -> bytes:
        return changed(zeros(kind, rows, 2), 80, "<i", stated)

    def labelled() -> bytes:
        file = package_file("sav", data.cases(9), variable_value_labels={"label": {0: "a"}})
        return changed(file, file.index(struct.pack("<iid", 3, 1, 0)) + 4, "<i", 60_000_000)

    def stata(tag: bytes, form: str, value: int) -> bytes:
        file = zeros("dta", 100, 2)
        return changed(file, file.index(tag) + len(tag), form, value)

    yield "sav, cut off", lambda: zeros("sav", ROWS, 16)[:-1_000]
    yield "sav, more rows stated than there are", partial(counted, "sav", 100, ROWS)
    yield "sav, 60 million value labels stated", labelled
    yield "zsav, cut off", lambda: zeros("zsav", ROWS, 16)[:-1_000]
    yield "zsav, too many rows that are not stated", partial(counted, "zsav", 2 * ROWS, -1)
    yield "zsav, too many cells", partial(zeros, "zsav", ROWS // 2, 40)
    yield "dta, cut off", lambda: zeros("dta", ROWS, 3)[:-1_000]
    yield "dta, more rows stated than there are", partial(stata, b"<N>", "<q", ROWS)
    yield "dta, more columns stated than there are", partial(stata, b"<K>", "<H", 65_000)
    yield "xpt, cut off", lambda: zeros("xport", ROWS, 3)[:-1_001]


def parquet_files() -> Makers:
    def text(cell: str, rows: int = ROWS) -> bytes:
        labels = pl.repeat(cell, rows, dtype=pl.Categorical, eager=True)
        return parquet_file(pl.DataFrame({"label": labels, "score": 0.5}))

    def footer(entry: bytes, count: int) -> bytes:
        """A list of so many structures."""
        size = bytes(
            [count & 127 | 128, count >> 7 & 127 | 128, count >> 14 & 127 | 128, count >> 21]
        )
        listed = b"\x15\0\x19\xfc" + size + entry * count + b"\0"
        return b"PAR1" + listed + struct.pack("<i", len(listed)) + b"PAR1"

    yield "too many rows", partial(text, "a", 10 * ROWS)
    yield "one long text in every row", partial(text, "a" * 10_000)
    yield "a footer of empty entries", partial(footer, b"\0", 1_900_000)
    yield "a footer of long numbers", partial(footer, b"\x16" + b"\xff" * 9 + b"\1\0", 600_000)
    yield "a group for each row", lambda: parquet_file(data.cases(100_000), row_group_size=1)
    yield "cut off", lambda: parquet_file(data.cases(ROWS))[:-1_000]


def json_files() -> Makers:
    def filled(start: str, piece: str, end: str = "", size: int = SENT) -> Callable[[], bytes]:
        return lambda: start.encode() + many(piece, size) + end.encode()

    record, lists = '{"label":1,"score":0.5}', '{"label":[1,0],"score":[2,1],"more":['

    def keys() -> str:
        return "".join(f'"k{index}":0,' for index in range(4 * 10**6))

    yield "JSON, cut off", filled("[", record + ",", record[:9], 45 * MEGABYTE)
    yield "JSON, broken near its end", filled("[", record + ",", "x" + record + "]", 45 * MEGABYTE)
    yield "JSON, too many rows", filled("[", record + ",", record + "]")
    yield "JSON, empty records", filled("[" + record, ",{}", "]", 14 * MEGABYTE)
    yield "JSON, empty lists", filled(lists, "[],", "[]]}", 14 * MEGABYTE)
    yield "JSON, empty objects", filled(lists, "{},", "[]]}", 14 * MEGABYTE)
    yield "JSON, nested without end", filled('{"label":', "[", size=9 * MEGABYTE)
    yield "JSON, a list that is cut off", filled('{"label":[', '"ab",', size=48 * MEGABYTE)
    yield "JSON, four million keys", lambda: ("{" + keys() + record[1:]).encode()
    yield "JSON, the same further down", lambda: f'{{"a":{{"b":{{{keys()}"c":0}}}}}}'.encode()
    yield "JSON Lines, broken near its end", filled("", record + "\n", "x" + record, 45 * MEGABYTE)
    yield "JSON Lines, cut off", filled("", record + "\n", record[:9], 45 * MEGABYTE)
    yield "JSON Lines, empty records", filled(record, "\n{}", size=27 * MEGABYTE)
    yield "JSON Lines, empty lines", filled(record, "\n", record + "x")


def text_files() -> Makers:
    def filled(piece: str, start: str = "label,score\n1,0.5\n0,0.25\n") -> Callable[[], bytes]:
        return lambda: start.encode() + many(piece, SENT)

    yield "too many rows", filled("1,2\n")
    yield "empty lines", filled("\n")
    yield "one endless row", filled(",")
    yield "one endless cell", filled("x")
    yield "an open quotation mark", filled("1,2\n", 'label,score\n1,0.5\n0,"')
    yield "quotation marks", filled('"",')
    yield "spaces", filled(" ", "label  score\n1  0.5\n0  0.25\n")
    yield "bytes of no encoding", lambda: b"label,score\n" + b"1,\x81\xff\x8d\x90\n" * (SENT // 7)
    yield "random bytes", lambda: data.RANDOM.integers(1, 256, SENT, np.uint8).tobytes()


def makers() -> Makers:
    named = {"xlsx": xlsx_files, "ods": ods_files, "xls": xls_files, "Parquet": parquet_files}
    for kind, files in (named | {"Text": text_files}).items():
        yield from ((f"{kind}, {name}", make) for name, make in files())
    yield from package_files()
    yield from json_files()
