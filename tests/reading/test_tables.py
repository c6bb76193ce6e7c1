import gzip
import io
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from roccalc import limits
from roccalc.calculators import BY_ID
from roccalc.calculators.shared.intake import Intake
from roccalc.data.roles import LABELS, SCORE
from roccalc.data.slots import MAIN
from roccalc.errors import Refusal
from tests.support import (
    columns_read,
    compute,
    far_flung_workbook,
    problem,
    repeating_ods,
    swelling_workbook,
    workbook,
)

READ = ([1, 1, 0, 0], [0.8, 0.25, 0.5, 0.125])
ROWS = [["outcome", "marker"], [1, 0.8], [1, 0.25], [0, 0.5], [0, 0.125]]
BODY = "1;0,8\n1;0,25\n0;0,5\n0;0,125"
FILES = Path(__file__).parent / "files"

TABLES = {
    "no heading": BODY,
    "tabs": BODY.replace(";", "\t"),
    "score first": "0.8,yes\n0.25,yes\n0.5,no\n0.125,no",
    "quoted decimal commas": 'y,p\n1,"0,8"\n1,"0,25"\n0,"0,5"\n0,"0,125"',
    "space after the separator": "y, p\n1, 0.8\n1, 0.25\n0, 0.5\n0, 0.125",
    "sep line": "sep=|\ny|p\n" + BODY.replace(";", "|"),
    "titles": "Study of 2026\nExported;2027\n\ny;p\n" + BODY,
    "title without a heading": "Study results\n" + BODY,
    "title wider than the table": "Study X;2026;final\ny;p\n" + BODY,
    "sodium": "Grup;Na\nvar;0,8\nvar;0,25\nyok;0,5\nyok;0,125",
    "frame with its size": "  y  p\n0 1 0.8\n1 1 0.25\n2 0 0.5\n3 0 0.125\n\n[4 rows x 2 columns]",
    "units row": "y;p\n;(mg/l)\n" + BODY,
    "heading in two lines": 'y;"marker\nin mg"\n' + BODY,
    "heading that is also a label": "hasta;değer\nhasta;0,8\nhasta;0,25\nsağlam;0,5\nsağlam;0,125",
    "year as a heading": "outcome;2026\n" + BODY,
    "empty rows and columns": ";;;\n;y;;p;\n;1;;0,8;\n;;;;\n\n;1;;0,25;\n;0;;0,5;\n;0;;0,125;\n;;",
    "trailing separator": "y;p\n" + BODY.replace("\n", ";\n"),
    "pandas index": ",y,p\n0,1,0.8\n1,1,0.25\n2,0,0.5\n3,0,0.125",
    "pandas default names": ",0,1\n0,1,0.8\n1,1,0.25\n2,0,0.5\n3,0,0.125",
    "R row names": '"y" "p"\n"1" 1 0.8\n"2" 1 0.25\n"3" 0 0.5\n"4" 0 0.125',
    "printed frame": "   y      p\n0  1  0.800\n1  1  0.250\n2  0  0.500\n3  0  0.125",
    "spaces and decimal commas": BODY.replace(";", " "),
    "aligned, with spaces in headings": (
        "is ill  my score\nyes     0,8\nyes     0,25\nno      0,5\nno      0,125"
    ),
    "fenced block": f"```csv\n{BODY}\n```\n",
    "text that starts like zlib": "x^2;p\n" + BODY,
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("field", ["table", "labels"])
def test_two_columns_need_no_question(table, field):
    assert columns_read(**{field: table}) == READ
    assert compute(**{field: table}).cases.dropped == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1254"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    lines = ["Tanı;Größe ölçümü", "DOĞRU;0,8", "DOĞRU;0,25", "YANLIŞ;0,5", "YANLIŞ;0,125"]
    table = line_end.join(lines).encode(encoding)
    assert columns_read(table=table) == READ
    assert compute(table=table).cases.score_column == "Größe ölçümü"


def test_a_table_wins_over_the_lists():
    result = compute(labels="1 0", scores="1 2", table=BODY)
    assert (result.cases.source, result.cases.total) == ("table", 4)


def suggestion(**inputs):
    intake = Intake(BY_ID["roc-auc"])
    with pytest.raises(Refusal, match="choose_columns"):
        intake.read(inputs)
    chosen = intake.selections[MAIN].chosen
    return *chosen[LABELS], *chosen[SCORE]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("id,sex,age,status,risk\n7,f,61,1,0.9\n9,m,45,0,0.2\n4,f,50,0,0.3", ("status", "risk")),
        ("Hasta No;Tanı;CRP\n1;var;5,5\n2;yok;<1\n3;yok;2,5", ("Tanı", "CRP")),
        ("patient_id,y\n17,1\n5,0\n23,0", ("y", "patient_id")),
        ("Fallnummer;krank\n17;1\n5;0\n23;0", ("krank", "Fallnummer")),
        ("PatID;y\n1045;1\n2210;0\n1307;0", ("y", "PatID")),
        ("ID;y\n7,00;1\n2,00;0\n5,00;0", ("y", "ID")),
        ("outcome,test\n1,positive\n0,negative\n0,positive", ("outcome", "test")),
        ("n,y\n1,1\n2,0\n3,0", ("y", "n")),
        ("guess,truth\n1,1\n1,0\n0,0", ("truth", "guess")),
        ("1,0,9\n1,0,35\n0,0,4", ("A", "C")),
    ],
)
def test_anything_else_is_a_question_with_a_suggestion(table, expected):
    assert suggestion(table=table) == expected


def test_columns_are_found_whatever_their_case_but_never_guessed():
    table = "Tanı;a;b\n" + BODY.replace("\n", ";7\n") + ";7"
    assert columns_read(table=table, label_column="TANI", score_column="A") == READ
    assert suggestion(table=table, label_column="Tanı", score_column="c") == ("Tanı", "a")
    assert suggestion(table=table, label_column="a", score_column="a") == ("a", "a")


def test_columns_with_one_heading_can_be_told_apart():
    table = "y,p,p\n1,9,0.8\n1,9,0.25\n0,9,0.5\n0,9,0.125"
    assert columns_read(table=table, label_column="y", score_column="p (C)") == READ


def test_sorted_rows_do_not_hide_which_column_is_which():
    table = "a,b\n" + "1,0\n" * 300 + "2,0\n3,1\n4,1\n"
    assert compute(table=table).cases.label_column == "b"


@pytest.mark.parametrize(
    "note", ['5" nail', "#REF!", "one, two, three", '"two\nlines"', "\x07", "1e999", "..."]
)
def test_a_fault_in_an_unused_column_does_not_matter(note):
    table = f"y,p,note\n1,0.8,ok\n1,0.25,{note}\n0,0.5\n0,0.125,ok"
    assert columns_read(table=table, label_column="y", score_column="p") == READ


@pytest.mark.parametrize("notes", [['"', '"'], ['"severe" pain', "ok"]])
def test_quotation_marks_that_enclose_nothing_are_text(notes):
    table = "y\tp\tnote\n1\t0.8\t{}\n1\t0.25\t{}\n0\t0.5\tx\n0\t0.125\ty".format(*notes)
    assert columns_read(table=table, label_column="y", score_column="p") == READ


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("y,income,p,note\n1,900,0.9,\n0,1,200,0.2,\n1,800,0.7,", 3),
        ("y,p,note\n1,12,5,\n0,10,2,\n1,10,7,", 2),
        ("id;p;other;y\n1;50;9;1;1\n2;40;2;0;0\n3;33;7;1;0", 2),
    ],
)
def test_cells_that_have_shifted_are_refused(table, row):
    refused = problem(table=table, label_column="y", score_column="p")
    assert (refused.code, refused.row) == ("ragged_row", row)


def test_names_win_over_a_full_row_of_units():
    assert compute(table="krank;Troponin\nja/nein;ng/l\n" + BODY).cases.score_column == "Troponin"


def test_a_sheets_columns_keep_their_letters():
    book = workbook(data=[[None, 7, *row] for row in ROWS[1:]])
    assert columns_read(table=book, label_column="C", score_column="D") == READ


def test_a_row_with_nothing_but_unused_cells_counts_as_left_out():
    table = "name;y;p\nA;1;2\nB;;\n;;\nC;0;1\nD;NA;3"
    assert compute(table=table, label_column="y", score_column="p").cases.dropped == 2


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Title\n\ny;p\n1;0,8\n\n0;n.d.\n0;0,1\n1;0,3", ("not_a_number", 6)),
        ("yes;1O\nyes;0,8\nno;0,5\nno;0,1", ("not_a_number", 1)),
        ("y;p\nyes;pending\nno;0,8\nno;0,5\nyes;0,1", ("not_a_number", 2)),
        ("y;p\n1;0,8\n0;0,5\n1;0,7\n0;0,1\nOther;2,1", ("too_many_classes", 6)),
        ("y,p\n1,0,8\n1,0,25\n0,0,5\n0,0,125", ("ragged_row", 2)),
        ("y,p\n1,0.8\n1,0,25\n0,0.5\n0,0.125", ("ragged_row", 3)),
        ("krank;k.A.\ngesund;0,2\nkrank;0,7\ngesund;0,4", ("not_a_number", 1)),
        ("y   p\n1   0.8\n    0.25\n0   0.5\n0   0.1", ("ragged_row", 3)),
        ('y,p\n1,0.8\n1,0.25\n0,0.5\n0,"0.1\n0,0.2', ("unreadable_file", None)),
        ("    y    p\n0   1  0.8\n..  ..  ...\n99  0  0.1", ("cut_short", None)),
        ("y;p\n", ("empty", None)),
        (b"\n", ("empty", None)),
        ("0.8\n0.5\n0.1", ("one_column", None)),
        (gzip.compress(BODY.encode(), mtime=0), ("unreadable_file", None)),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", ("unreadable_file", None)),
        (workbook(data=ROWS)[:-200], ("unreadable_file", None)),
        (b"\xd0\xcf\x11\xe0" + bytes(600), ("unreadable_file", None)),
    ],
)
def test_refusals_count_rows_as_the_file_does(table, expected):
    refused = problem(table=table)
    assert (refused.code, refused.row) == expected


def test_grouped_rows_equal_the_cases_they_stand_for():
    table = "grade;bad;n\n2;1;1.200\n2;0;30\n1;1;50\n1;0;400\n3;1;0\n3;0;NA"
    grouped = compute(table=table, label_column="bad", count_column="n", bootstrap=50)
    labels, scores = [1] * 1200 + [0] * 30 + [1] * 50 + [0] * 400, [2] * 1230 + [1] * 450
    single = compute(labels=labels, scores=scores, bootstrap=50)
    assert (grouped.auc, grouped.points, grouped.bootstrap) == (
        single.auc,
        single.points,
        single.bootstrap,
    )
    assert (grouped.points_total, grouped.cases.dropped) == (3, 1)


@pytest.mark.parametrize(
    ("count", "code"), [("2,5", "not_a_count"), ("-1", "not_a_count"), ("1e30", "too_large")]
)
def test_counts_are_whole_and_bounded(count, code):
    table = f"y;p;n\n1;3;5\n0;2;{count}\n0;1;5"
    assert problem(table=table, label_column="y", count_column="n").code == code


@pytest.mark.parametrize("name", ["made_up.xls", "made_up.ods"])
def test_older_and_open_workbooks(name):
    """LibreOffice saved these from an xlsx file of ROWS under a title."""
    assert columns_read(table=(FILES / name).read_bytes()) == READ


def test_workbook_numbers_keep_every_digit_and_are_never_in_doubt():
    scores = [1.234, 950, 1e-12, 0.123456789012345]
    rows = [["Title"], [], [None, "ill", "p"], *([None, i < 2, s] for i, s in enumerate(scores))]
    assert columns_read(table=workbook(data=rows)) == ([1, 1, 0, 0], scores)


def test_numbers_stored_as_text_follow_the_rules_for_text():
    mixed = [ROWS[0], ["1", "0,8"], [1, 0.25], [0, " 0,5"], ["0", 0.125]]
    assert columns_read(table=workbook(data=mixed)) == READ
    doubtful = [ROWS[0], [1, "1.200"], [0, 950], [0, 800.5]]
    assert problem(table=workbook(data=doubtful)).code == "ambiguous_number"


def test_a_number_that_excel_turned_into_a_date_is_refused():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd. mmm"}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate([*ROWS, [1, date(2026, 5, 1)]]):
            sheet.write_row(index, 0, row)
    refused = problem(table=file.getvalue())
    assert (refused.code, refused.row) == ("not_a_number", 6)


def test_several_sheets_are_offered_and_mere_notes_are_not():
    book = workbook(notes=[["Read me"]], first=[ROWS[0], [1, 2], [0, 1], [0, 3]], second=ROWS)
    assert problem(table=book).choices == ("first", "second")
    assert columns_read(table=book, sheet="second") == READ
    assert columns_read(table=workbook(notes=[["Read me"]], empty=[], data=ROWS)) == READ


@pytest.mark.parametrize(
    ("make_inputs", "variant"),
    [
        (lambda: {"table": "1,2\n0,3\n1,4\n" * (limits.ROWS // 3 + 1)}, "rows"),
        (lambda: {"labels": "1 " * (limits.ROWS + 1), "scores": "1"}, "rows"),
        (lambda: {"labels": [1] * (limits.ROWS + 1), "scores": "1"}, "rows"),
        (lambda: {"table": ("1," * limits.COLUMNS + "1\n") * 3}, "columns"),
        (lambda: {"table": workbook(data=[[1] * (limits.COLUMNS + 1)])}, "columns"),
        (lambda: {"table": workbook(**{f"s{i}": [] for i in range(101)})}, "sheets"),
        (lambda: {"table": far_flung_workbook()}, "cells"),
        (lambda: {"table": repeating_ods(11_000, 1_000)}, "cells"),
        (lambda: {"table": repeating_ods(4_000, 1_000, sheets=3)}, "cells"),
        (lambda: {"table": (FILES / "far_flung.xls").read_bytes()}, "cells"),
        (lambda: {"table": swelling_workbook()}, "unpacked"),
        (lambda: {"labels": ["a" * 201, "b"], "scores": "1 2"}, "label"),
        (lambda: {"table": "y,p\n1,2\n0," + "x" * 2 * limits.UNBROKEN_CHARACTERS}, "label"),
        (lambda: {"labels": "['a'" + "," * 4 * limits.ROWS + "]", "scores": "1"}, "rows"),
    ],
)
def test_limits(make_inputs, variant):
    refused = problem(**make_inputs())
    assert (refused.code, refused.variant) == ("too_large", variant)
    assert "limit" in refused.details


def test_the_largest_table_is_read():
    table = "y,p\n" + "1,2\n0,3\n1,4\n0,1\n" * (limits.ROWS // 4)
    assert compute(table=table).cases.total == limits.ROWS


PLAIN_START = "y;p\n" + "1;0.75\n0;0.25\n1;0.4\n0;0.6\n" * 50


@pytest.mark.parametrize(
    ("late_cell", "score"), [("1.200", 1.2), (" 0.5 ", 0.5), ("−2", -2), ("1e2", 100)]
)
def test_any_form_of_number_may_follow_plain_decimals(late_cell, score):
    assert columns_read(table=f"{PLAIN_START}1;{late_cell}")[1][-1] == score


@pytest.mark.parametrize("late_cell", ["0,5", "0.5x", "1e999", "0x10", "0.5.1", "1_0"])
def test_a_bad_cell_after_plain_decimals_is_named_as_it_was_typed(late_cell):
    refused = problem(table=f"{PLAIN_START}1;{late_cell}")
    assert (refused.code, refused.row, refused.details["value"]) == ("not_a_number", 202, late_cell)


@pytest.mark.parametrize("gap", ["", "NA", "nan", "#N/A"])
def test_a_gap_after_plain_decimals_is_left_out(gap):
    assert compute(table=f"{PLAIN_START}1;{gap}").cases.dropped == 1


def test_plain_decimals_still_yield_to_a_chosen_decimal_mark():
    assert problem(table=PLAIN_START, decimal="comma").code == "not_a_number"
