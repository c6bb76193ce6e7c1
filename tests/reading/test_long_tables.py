"""Long data are judged by their ends. An odd cell in between must count all the same."""

import json

import numpy as np
import pytest

from roccalc.reading.tables import read_table
from tests.support import columns_read, compute, problem

ROWS, MIDDLE = 3_000, 1_500


def table(line, *, usual="{label};{row}.5", gap=None):
    lines = [usual.format(label=row % 2, row=row) for row in range(ROWS)]
    if gap:
        lines[3] = f"1;{gap}"
    lines[MIDDLE] = line
    return {"table": "\n".join(["y;p", *lines]), "label_column": "y", "score_column": "p"}


@pytest.mark.parametrize(
    ("usual", "line", "read"),
    [
        ("{label};{row},5", "1;1.200", (1, 1200)),
        ("{label};{row},5", "1;1.200,25", (1, 1200.25)),
        ("{label};{row}.5", "1;1,200", (1, 1200)),
        ("{label};{row}.5", "1.0;7", (1, 7)),
        ("{label};{row}.5", "+1;7;", (1, 7)),
        ("{label};{row}0", "0;2,5", (0, 2.5)),
        ("{label};{row}0", "0;12345678901", (0, 12_345_678_901)),
    ],
)
def test_a_less_plain_cell_is_read(usual, line, read):
    labels, scores = columns_read(**table(line, usual=usual), missing="none")
    assert (len(labels), (labels[MIDDLE], scores[MIDDLE])) == (ROWS, read)


@pytest.mark.parametrize(
    ("usual", "line", "code"),
    [
        ("{label};{row},5", "1;2.5", "not_a_number"),
        ("{label};{row}.5", "1;2,5", "not_a_number"),
        ("{label};{row}.5", "1;2.5;7", "ragged_row"),
        ("{label};{row}.5", "1;inf", "not_a_number"),
        ("{label};{row}.5", "2;0.5", "too_many_classes"),
        ("{label};{row}", "1;1.200", "ambiguous_number"),
    ],
)
def test_a_fault_is_named_with_its_row(usual, line, code):
    found = problem(**table(line, usual=usual))
    assert (found.code, found.row) == (code, MIDDLE + 2)


@pytest.mark.parametrize("line", ["NA;0,5", "1;NA", "1;", "1;#YOK", ";0,5", "1"])
def test_every_gap_is_counted(line):
    assert compute(**table(line, usual="{label};{row},5", gap="#YOK")).cases.dropped == 2


def test_gaps_that_close_a_group_are_counted():
    rows = [f"{row}.5,{'NA' if row in (2, ROWS - 1) else f'{row}.25'}" for row in range(ROWS)]
    columns = {"positive_scores_column": "ill", "negative_scores_column": "well"}
    assert compute(table="\n".join(["ill,well", *rows]), **columns).cases.dropped == 2


def test_early_gaps_do_not_hide_a_late_class():
    labels = np.arange(ROWS) % 2.0
    labels[[3, 5]], labels[MIDDLE] = np.nan, 2
    found = problem(labels=labels.tolist(), scores=list(range(ROWS)))
    assert (found.code, found.row) == ("too_many_classes", MIDDLE + 1)


LONG = 16_000
LABELS, SCORES = [row % 2 for row in range(LONG)], [row / 7 + 0.5 for row in range(LONG)]


def records(y, p):
    return [{"y": label, "note": "a b", "p": score} for label, score in zip(y, p, strict=True)]


def named(values):
    return {str(row): value for row, value in enumerate(values)}


SHAPES = {
    "records": records,
    "in an object": lambda y, p: {"about": {"runs": [1, 2]}, "rows": records(y, p)},
    "before a list": lambda y, p: {"rows": records(y, p), "classes": [0, 1]},
    "lists": lambda y, p: {"y": y, "note": ["a]"] * LONG, "p": p},
    "between lists of rows": lambda y, p: {"a": [[0]] * LONG, "y": y, "p": p, "b": [[1]] * LONG},
    "plain lists": lambda y, p: {"model": "a", "y": y, "p": p},
    "columns": lambda y, p: {"y": named(y), "p": named(p)},
    "columns in another order": lambda y, p: {"y": named(y), "p": dict(reversed(named(p).items()))},
    "index": lambda y, p: named(records(y, p)),
    "split": lambda y, p: {"columns": ["y", "p"], "data": list(zip(y, p, strict=True))},
}
ODD_SCORES = {0.25: 0.25, None: None, "NA": None, "0.25": 0.25, "0,25": 0.25, "a}": "", True: ""}


@pytest.mark.parametrize("style", [{}, {"separators": (",", ":")}, {"indent": 2}], ids=str)
@pytest.mark.parametrize("shape", SHAPES)
def test_long_json_gives_what_was_written(shape, style):
    """None is a gap, and "" a cell that is refused."""
    words = [["sağlam", "hasta"][label] for label in LABELS]
    for turn, (odd, meant) in enumerate(ODD_SCORES.items()):
        scores = [*SCORES[:MIDDLE], odd, *SCORES[MIDDLE + 1 :]]
        text = json.dumps(SHAPES[shape](words if turn % 2 else LABELS, scores), **style)
        assert {"y", "p"} <= read_table(text, "table").samples.keys()
        inputs = {"table": text, "label_column": "y", "score_column": "p"}
        if meant == "":
            assert problem(**inputs).code == "not_a_number"
            continue
        scores[MIDDLE] = meant
        cases = [(y, p) for y, p in zip(LABELS, scores, strict=True) if p is not None]
        assert list(zip(*columns_read(**inputs), strict=True)) == cases


@pytest.mark.parametrize(
    "document",
    [
        {"y": LABELS, "p": SCORES[1:]},
        {"train": records(LABELS, SCORES), "test": records(LABELS, SCORES)},
        {"columns": ["y", "p"], "data": [*zip(LABELS, SCORES, strict=True), (1, 0, 0.5), (1, 2)]},
        {"columns": ["y", "p"], "data": [*zip(LABELS, SCORES, strict=True), (1,), (1, 2)]},
    ],
    ids=["lengths", "two tables", "a long row", "a short row"],
)
def test_long_json_that_is_no_table(document):
    found = problem(table=json.dumps(document), label_column="y", score_column="p")
    assert found.key == "unreadable_file.json_shape"


LISTS = [("[", ", ", "]"), ("", ";", "\n"), ("", " ", ""), ("[tensor(", "), tensor(", ")]")]


def long_lists(form, odd):
    start, between, end = form
    labels, scores = ([*map(str, values)] for values in (LABELS * 2, SCORES * 2))
    scores[MIDDLE] = odd
    return {
        "labels": start + between.join(labels) + end,
        "scores": start + between.join(scores) + end,
    }


@pytest.mark.parametrize("form", LISTS)
@pytest.mark.parametrize("odd", ["7", "1e-3", "nan", "None"])
def test_long_lists_give_what_was_written(form, odd):
    scores = SCORES * 2
    scores[MIDDLE : MIDDLE + 1] = [float(odd)] if odd[0].isdigit() else []
    assert columns_read(**long_lists(form, odd))[1] == scores


@pytest.mark.parametrize("form", LISTS)
@pytest.mark.parametrize("odd", ["0,25", "0. 25", "1  2", "1O"])
def test_a_fault_in_a_long_list_is_refused(form, odd):
    assert problem(**long_lists(form, odd)).code in ("not_a_number", "length_mismatch")


def test_json_columns_line_up_when_they_are_read_one_by_one():
    backwards = dict(reversed(named(range(LONG)).items()))
    text = json.dumps(
        {"id": backwards, "y": named(LABELS), "p": dict(reversed(named(SCORES).items()))}
    )
    table = read_table(text, "table")
    y, p = (table.load([name])[0].cells for name in ("y", "p"))
    assert set(zip(y, p, strict=True)) == set(zip(LABELS, SCORES, strict=True))
