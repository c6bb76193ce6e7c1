"""Reading each kind of file: against the clean CSV, against fastexcel, and at its worst."""

import io
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context

import fastexcel
import polars as pl
import xlsxwriter

from benchmarks import data
from benchmarks.measuring import median_ms, memory_mb, peak_mb, print_table
from benchmarks.reading import read
from roccalc.errors import Refusal
from tests.reading.made_up_files import ods_cell, ods_file, ods_row, package_file, parquet_file

CHOSEN = {"label_column": "label", "score_column": "score"}


def ask(file: bytes, column: str = "label") -> None:
    """Up to the question of which columns to use."""
    with suppress(Refusal):
        read({"table": file, "label_column": column, "score_column": column})


def memory_to_read(inputs: dict[str, str | bytes]) -> int:
    idle = memory_mb("self")
    return round(peak_mb(lambda: read(inputs)) - idle)


def fresh_memory(inputs: dict[str, str | bytes]) -> int:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(memory_to_read, inputs).result()


def million_rows() -> Iterator[Sequence[object]]:
    frame = data.cases(data.MILLION)
    clean = partial(read, {"table": data.csv(frame)})
    for name, file in [
        ("Parquet", parquet_file(frame)),
        ("JSON records", frame.write_json().encode()),
        ("SPSS", package_file("sav", frame)),
        ("Stata", package_file("dta", frame)),
        ("SAS transport", package_file("xport", frame)),
    ]:
        question, ms, clean_ms = median_ms(
            partial(ask, file), partial(read, {"table": file}), clean, rounds=5
        )
        yield name, question, ms, f"{ms / clean_ms:.1f}×"


def wide_workbook() -> bytes:
    """200,000 rows of 20 columns, in shared strings and numbers as Excel writes them."""
    frame = data.with_word_labels(data.cases(200_000))
    frame = frame.with_columns(
        pl.Series(f"x{index}", data.RANDOM.random(len(frame)).round(3)) for index in range(18)
    )
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate([frame.columns, *frame.rows()]):
            sheet.write_row(index, 0, row)
    return file.getvalue()


def workbooks() -> Iterator[Sequence[object]]:
    book = wide_workbook()
    inputs = {"table": book, **CHOSEN}
    question, ms, peer_ms = median_ms(
        partial(ask, book),
        partial(read, inputs),
        lambda: fastexcel.read_excel(book).load_sheet(0).to_polars(),
        rounds=3,
    )
    yield "xlsx, 200,000 × 20", question, ms, f"{ms / peer_ms:.2f}×", fresh_memory(inputs)

    def block(label: int) -> str:
        scores = ods_cell(label / 2, 'table:number-columns-repeated="999"')
        return ods_row(label, scores, attributes='table:number-rows-repeated="4000"')

    tiny = ods_file(block(1), block(0))
    inputs = {"table": tiny, "label_column": "A", "score_column": "B"}
    times = median_ms(partial(ask, tiny, "A"), partial(read, inputs), rounds=3)
    yield "ods that spans 8,000 × 1,000", *times, "", fresh_memory(inputs)


def run() -> None:
    times = ("File", "Question, ms", "Reading, ms")
    print_table("A million rows in a file", (*times, "Of the clean CSV"), million_rows())
    print_table("Workbooks", (*times, "Of fastexcel alone", "Peak MB"), workbooks())


if __name__ == "__main__":
    run()
