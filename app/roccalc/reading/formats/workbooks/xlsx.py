"""The sheets of an xlsx file.

The usual readers decode every cell of a sheet, say nothing of hidden rows, and fail at Excel's
newer errors. Here Polars cuts the XML into rows, and decodes only the cells that are asked for.
"""

import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from string import ascii_uppercase
from xml.etree import ElementTree

import polars as pl

from roccalc import limits
from roccalc.errors import check_size, past_limit
from roccalc.reading.formats.kinds import unreadable
from roccalc.reading.formats.workbooks.blocks import (
    EPOCH_1900,
    EPOCH_1904,
    ERROR,
    UNSAVED,
    date_text,
)
from roccalc.reading.formats.workbooks.sheet import LONG_BYTES
from roccalc.reading.formats.workbooks.spreadsheet_xml import (
    attribute,
    cut_after,
    read_elements,
    text_of,
    unescaped,
)

TextReader = Callable[[pl.DataFrame], pl.Series | str]

WORKBOOK = "xl/workbook.xml"
BUILT_IN_DATES = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
WIDEST, ENTRY_BYTES = 16_384, 32
TRUE = ("1", "true")
# The rest of a cell after the start of its tag. It never runs on into the next cell.
CELL_REST = r"(?:[^<>]*[^/<>])?>(?:[^<]|<[^c/]|</[^c])*</c>"
OTHER_CELL_START = r'<c(?:[>/\t\r\n]| [^r]| r[^=]| r=[^"])'
HAS_VALUE = r"[^>]</[vt]>|<f[\s/>]"

_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general', re.IGNORECASE)


def holds_workbook(archive: zipfile.ZipFile) -> bool:
    return WORKBOOK in _member_names(archive)


def read_sheets(archive: zipfile.ZipFile, field: str) -> list["XlsxSheet"]:
    book = _Book(archive, field)
    sheets = book.about.findall("{*}sheets/{*}sheet")
    check_size("sheets", len(sheets), limits.WORKBOOK_SHEETS, field)
    visible = {
        # By part, so that no part is unpacked twice.
        book.parts.get(next(value for key, value in sheet.items() if key.endswith("}id"))): sheet
        for sheet in sheets
        if sheet.get("state", "visible") == "visible"
    }
    return [
        XlsxSheet(sheet.get("name", ""), book, part[1])
        for part, sheet in visible.items()
        if part and part[0] == "worksheet"
    ]


class _Book:
    """What the sheets share."""

    def __init__(self, archive: zipfile.ZipFile, field: str) -> None:
        self.archive, self.field, self._names = archive, field, _member_names(archive)
        self.about = self._tree(WORKBOOK)
        # The kind and the path of each part, by its id.
        self.parts = {
            part.get("Id"): (
                part.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/xl", part.get("Target", ""))).lstrip("/"),
            )
            for part in self._tree("xl/_rels/workbook.xml.rels")
        }
        self.epoch = EPOCH_1904 if self._is_set("workbookPr", "date1904") else EPOCH_1900
        self.is_uncalculated = self._is_set("calcPr", "fullCalcOnLoad")
        self.head_cells = 0

    def size_of(self, path: str) -> int:
        return self.archive.getinfo(self._names[path.lower()]).file_size

    def elements(self, path: str, tag: str) -> Iterator[pl.Series]:
        with self.archive.open(self._names[path.lower()]) as xml:
            yield from read_elements(xml, tag, self.field)

    @cached_property
    def shared_strings(self) -> pl.Series:
        """Still as XML."""
        strings = pl.Series(dtype=pl.String)
        for path in self._paths("sharedStrings"):
            for piece in self.elements(path, "si"):
                strings.append(cut_after(piece, "si"))
                check_size("pieces", len(strings), limits.WORKBOOK_CELLS, self.field)
        return strings

    @cached_property
    def date_styles(self) -> list[str]:
        found = []
        for path in self._paths("styles"):
            styles = self._tree(path)
            is_date = dict.fromkeys(map(str, BUILT_IN_DATES), True)
            for each in styles.iterfind("{*}numFmts/{*}numFmt"):
                code = _LITERALS.sub("", each.get("formatCode", "")[: limits.NAME_CHARACTERS])
                is_date[each.get("numFmtId", "")] = bool(re.search("(?i)[dmyhs]", code))
            formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            found = [str(index) for index, xf in formats if is_date.get(xf.get("numFmtId", ""))]
        return found

    def _paths(self, kind: str) -> list[str]:
        paths = (path for its_kind, path in self.parts.values() if its_kind == kind)
        return [path for path in paths if path.lower() in self._names][:1]

    def _is_set(self, tag: str, name: str) -> bool:
        return any(each.get(name) in TRUE for each in self.about.iterfind("{*}" + tag))

    def _tree(self, path: str) -> ElementTree.Element:
        check_size("pieces", self.size_of(path) // ENTRY_BYTES, limits.INDEX_ENTRIES, self.field)
        xml = self.archive.read(self._names[path.lower()])
        check_size("pieces", xml.count(b"<") + xml.count(b"="), limits.INDEX_ENTRIES, self.field)
        if b"<!ENTITY" in xml.replace(b"\0", b""):
            raise unreadable("damaged", self.field)
        return ElementTree.fromstring(xml)


class XlsxSheet:
    def __init__(self, name: str, book: _Book, path: str) -> None:
        self.name, self._book, self._path = name, book, path
        self.is_long = book.size_of(path) > LONG_BYTES

    @property
    def merged(self) -> pl.DataFrame:
        return self._whole[1]

    @cached_property
    def height(self) -> int:
        rows = self._whole[0]
        return rows["row"][-1] + 1 if len(rows) else 0

    @property
    def hidden_rows(self) -> pl.Series:
        return self._whole[0].filter("is_hidden")["row"]

    def first_cells(self, rows: int) -> pl.DataFrame:
        first = pl.Series(dtype=pl.String)
        for piece in self._book.elements(self._path, "row"):
            first = pl.concat([first, cut_after(piece, "row").head(rows - len(first))])
            if len(first) == rows:
                break
        # Decoding more would take seconds, and no program writes them.
        sizes = first.str.count_matches(r"<c[\s/>]")
        if (sizes > WIDEST).any():
            raise past_limit("columns", limits.COLUMNS, self._book.field)
        self._book.head_cells += int(sizes.sum())
        check_size("pieces", self._book.head_cells, limits.INDEX_ENTRIES, self._book.field)
        found = _number_rows(first)
        # A stray cell far away is named as such, and not as a table of one column.
        if len(far := found.filter(pl.col("row") >= rows).tail(1)):
            self._decode(self._find_cells(far, None))
        return self._decode(self._find_cells(found.filter(pl.col("row") < rows), None))

    def cells(self, columns: Sequence[int] | None, rows: pl.Series | None = None) -> pl.DataFrame:
        found = self._whole[0]
        if rows is not None:
            found = found.filter(pl.col("row").is_in(rows.implode()))
        return self._decode(self._find_cells(found, columns))

    @cached_property
    def _whole(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The rows that hold something, still as XML, and the merged ranges that follow them."""
        rows, count, last = [], 0, pl.Series(dtype=pl.String)
        for last in self._book.elements(self._path, "row"):
            rows.append(cut_after(last, "row"))
            count += len(rows[-1])
            check_size("rows", count, limits.ROWS, self._book.field)
        if not last.str.contains(r"</worksheet>\s*$").all():
            raise unreadable("damaged", self._book.field)
        tags = last.str.extract_all(r"<mergeCell\s[^>]*>").explode().to_frame("tag")
        corners = attribute(pl.col("tag"), "ref").str.extract_groups(
            r"^(?<left>[A-Z]{1,3})(?<top>\d{1,9}):(?<right>[A-Z]{1,3})(?<bottom>\d{1,9})$"
        )
        merged = tags.select(corners.struct.unnest()).drop_nulls()
        return _number_rows(pl.concat(rows)), merged.select(
            top=pl.col("top").cast(pl.Int64) - 1,
            left=_column_index(merged["left"]),
            bottom=pl.col("bottom").cast(pl.Int64),
            right=_column_index(merged["right"]) + 1,
        )

    def _find_cells(self, rows: pl.DataFrame, columns: Sequence[int] | None) -> pl.DataFrame:
        """Nearly all programs name each cell first, so that most can be passed over by name."""
        if columns is not None:
            letters = "|".join(_column_names()[column] for column in columns)
            named = _matches(rows, rf'<c r="(?:{letters})\d{CELL_REST}|{OTHER_CELL_START}')
            if named["xml"].str.ends_with("</c>").all():
                if len(named) > len(rows) * len(columns):
                    raise unreadable("damaged", self._book.field)  # cells with one name
                name = pl.col("xml").str.slice(len('<c r="'), 3).str.strip_chars_end('0123456789"')
                return named.with_columns(column=_column_index(named.select(name).to_series()))
        count = rows["xml"].str.count_matches(r"<c[\s/>]").sum()
        check_size("cells", int(count), limits.WORKBOOK_CELLS, self._book.field)
        cells = _matches(rows, rf"<c(?:\s[^<>]*)?/>|<c\b{CELL_REST}")
        names = cells.select(attribute(pl.col("xml"), "r").str.strip_chars_end("0123456789"))
        cells = cells.with_columns(column=_column_index(names.to_series()))
        if cells["column"].has_nulls():
            begins_row = pl.col("row").ne_missing(pl.col("row").shift())
            given = pl.col("column").fill_null(pl.when(begins_row).then(0))
            cells = cells.with_columns(_counted_on(given))
        return cells if columns is None else cells.filter(pl.col("column").is_in(columns))

    def _decode(self, cells: pl.DataFrame) -> pl.DataFrame:
        xml, kind, value = pl.col("xml"), pl.col("kind"), pl.col("value")
        is_formula = xml.str.contains("<f", literal=True) & xml.str.contains(r"<f[\s/>]")
        cells = (
            cells.lazy()
            .with_columns(
                kind=attribute(xml, "t").fill_null("n"),
                value=xml.str.extract(r"<v(?:\s[^>]*)?>[^<]+", 0).str.replace("^[^>]*>", ""),
                is_formula=is_formula,
            )
            .with_columns(
                number=pl.when(kind == "n").then(
                    value.str.strip_chars().cast(pl.Float64, strict=False)
                )
            )
            .collect(engine="streaming")
        )
        text = pl.Series("text", dtype=pl.String).extend_constant(None, len(cells))
        for where, read in self._text_readers(cells):
            places = cells.select(where.fill_null(False)).to_series().arg_true()
            if len(places):
                text = text.scatter(places, read(cells[places]))
        cells = cells.select("row", "column", text, pl.when(text.is_null()).then("number"))
        cells = cells.filter(pl.col("number").is_not_null() | (pl.col("text") != ""))
        spanned = cells.select((pl.max("row") + 1) * (pl.max("column") + 1)).item()
        check_size("cells", spanned or 0, limits.WORKBOOK_CELLS, self._book.field)
        return cells

    def _text_readers(self, cells: pl.DataFrame) -> Iterator[tuple[pl.Expr, TextReader]]:
        """Each kind of cell that is no number, with how to read it. Later ones win."""
        book, kind, value, number = self._book, pl.col("kind"), pl.col("value"), pl.col("number")
        yield number.is_null() & (kind != "s"), lambda c: unescaped(c["value"])
        yield (kind == "s") & value.is_not_null(), self._shared_text
        yield (kind == "inlineStr") & value.is_null(), lambda c: text_of(c["xml"])
        yield kind == "b", lambda c: c["value"].replace({"1": "true", "0": "false"})
        yield kind == "e", lambda _: ERROR
        if book.date_styles:
            style = attribute(pl.col("xml"), "s").fill_null("0")
            yield number.is_not_null() & style.is_in(book.date_styles), self._dates
        is_formula = pl.col("is_formula")
        is_unsaved = value.is_null() & ~kind.is_in(["str", "inlineStr"])
        if book.is_uncalculated and cells["is_formula"].any():
            # XlsxWriter saves 0 for every formula, and leaves the work to the spreadsheet.
            is_unsaved |= (~is_formula | number.eq_missing(0)).all().over("column")
        yield is_formula & is_unsaved, lambda _: UNSAVED

    def _shared_text(self, cells: pl.DataFrame) -> pl.Series:
        indices = cells["value"].str.strip_chars().cast(pl.UInt32)
        used = indices.unique().sort()
        return text_of(self._book.shared_strings.gather(used)).gather(used.search_sorted(indices))

    def _dates(self, cells: pl.DataFrame) -> pl.Series:
        days = cells["number"].unique()
        texts = [date_text(each, self._book.epoch) for each in days]
        return cells["number"].replace_strict(days, texts, return_dtype=pl.String)


def _member_names(archive: zipfile.ZipFile) -> dict[str, str]:
    return {name.replace("\\", "/").lower(): name for name in archive.namelist()}


def _number_rows(xml: pl.Series) -> pl.DataFrame:
    """Those that hold something. Each piece ends with a row, and may begin with empty ones."""
    start = pl.col("start")
    rows = (
        xml.to_frame("xml")
        .lazy()
        .with_columns(start=pl.col("xml").str.extract(r"<row(?:\s(?:[^>]*[^/>])?)?>", 0))
        .select(
            "xml",
            row=attribute(start, "r").cast(pl.Int64) - 1,
            is_hidden=attribute(start, "hidden").is_in(TRUE).fill_null(False),
            has_value=pl.col("xml").str.contains(HAS_VALUE),
        )
        .collect(engine="streaming")
    )
    if rows["row"].has_nulls():
        steps = pl.col("xml").str.count_matches(r"<row[\s/>]")
        rows = rows.with_columns(_counted_on(pl.col("row"), steps.cum_sum().cast(pl.Int64) - 1))
    rows = rows.filter("has_value")
    if (rows["row"] < 0).any():
        raise ValueError
    return rows if rows["row"].is_sorted() else rows.sort("row")


def _counted_on(given: pl.Expr, order: pl.Expr | None = None) -> pl.Expr:
    """A row or cell that does not say where it is follows the one before."""
    order = pl.int_range(pl.len()) if order is None else order
    return (given - order).forward_fill().fill_null(0) + order


def _matches(rows: pl.DataFrame, pattern: str) -> pl.DataFrame:
    found = rows.lazy().select("row", pl.col("xml").str.extract_all(pattern))
    return found.explode("xml").drop_nulls().collect(engine="streaming")


@cache
def _column_names() -> list[str]:
    """A, B, … Z, AA, … ZZZ."""
    return ["".join(name) for size in (1, 2, 3) for name in product(ascii_uppercase, repeat=size)]


def _column_index(letters: pl.Series) -> pl.Series:
    return letters.cast(pl.Enum(_column_names()), strict=False).to_physical().cast(pl.Int64)
