"""A head or an excerpt gives what the whole file gives, or else asks for that file."""

import json

import numpy as np
import polars as pl
import pytest

from roccalc import limits
from roccalc.calculators import BY_ID
from roccalc.calculators.shared.intake import Intake
from roccalc.data.slots import MAIN
from roccalc.errors import Refusal
from roccalc.reading.excerpts import Excerpt, Head, NeedsWholeFile, excerpt_of
from tests.reading.made_up_files import package_file, parquet_file, xlsx_file
from tests.support import made_up_cases, workbook

ROWS = 300
Y, P = made_up_cases(ROWS)
FRAME = pl.DataFrame(
    {
        "name": [f"Name{row}" for row in range(ROWS)],
        "y": Y,
        "p": [None if row % 50 == 7 else p for row, p in enumerate(P)],
        "q": np.random.default_rng(0).normal(size=ROWS),
        "dose": [0.5, 1.25, 2.5] * (ROWS // 3),
    }
)
CSV, SHEET = FRAME.write_csv().encode(), [FRAME.columns, *map(list, FRAME.rows())]
COLUMNS = {"label_column": "y", "score_column": "p"}
FILES = {
    "csv": CSV,
    "decimal commas": FRAME.write_csv(separator=";", decimal_comma=True).encode(),
    "a title, a gap and a mean": b"A study\n\n" + CSV + b"\nMean,0.4,0.45,0.1,1.4\n",
    "json": FRAME.write_json().encode(),
    "parquet": parquet_file(FRAME),
    "xlsx": xlsx_file([*SHEET, ["Last", 1, "0.25", 0, 1], ["Mean", 0.4, 0.45, 0.1, 1.4]]),
    "spss": package_file(
        "sav",
        FRAME,
        column_labels={"p": "Risk (%)"},
        variable_value_labels={"y": {0: "healthy", 1: "diseased"}},
    ),
}


def reading(table, calculator="roc-auc", **answers):
    """All that a page is made from, in a form that can be compared bit for bit."""
    intake = Intake(BY_ID[calculator])
    try:
        study = intake.read({"table": table, **answers})
    except Refusal as refusal:
        outcome = refusal.problems
    else:
        data = study.data
        columns = [vars(column) for column in data.all_columns] + [{"blank": data.is_blank}]
        exact = [
            [v.tobytes() if isinstance(v, np.ndarray) else v for v in c.values()] for c in columns
        ]
        outcome = study.options, study.notices, data.positive, data.remarks, exact
    reader = intake.readers[MAIN]
    shown = reader.selection.table
    return outcome, reader.choices, reader.selection.chosen, shown.first_rows, shown.sheets


def excerpt(table, calculator="roc-auc", **answers):
    intake = Intake(BY_ID[calculator])
    intake.read({"table": table, **answers})
    return excerpt_of(intake.readers[MAIN])


@pytest.mark.parametrize("kind", FILES)
def test_later_steps_read_an_excerpt_as_they_would_the_file(kind):
    file = FILES[kind]
    part = Excerpt(excerpt(file, **COLUMNS))
    for calculator, answers in [
        ("roc-auc", COLUMNS),
        ("roc-auc", COLUMNS | {"positive": "0", "direction": "lower", "threshold": "0,250"}),
        ("roc-auc", COLUMNS | {"missing": [str(P[0])]}),
        ("calibration", COLUMNS),
        ("markers", {"label_column": "y", "score_columns": ["p"]}),
    ]:
        assert reading(part, calculator, **answers) == reading(file, calculator, **answers)


@pytest.mark.parametrize("rows", [{"filter_min": "1"}, {"filter_values": ["1.25"]}])
def test_an_excerpt_has_the_column_of_a_filter(rows):
    part = Excerpt(excerpt(CSV, **COLUMNS, filter_column="dose", filter_max="2"))
    answers = COLUMNS | {"filter_column": "dose"} | rows
    assert reading(part, **answers) == reading(CSV, **answers)


@pytest.mark.parametrize(
    "scores",
    [
        "0.25 -0.00 0.00 -1.75",
        "0.1 0.7 0.30000000000000004 0.3",
        "0.5 1e22 -1e-9 5e-324",
        "0.5 2147483648.5 4294967296 0.000000001",
    ],
)
def test_every_bit_of_a_score_comes_back(scores):
    file = "y,p\n" + "".join(f"{row % 2},{p}\n" for row, p in enumerate(scores.split()))
    assert reading(Excerpt(excerpt(file)), **COLUMNS) == reading(file, **COLUMNS)


def test_an_excerpt_leaves_the_other_columns_behind():
    packed = excerpt(xlsx_file(SHEET), **COLUMNS).partition(b"\n")[2]
    assert pl.read_parquet(packed).columns == ["empty rows", "cells 1", "cells 2"]


@pytest.mark.parametrize(
    ("file", "first", "second"),
    [
        (CSV, {}, {"score_column": "q"}),
        (CSV, {}, {"score_column": "unknown"}),
        (CSV, {}, {"filter_column": "dose"}),
        (CSV, {}, {"decimal": "comma"}),
        (workbook(a=SHEET, b=SHEET[:40]), {"sheet": "a"}, {"sheet": "b"}),
        (workbook(a=SHEET, b=SHEET[:40]), {"sheet": "a"}, {}),
        (xlsx_file(SHEET, hidden=[3]), {"hidden_rows": "skip"}, {"hidden_rows": "use"}),
    ],
    ids=range(7),
)
def test_what_an_excerpt_cannot_know_needs_the_file(file, first, second):
    part = Excerpt(excerpt(file, **COLUMNS, **first))
    assert reading(part, **COLUMNS, **first) == reading(file, **COLUMNS, **first)
    with pytest.raises(NeedsWholeFile):
        reading(part, **COLUMNS | second)


def changed(description=None, frame=None):
    line, _, parquet = excerpt(CSV, **COLUMNS).partition(b"\n")
    line = json.dumps(json.loads(line) | (description or {})).encode()
    return line + b"\n" + (parquet_file(frame(pl.read_parquet(parquet))) if frame else parquet)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: b"",
        lambda: changed()[:-20],
        lambda: changed({"start": 5}),
        lambda: changed({"width": 10**9}),
        lambda: changed({"head": []}),
        lambda: changed({"titles": {"2": "a\0b"}}),
        lambda: changed({"decimals": {"cells 2": 20}}),
        lambda: changed(frame=lambda frame: frame.with_columns(pl.lit(2).alias("hidden rows"))),
        lambda: changed(frame=lambda frame: frame.with_columns(pl.lit("x").alias("numbers 2"))),
    ],
)
def test_a_damaged_excerpt_needs_the_file(damage):
    with pytest.raises(NeedsWholeFile):
        reading(Excerpt(damage()), **COLUMNS)


def test_an_excerpt_is_under_the_limit_on_rows():
    swollen = changed(frame=lambda frame: frame[np.zeros(limits.ROWS + 1, dtype=int)])
    with pytest.raises(Refusal) as caught:
        Intake(BY_ID["roc-auc"]).read({"table": Excerpt(swollen), **COLUMNS})
    assert (caught.value.problems[0].code, caught.value.problems[0].variant) == (
        "too_large",
        "rows",
    )


def head_of(file):
    assert len(file) > 160_000
    return Head(file[:160_000])


LONG = pl.concat([FRAME] * 20).rename({"dose": "Ölçüm"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1254"])
@pytest.mark.parametrize("calculator", ["roc-auc", "markers", "kendall-tau"])
def test_a_head_asks_about_the_columns_as_the_file_does(calculator, encoding):
    file = LONG.write_csv().encode(encoding)
    asked = reading(head_of(file), calculator)
    assert asked[0][0].code == "choose_columns"
    assert asked == reading(file, calculator)


@pytest.mark.parametrize(
    ("file", "answers"),
    [
        pytest.param(LONG.write_csv().encode(), COLUMNS, id="the columns are chosen"),
        pytest.param(b"y,p\n" + b"1,0.5\n0,0.25\n" * 20_000, {}, id="nothing to ask"),
        pytest.param(b"a,b\n" + b"0,0\n1,1\n" * 30_000 + b"1,2\n0,3\n1,4\n", {}, id="sorted rows"),
        pytest.param(b"\n" * 170_000 + CSV, {}, id="no table yet"),
        pytest.param(LONG.write_ndjson().encode(), {}, id="json"),
        pytest.param(LONG.write_csv().encode("utf-16"), {}, id="too little text"),
        pytest.param(package_file("sav", LONG.drop("Ölçüm")), {}, id="spss"),
    ],
)
def test_a_head_decides_nothing_else(file, answers):
    with pytest.raises(NeedsWholeFile):
        reading(head_of(file), **answers)
