"""SPSS, Stata, SAS, Parquet and JSON, and files that cannot be read."""

import bz2
import gzip
import io
import json
import lzma
import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from roccalc import limits
from roccalc.errors import Refusal
from roccalc.reading.formats import kinds, readstat
from roccalc.reading.formats.isolation import isolated
from roccalc.reading.formats.workbooks import opening
from roccalc.reading.tables import read_table
from roccalc.report.file_messages import FILE_WORDS
from tests.reading.made_up_files import ods_file, package_file, parquet_file, xlsx_file, zip_file
from tests.support import columns_read, compute, made_up_cases, problem

READ = ([1, 1, 0, 0], [0.8, 1.234, 950, 0.125])
FRAME = pl.DataFrame({"y": READ[0], "p": READ[1]})
CHOSEN = {"label_column": "y", "score_column": "p"}
PACKAGES = ["sav", "zsav", "dta", "xport"]
WRITERS = {kind: partial(package_file, kind) for kind in PACKAGES} | {
    "parquet": parquet_file,
    "records": lambda frame: frame.write_json().encode(),
    "lines": lambda frame: frame.write_ndjson().encode(),
}


def many_cases(rows):
    labels, scores = made_up_cases(rows)
    return pl.DataFrame({"y": labels, "p": scores})


def why(table, **inputs):
    refused = problem(table=table, **inputs)
    assert refused.key in FILE_WORDS.messages or refused.code == "too_large"
    return refused.key


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("field", ["table", "labels"])
def test_each_format_gives_the_same_cases(kind, field):
    assert columns_read(**{field: WRITERS[kind](FRAME)}) == READ


@pytest.mark.parametrize("kind", WRITERS)
def test_a_long_file_gives_its_head_first_and_then_whole_columns(kind):
    frame = many_cases(readstat.FEW_CELLS // 10).with_columns(
        **{f"x{index}": pl.lit(index) for index in range(10)}
    )
    labels, scores = columns_read(table=WRITERS[kind](frame), **CHOSEN)
    assert labels == frame["y"].to_list()
    assert scores == pytest.approx(frame["p"].to_list(), rel=1e-14)  # SAS has IBM's floats


@pytest.mark.parametrize("kind", ["sav", "dta"])
def test_labels_and_titles_come_with_the_codes(kind):
    file = package_file(
        kind,
        pl.DataFrame({"y": [2, 2, 1, 1], "p": [3, 2, 2, 1]}),
        column_labels={"p": "Ağrı düzeyi"},
        variable_value_labels={"y": {1: "İyi", 2: "Kötü"}, "p": {1: "none", 3: "severe"}},
    )
    table = read_table(file, "table")
    labels, scores = table.load(["y", "p"])
    assert (labels.value_labels, labels.title) == ({"1": "İyi", "2": "Kötü"}, None)
    assert (scores.cells.to_list(), scores.title) == ([3, 2, 2, 1], "Ağrı düzeyi")
    assert table.first_rows[1] == ("2 = Kötü", "2")
    assert compute(table=file, positive="2").auc.value == 0.875


def test_codes_that_spss_declares_missing_are_missing():
    frame = pl.DataFrame({"y": [*"aabb", "x", "a", "b"], "p": [*READ[1], 1, 999, -5]})
    missing = {"y": ["x"], "p": [{"lo": -9, "hi": -1}, 999]}
    file = package_file("sav", frame, missing_ranges=missing)
    assert columns_read(table=file, positive="a") == READ


def test_statas_own_missing_values_and_single_precision():
    frame = pd.DataFrame({"y": [1, 1, 0, 0, 1], "p": np.float32([0.7, 0.3, 0.1, 0.2, 0.5])})
    file = io.BytesIO()
    frame.to_stata(file, write_index=False, version=114)
    dot_a = bytes.fromhex("0008007f")
    table = file.getvalue().replace(np.float32(0.5).tobytes(), dot_a)
    assert columns_read(table=table) == ([1, 1, 0, 0], [0.7, 0.3, 0.1, 0.2])


@pytest.mark.parametrize("kind", [*PACKAGES, "parquet"])
def test_a_date_is_no_score(kind):
    file = WRITERS[kind](FRAME.with_columns(day=date(2026, 5, 1)))
    assert read_table(file, "table").samples["day"][0] == "2026-05-01"
    assert problem(table=file, label_column="y", score_column="day").code == "not_a_number"


def test_an_impossible_date_or_letter_in_an_unused_variable_does_no_harm():
    frame = FRAME.with_columns(day=1e13, note=pl.lit("abcdef"))
    file = package_file("sav", frame, variable_format={"day": "DATE11"})
    assert columns_read(table=file, **CHOSEN) == READ
    assert columns_read(table=file.replace(b"abcdef", b"ab\xfe\xf0ef"), **CHOSEN) == READ


def test_statistics_files_need_no_pandas():
    script = (
        "import sys; sys.modules['pandas'] = None; import roccalc; "
        "print(roccalc.roc_auc(table=sys.stdin.buffer.read()).auc.value)"
    )
    reply = subprocess.run(
        [sys.executable, "-c", script], input=package_file("sav", FRAME), capture_output=True
    )
    assert reply.stdout.strip() == b"0.5"


@pytest.mark.parametrize(
    "unused",
    [
        pa.array([[1, 2]] * 4),
        pa.array([{"a": 1}] * 4),
        pa.array([[("a", 1)]] * 4, pa.map_(pa.string(), pa.int8())),
        pa.array([b"\xff"] * 4),
        pa.array([bytes(16)] * 4, pa.uuid()),
        pa.array([timedelta(1)] * 4),
        pa.array([datetime(2026, 1, 1)] * 4, pa.timestamp("us", "+03:00")),
        pa.array([2**63 - 1] * 4, pa.timestamp("us")),
        pa.array([2**31 - 1] * 4, pa.date32()),
        pa.array([1] * 4, pa.time64("us")),
        pa.array([Decimal("1.5")] * 4),
        pa.array([None] * 4),
    ],
    ids=lambda array: str(array.type),
)
def test_an_unused_parquet_column_of_any_type_does_no_harm(unused):
    file = io.BytesIO()
    pq.write_table(pa.table({"^.*$": unused, "y": READ[0], "p": READ[1]}), file)
    assert columns_read(table=file.getvalue(), **CHOSEN) == READ


@pytest.mark.parametrize(
    "options",
    [{}, {"data_page_version": "2.0", "compression": "gzip"}, {"row_group_size": 3}],
)
def test_parquet_from_pandas(options):
    frame = pd.DataFrame(
        {"y": pd.Categorical(["yes", "yes", "no", "no"]), "p": np.float32(READ[1])},
        index=[7, 3, 9, 1],
    )
    assert columns_read(table=frame.to_parquet(**options)) == READ


def test_parquet_whose_pages_hide_their_sizes():
    file, text = io.BytesIO(), FRAME.with_columns(pl.col("y").cast(pl.String))
    encoding = {"y": "DELTA_LENGTH_BYTE_ARRAY"}
    pq.write_table(
        text.to_arrow(), file, compression="none", use_dictionary=False, column_encoding=encoding
    )
    assert columns_read(table=file.getvalue()) == READ
    blocks_and_count = b"\x80\x01\x04\x04"
    assert blocks_and_count in file.getvalue()
    start = file.getvalue().index(blocks_and_count) + 3
    file.seek(start)
    file.write(b"\xff" * 7 + b"\x7f")
    assert why(file.getvalue()) == "unreadable_file.damaged"


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
@pytest.mark.parametrize("indent", [None, 2])
def test_json_from_pandas(orient, indent):
    text = pd.DataFrame(FRAME.to_dict(as_series=False)).to_json(orient=orient, indent=indent)
    assert columns_read(table=text, **CHOSEN) == READ
    assert columns_read(table=text.encode("utf-16"), **CHOSEN) == READ


def test_json_below_a_comment():
    assert columns_read(table=f"// [exported]\n{FRAME.write_json()}".encode("utf-8-sig")) == READ


def test_json_with_a_list_for_each_column():
    assert columns_read(table=json.dumps(FRAME.to_dict(as_series=False))) == READ


@pytest.mark.parametrize("note", ["a},{b", [{"a": 1}, {"p": 2}], {"p": 5}, float("nan"), "ğ\n"])
@pytest.mark.parametrize("as_lines", [False, True])
def test_an_unused_json_value_of_any_type_does_no_harm(note, as_lines):
    records = [{"note": note, **row} for row in FRAME.to_dicts()]
    text = "\n".join(map(json.dumps, records)) if as_lines else json.dumps(records)
    assert columns_read(table=text, **CHOSEN) == READ


@pytest.mark.parametrize(
    ("late", "scores"),
    [('"p": "0,5"', [0.5]), ('"p": NaN', []), ('"p": "NA"', []), ('"q": 1', []), ('"p": 7', [7])],
)
def test_a_json_column_may_change_its_type(late, scores):
    frame = many_cases(150)
    text = frame.write_ndjson() + '{"y": 1, ' + late + "}"
    assert columns_read(table=text)[1] == [*frame["p"], *scores]


@pytest.mark.parametrize("as_lines", [False, True])
@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": "), (" , ", " : ")])
@pytest.mark.parametrize(
    "late",
    [
        *(
            {"y": word, "p": 1, "b": True}
            for word in ["ğ", "a,b", "1:2", "}", '","p":5}', "", None]
        ),
        {"p": 1, "y": "a", "b": False},
        {"y": "a", "b": None},
        {"y": "a", "p": None, "b": None},
        {"y": "a", "p": -1e-7, "b": False, "more": {"p": 3}},
        {},
    ],
    ids=str,
)
def test_records_unlike_the_first_are_read_as_they_are(late, separators, as_lines):
    plain = [{"y": "a", "p": index / 7, "b": index > 9} for index in range(120)]
    records, write = [*plain, late, *plain], partial(json.dumps, separators=separators)
    text = "\n".join(map(write, records)) if as_lines else write(records)
    for column in read_table(text, "table").load(["y", "p", "b"]):
        written = (record.get(column.name) for record in records)
        assert column.cells.to_list() == [write(v) if isinstance(v, bool) else v for v in written]


def test_a_json_key_that_comes_late_can_be_named():
    text = '{"y": 1, "a": 1}\n' * 150 + FRAME.write_ndjson()
    assert columns_read(table=text, **CHOSEN) == READ


@pytest.mark.parametrize(
    ("text", "key", "details"),
    [
        ('{"y": 1, "p": 2}\n{"y": 0, "p": }', "json", {"line": 2}),
        ('[{"y": 1, "p": 2},\n{"y": 0, "p": 1},\n', "json", {"line": 3}),
        ('{"y": 1, "p": 2}\n' * 150 + '{"y": 0, "p', "json", {"line": 151}),
        ('{"y": ' + "[," * 10 + "[ " * 100_000, "json", {"line": 1}),
        ('{"y": ' + "[ " * 100_000, "json", {"line": 1}),
        ('{"y": 1, "p": 2}\n' * 150 + '{"y": 0, "p": 0,5}', "json", {"line": 151}),
        ('{"y": 1, "x": 1, "p": 2}\n' * 150 + '{"y": 0, "x": 1, "p": 0,5}', "json", {"line": 151}),
        ('{"y": [1, 0, 1], "p": [1, 2]}', "json_shape", {}),
        ('{"a": [{"y": 1}], "b": [{"y": 0}]}', "json_shape", {}),
    ],
    ids=range(9),
)
def test_json_that_is_no_table(text, key, details):
    refused = problem(table=text, **CHOSEN)
    assert (refused.variant, refused.details) == (key, details)


OLE = b"\xd0\xcf\x11\xe0" + bytes(600)
R_DATA = b"X\n\0\0\0\3" + bytes(40)


@pytest.mark.parametrize(
    ("file", "variant"),
    [
        (b"%PDF-1.7\n1 0 obj", "document"),
        (zip_file({"word/document.xml": ""}), "document"),
        (OLE + "WordDocument\0".encode("utf-16-le"), "document"),
        (b"<html><table><tr><td>1", "document"),
        (b"\xff\xd8\xff\xe0", "image"),
        *((pack(R_DATA), "r_data") for pack in (bytes, gzip.compress, bz2.compress, lzma.compress)),
        (gzip.compress(b"y,p\n1,2"), "archive"),
        (zip_file({"data.csv": "y,p"}), "archive"),
        (zip_file({"outputViewer0000000000.xml": ""}), "spss_output"),
        (b"SQLite format 3\0", "program"),
        (OLE + "EncryptedPackage\0".encode("utf-16-le"), "password"),
        (ods_file(manifest="<manifest:encryption-data/>"), "password"),
        (b"\x1c" + bytes(7) + b"ENCRYPTEDSAV", "password"),
        (OLE, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_told_why(file, variant):
    assert why(file) == problem(labels=file).key == f"unreadable_file.{variant}"


def test_every_kind_has_its_words():
    listed = (*kinds.FOREIGN, *opening.OTHER_ZIPS, *opening.OTHER_OLE_STREAMS)
    for _, variant, name in listed:
        assert ("%(value)s" in FILE_WORDS.messages[f"unreadable_file.{variant}"]) == bool(name)


@pytest.mark.parametrize("heading", ["BMI", "PAR1", "PARENT", "PK", "X", "II", "{score}", "BZh"])
def test_no_heading_passes_for_a_signature(heading):
    assert (
        columns_read(table=FRAME.select("p", "y").write_csv().replace("p", heading).encode())
        == READ
    )


@pytest.mark.parametrize("kind", [*PACKAGES, "parquet", "records"])
@pytest.mark.parametrize("lost", [30, 1_001])
def test_a_file_that_was_cut_off_is_refused(kind, lost):
    assert why(WRITERS[kind](many_cases(300))[:-lost]).startswith("unreadable_file")


def test_a_transport_file_cut_at_the_end_of_a_line_is_refused():
    file = package_file("xport", many_cases(300).with_columns(x=1))
    assert why(file[:-80]) == "unreadable_file.damaged"


@pytest.mark.parametrize("kind", ["parquet", "records", "xlsx"])
def test_damage_gives_a_result_or_a_refusal(kind):
    frame, draw = many_cases(150), random.Random(0)
    sound = xlsx_file([frame.columns, *frame.rows()]) if kind == "xlsx" else WRITERS[kind](frame)
    refused = 0
    for _ in range(60):
        file = bytearray(sound)
        file[draw.randrange(len(file))] = draw.randrange(256)
        refused += 1
        with suppress(Refusal):
            compute(table=bytes(file))
            refused -= 1
    assert refused


@pytest.mark.parametrize("kind", [*PACKAGES, "parquet", "lines"])
@pytest.mark.parametrize(("limit", "variant"), [("ROWS", "rows"), ("COLUMNS", "columns")])
def test_limits_hold_on_the_server_only(kind, limit, variant, monkeypatch):
    monkeypatch.setattr("roccalc.reading.formats.packages.isolated", lambda parse, *_: parse())
    monkeypatch.setattr(limits, limit, 1)
    file = WRITERS[kind](FRAME)
    assert why(file) == f"too_large.{variant}"
    with limits.lifted():
        assert columns_read(table=file) == READ


def test_a_refusal_comes_back_from_the_parsers_process():
    wide = pl.DataFrame({f"x{index}": [1] for index in range(limits.COLUMNS + 1)})
    assert why(package_file("zsav", wide)) == "too_large.columns"


@pytest.mark.parametrize("kind", ["zsav", "parquet", "dictionary"])
def test_a_file_that_swells_is_refused(kind, monkeypatch):
    monkeypatch.setattr("roccalc.reading.formats.packages.isolated", lambda parse, *_: parse())
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    ending = "" if kind == "dictionary" else pl.int_range(10_000).cast(pl.String)
    frame = pl.select(y=pl.lit("a" * 200) + ending, p=pl.int_range(10_000) % 2)
    file = WRITERS.get(kind, parquet_file)(frame)
    assert len(file) < limits.MEGABYTE / 10
    assert why(file, **CHOSEN) == "too_large.unpacked"


@pytest.mark.parametrize("dtype", [pl.Categorical, pl.Enum(["a" * 200])])
def test_categories_are_measured_before_they_become_text(dtype, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    file = parquet_file(pl.select(y=pl.lit("a" * 200, dtype), p=pl.int_range(10_000) % 2))
    table = read_table(file, "table")
    monkeypatch.delattr("roccalc.reading.formats.parquet.as_plain")
    with pytest.raises(Refusal) as caught:
        table.load(["y"])
    assert caught.value.problems[0].key == "too_large.unpacked"


@pytest.mark.parametrize(
    ("parse", "key"),
    [
        (os.abort, "unreadable_file.damaged"),
        (partial(sum, range(10**12)), "unreadable_file.damaged"),
        (partial(time.sleep, 60), "too_large.slow_file"),
        (partial(bytearray, 2 * limits.PARSER_BYTES), "too_large.memory"),
    ],
)
def test_a_parser_that_fails_takes_no_worker_along(parse, key, monkeypatch):
    if key == "too_large.slow_file":
        monkeypatch.setattr(limits, "PARSER_SECONDS", 0.2)
    with pytest.raises(Refusal) as caught, kinds.refusing_damage("table"):
        isolated(parse, "table")
    assert caught.value.problems[0].key == key
