"""A closing row of totals. Among labels it shows as a stray class; among numbers nothing would."""

from collections.abc import Collection
from dataclasses import replace

from roccalc.data.names import fold
from roccalc.reading.column import Column
from roccalc.reading.likeness import holds_words
from roccalc.reading.sources import Source

TOTALS = {
    *("total", "totals", "grand total", "sum"),
    *("summe", "gesamt", "insgesamt", "gesamtergebnis"),
    *("toplam", "genel toplam"),
}
# No case is called so, though a model may be.
AVERAGES = {"mean", "average", "median", "mittelwert", "durchschnitt", "ortalama", "medyan"}


def without_total_row(source: Source, words: Collection[str]) -> Source:
    """With that row emptied, if the table's first column names one."""
    if source.table is None:
        return source
    first = next(iter(source.table.samples))
    is_used = first in (column.name for each in source.columns.values() for column in each)
    if is_used and not holds_words(source.table, first):
        return source
    names = source.table.load([first])[0].as_text().str.strip_chars(" :")
    filled = names.ne("").arg_true()
    if filled.is_empty() or fold(names[filled[-1]]) not in words:
        return source
    if names.eq(names[filled[-1]]).sum() > 1:  # a category, as in "partial" and "total"
        return source
    columns = {r: [_emptied(c, filled[-1]) for c in each] for r, each in source.columns.items()}
    return replace(source, columns=columns)


def _emptied(column: Column, index: int) -> Column:
    cells = column.read_text() if column.read_text else column.cells
    numbers = None if column.numbers is None else column.numbers.clone().scatter(index, None)
    return replace(
        column, cells=cells.clone().scatter(index, None), numbers=numbers, read_text=None
    )
