"""Rows of a table that are no cases: a repeated heading, summaries such as Mean, and notes."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from roccalc.data.names import fold, tidy
from roccalc.data.remarks import Code, Remark
from roccalc.data.roles import TRUTH, Kind, Roles, of_kind
from roccalc.reading.cells import is_missing, is_number
from roccalc.reading.column import Column
from roccalc.reading.formats.delimited import TextGrid
from roccalc.reading.layout import CLOSING_ROWS, is_mostly_numeric
from roccalc.reading.rearranged import is_filled
from roccalc.reading.sources import Source
from roccalc.reading.tables import Table
from roccalc.stats.sweep import Flags

TOTALS = "totals?|sum|summe|gesamt|insgesamt|gesamtergebnis|gesamtsumme|toplam"
# Each of these may also be somebody's name or initials, or the last of some bands.
DOUBTFUL = (
    "min|max|maks|n|mw|ort|mod|mode|modus|ø|σ|range|lowest|highest|mittel"
    "|en (?:düşük|yüksek|küçük|büyük|az|çok)"
)
SUMMARY = (
    f"{TOTALS}|{DOUBTFUL}|subtotal|mean|average|avg|median|minimum|maximum|count|sd|sem|std|stdev"
    "|deviation|variance|iqr|q1|q3|zwischensumme|mittelwert|durchschnitt|anzahl|stabw|varianz"
    "|standardabweichung|spannweite|ortalama|ortanca|medyan|maksimum|ss|sapma|varyans"
)
QUALIFIERS = "grand|genel|ara|overall|standard|standart|dev|abw|error|hata|value|wert|değer"
NAMED_ROWS = 8
CAPTION_COLUMNS = 8
# A long table is searched throughout only if one of its ends has a summary.
END_ROWS, END_BYTES = 500, 8_000

_MENTION = rf"(?i)\b({SUMMARY})\b"
_is_summary_word = re.compile(SUMMARY).fullmatch
_is_caption = re.compile(rf"(\W*({SUMMARY}|{QUALIFIERS})\b)+\W*(\(.*\))?").fullmatch
_is_subtotal = re.compile(rf"({TOTALS}|subtotal) .*|.* ({TOTALS}|subtotal)").fullmatch
_is_id = re.compile(r"\D{0,8}\d[\d\W]*").fullmatch
_is_prose = re.compile(r"\s*[*#†]|\S+:|(\S+\s+){2}\S").match


def names_total(caption: str) -> bool:
    return bool(re.fullmatch(rf"((?:{QUALIFIERS}) )?({TOTALS})\W*", fold(caption)))


def without_stray_rows(source: Source, table: Table, roles: Roles) -> Source:
    """Each is named in a remark. A model may be called Mean, so none counts as a summary."""
    source = _passing_over(source, "repeated_heading", _repeated_headings(source, table))
    if not of_kind(source.columns, Kind.NAMES) and (summaries := dict(_summaries(source, table))):
        captions = tuple(dict.fromkeys(summaries.values()))[:NAMED_ROWS]
        rest = source.without(_flags(source, [*summaries]), Remark("summary_rows", captions))
        # Without classes, replies have always counted such a row among the dropped ones.
        source = rest if of_kind(roles, *TRUTH) else replace(rest, is_aside=source.is_aside)
    return _passing_over(source, "notes", _notes(source, table))


def caption_positions(table: Table) -> list[int]:
    """The columns that it takes to find the summaries. None, if there can be no summary."""
    columns = _searched_columns(table, {})
    texts = (column.cells for column in columns.values() if column.cells.dtype == pl.String)
    return [*columns] if any(map(_has_mention_at_an_end, texts)) else []


def _passing_over(source: Source, code: Code, rows: list[int]) -> Source:
    if not rows:
        return source
    first_row = source.all_columns[0].first_row or 1
    numbers = tuple(str(first_row + row) for row in rows[:NAMED_ROWS])
    more = ("…",) if len(rows) > NAMED_ROWS else ()
    return source.without(_flags(source, rows), Remark(code, numbers + more))


def _flags(source: Source, rows: list[int]) -> Flags:
    flags = np.zeros(len(source.all_columns[0]), dtype=np.bool_)
    flags[rows] = True
    return flags


def _repeated_headings(source: Source, table: Table) -> list[int]:
    """As where two files were joined. A column that is all numbers rules that out at no cost."""
    columns = source.all_columns
    if not table.has_headings or any(column.cells.dtype != pl.String for column in columns):
        return []
    rows = None
    for column in columns:
        heading = table.layout.headings[table.positions[str(column.name)]]
        cells = column.cells if rows is None else column.cells.gather(rows)
        is_heading = cells.is_in([heading, f" {heading}", f"\ufeff{heading}"]).fill_null(False)
        rows = is_heading.arg_true() if rows is None else rows.filter(is_heading)
        if rows.is_empty():
            break
    return [] if rows is None else rows.to_list()


def _summaries(source: Source, table: Table) -> Iterator[tuple[int, str]]:
    in_use = {table.positions[str(column.name)]: column for column in source.all_columns}
    has_caption = np.zeros(len(source.all_columns[0]), dtype=np.bool_)
    for position, column in _searched_columns(table, in_use).items():
        if column.cells.dtype == pl.String and not _holds_ordered_words(column, source):
            found = _summaries_in(column, is_used=position in in_use)
            yield from ((row, caption) for row, caption in found if not has_caption[row])
        has_caption |= is_filled(column)


def _searched_columns(table: Table, loaded: dict[int, Column]) -> dict[int, Column]:
    """A caption is the first thing in its row: mostly in the row names or the first two columns."""
    if not table.may_have_summaries or (
        isinstance(table.grid, TextGrid) and not _mentions_summary(table.grid, table.layout.start)
    ):
        return {}

    def load(positions: list[int]) -> dict[int, Column]:
        lacking = [position for position in positions if position not in loaded]
        read = table.grid.columns(lacking, table.layout) if lacking else []
        return {p: loaded[p] if p in loaded else read[lacking.index(p)] for p in positions}

    positions = [*table.positions.values()][:CAPTION_COLUMNS]
    columns = load([*dict.fromkeys([0, *positions[:2]])])
    has_begun = np.logical_or.reduce([is_filled(each)[-CLOSING_ROWS:] for each in columns.values()])
    return columns if has_begun.all() else columns | load(positions[2:])


def _holds_ordered_words(column: Column, source: Source) -> bool:
    """Among them, "average" is a score."""
    scored = (source.columns[role] for role in of_kind(source.columns, Kind.SCORES, Kind.NUMBERS))
    is_scores = any(column is each for columns in scored for each in columns)
    return is_scores and not is_mostly_numeric([*filter(None, column.first_texts(100))])


def _mentions_summary(grid: TextGrid, start: int) -> bool:
    """Saves reading a column of ids that is not in use."""
    head = " ".join(cell for row in grid.head[start:] for cell in row[:CAPTION_COLUMNS])
    tail = grid.text[-END_BYTES:].decode(errors="ignore").partition("\n")[2]
    words = {*re.findall(r"en \w+|[^\W\d_]+[13]?", f"{head} {tail}".lower())}
    return any(map(_is_summary_word, words))


def _has_mention_at_an_end(cells: pl.Series) -> bool:
    return pl.concat([cells.head(END_ROWS), cells.tail(END_ROWS)]).str.contains(_MENTION).any()


def _summaries_in(column: Column, *, is_used: bool) -> Iterator[tuple[int, str]]:
    cells = column.cells
    if not _has_mention_at_an_end(cells):
        return
    rows = cells.cast(pl.Int64, strict=False).is_null().arg_true()  # faster than searching ids
    rows = rows.filter(cells.gather(rows).str.contains(_MENTION)).head(END_ROWS)
    captions = {row: tidy(cells[row]) for row in rows}
    first = enumerate(column.first_texts(END_ROWS))
    others = [cell for row, cell in first if cell and row not in captions]
    if not is_used and 2 * sum(map(bool, map(_is_id, others))) > len(others):
        yield from (
            (r, c) for r, c in captions.items() if _is_caption(fold(c)) or _is_subtotal(fold(c))
        )
    elif others:
        captions = {row: caption for row, caption in captions.items() if _is_caption(fold(caption))}
        yield from _closing(captions, np.append(is_filled(column), False))


def _closing(captions: dict[int, str], has_cell: Flags) -> Iterator[tuple[int, str]]:
    """Among words, "total" may be a category and "Max" a patient. A summary closes its block."""

    def closes(row: int) -> bool:
        after = row + 1
        while after in captions and captions[after] != captions[row]:
            after += 1
        return not has_cell[after]

    categories = {fold(caption) for row, caption in captions.items() if not closes(row)}
    for row, caption in captions.items():
        is_set_apart = not has_cell[row - 1] or row - 1 in captions or row + 1 in captions
        is_sure = is_set_apart or not re.fullmatch(DOUBTFUL, fold(caption))
        if is_sure and fold(caption) not in categories:
            yield row, caption


def _notes(source: Source, table: Table) -> list[int]:
    """Closing rows with text, yet no number and no value that the data above them have."""
    columns = source.all_columns
    height = len(columns[0])
    start = max(height - CLOSING_ROWS, 1)
    texts: dict[int, list[str]] = {}
    for row in reversed(range(start, height)):
        cells = [(column, _cell(column, row)) for column in columns]
        if any(_is_value(column, cell, row) for column, cell in cells):
            break
        texts[row] = [cell for _, cell in cells if not is_missing(cell)]
    if not any(texts.values()):
        return []
    is_empty = table.find_empty_rows()
    first_gap = min((row for row in texts if is_empty[row]), default=height)
    return sorted(
        row
        for row, cells in texts.items()
        if cells and (row > first_gap or (len(cells) == 1 and _is_prose(cells[0])))
    )


def _cell(column: Column, row: int) -> str:
    cell = column.cells[row]
    if cell is None and column.numbers is not None:
        cell = column.numbers[row]
    return "" if cell is None else str(cell).strip()


def _is_value(column: Column, cell: str, row: int) -> bool:
    if is_missing(cell):
        return False
    if is_number(cell) or column.cells.dtype != pl.String:
        return True
    return column.cells.index_of(column.cells[row]) != row
