"""Merged cells, hidden rows, formulas, and the ways in which programs write a sheet."""

import io
import random
import re
from datetime import date

import fastexcel
import pytest
import xlwt

from roccalc import limits
from roccalc.reading.formats.workbooks import ods, spreadsheet_xml, xlsx
from roccalc.reading.tables import read_table
from tests.reading.made_up_files import ods_cell, ods_file, ods_row, rewritten, xlsx_file
from tests.support import columns_read, compute, problem

READ = ([1, 1, 0, 0], [0.8, 0.25, 0.5, 0.125])
ROWS = [["y", "p"], ["yes", 0.8], ["yes", 0.25], ["no", 0.5], ["no", 0.125]]
CHOSEN = {"label_column": "y", "score_column": "p"}
COVERED = "<table:covered-table-cell/>"


def cells_of(file):
    table = read_table(file, "table")
    return {column.name: column.as_text().to_list() for column in table.load(list(table.samples))}


@pytest.mark.parametrize("inline_strings", [False, True])
def test_cells_agree_with_another_reader(inline_strings, monkeypatch):
    monkeypatch.setattr(spreadsheet_xml, "FIRST_CHUNK_BYTES", 700)
    monkeypatch.setattr(spreadsheet_xml, "CHUNK_BYTES", 20_001)
    draw = random.Random(0)
    words = [
        "a<b & c>d",
        " İğne ",
        'r="B2"',
        "</row>",
        "two\nlines",
        "&amp;",
        "_x000D_",
        "😀",
        None,
    ]
    numbers = [1e-12, -3, 0.1 + 0.2, 1e21, None]
    rows = [[draw.choice(words if c % 2 else numbers) for c in range(30)] for _ in range(150)]
    file = xlsx_file([[f"h{c}" for c in range(30)], *rows], constant_memory=inline_strings)
    expected = fastexcel.read_excel(file).load_sheet(0).to_polars()
    table = read_table(file, "table", wanted=["h0", "h1"])
    for column in table.load(expected.columns):
        assert column.cells.to_list() == expected[column.name].to_list()


WAYS_TO_WRITE = {
    "no cell names": lambda xml: re.sub(r' r="[A-Z]+\d+"', "", xml),
    "no names at all": lambda xml: re.sub(r' (r|spans)="[^"]+"', "", xml),
    "name last": lambda xml: re.sub(r'<c (r="\w+") (t="s")', r"<c \2 \1", xml),
    "single quotes": lambda xml: xml.replace('"', "'"),
    "prefixes": lambda xml: re.sub(r"<(/?)(?=\w)", r"<\1x:", xml),
    "indented": lambda xml: xml.replace("><", ">\n  <"),
    "comments": lambda xml: xml.replace("</c>", '</c><!-- <c r="B2"><v>9</v></c> -->'),
    "unescaped text": lambda xml: xml.replace("<v>0.8", "<v><![CDATA[0.8]]>"),
    "empty cells and rows": lambda xml: xml.replace(
        "</sheetData>", '<row r="7" hidden="1"/><row r="900000"><c r="B900000"/></row></sheetData>'
    ),
}


@pytest.mark.parametrize("change", WAYS_TO_WRITE.values(), ids=WAYS_TO_WRITE)
def test_any_way_to_write_the_xml(change):
    file = rewritten(xlsx_file(ROWS), change)
    assert columns_read(table=file) == READ
    assert compute(table=file).cases.dropped == 0


def test_text_in_several_fonts_and_an_empty_shared_string():
    def finish(book, sheet):
        sheet.write_rich_string("A3", "y", book.add_format({"bold": True}), "es")

    file = xlsx_file([["x", "y", "p"], *([None, *row] for row in ROWS[1:])])
    emptied = rewritten(file, lambda xml: xml.replace("<si><t>x</t></si>", "<si/>"), "Strings.xml")
    assert columns_read(table=emptied) == READ
    assert columns_read(table=xlsx_file(ROWS, finish=finish)) == READ


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("0.00E+00", "0.8"),
        ('0.0" days"', "0.8"),
        ("[Red]0%", "0.8"),
        ("h:mm", "1899-12-30 19:12:00"),
    ],
)
def test_only_the_format_of_a_date_makes_a_date(code, shown):
    def finish(book, sheet):
        sheet.write("B2", 0.8, book.add_format({"num_format": code}))

    assert cells_of(xlsx_file(ROWS, finish=finish))["p"][0] == shown


@pytest.mark.parametrize("date_1904", [False, True])
def test_dates_and_booleans(date_1904):
    file = xlsx_file([["y", "p", "day"], [True, 1, date(2026, 5, 1)]], date_1904=date_1904)
    assert cells_of(file) == {"y": ["true"], "p": ["1.0"], "day": ["2026-05-01"]}


def test_merged_labels_fill_their_rows():
    rows = [ROWS[0], ROWS[1], [None, 0.25], ROWS[3], [None, 0.125]]
    assert columns_read(table=xlsx_file(rows, merged=["A2:A3", "A4:A900"])) == READ
    twice = 'table:number-rows-spanned="2"'
    ods = ods_file(
        ods_row("y", "p"),
        *(ods_row(ods_cell("yes", twice), 0.8), ods_row(COVERED, 0.25)),
        *(ods_row(ods_cell("no", twice), 0.5), ods_row(ods_cell("unseen"), 0.125)),
    )
    assert columns_read(table=ods) == READ


def test_merged_cells_fill_rows_far_below_the_head():
    rows = [["y", "p"], *([{0: 1, 200: 0}.get(index), index / 7] for index in range(300))]
    labels, _ = columns_read(table=xlsx_file(rows, merged=["A2:A201", "A202:A301"]))
    assert labels == [1] * 200 + [0] * 100


def test_a_merged_title_is_no_heading():
    file = xlsx_file([["Study"], *ROWS[1:]], merged=["A1:B1"])
    assert list(cells_of(file)) == ["A", "B"]


@pytest.mark.parametrize(
    ("headings", "merged", "names"),
    [
        ([["Pat. status", "Lab"], [None, "a", "b"]], ["A1:A2", "B1:C1"], ["Pat. status", "a", "b"]),
        ([["y", "Lab"], [None, "a", "b"]], ["B1:C1"], ["y", "a", "b"]),
        ([[None, "Lab"], ["y", "a", "b"]], ["B1:C1"], ["y", "a", "b"]),
        ([["Patient", "Lab"], ["y", "a", "b"]], ["B1:C1"], ["y", "a", "b"]),
        ([["y", "CRP"], [None, 1, 3]], ["A1:A2", "B1:C1"], ["y", "CRP 1", "CRP 3"]),
        ([["y", "CRP"]], ["B1:C1"], ["y", "CRP", "CRP (C)"]),
        (
            [["Study"], ["y", "Pre", None, "Post"], [None, "a", "b", "a", "c"]],
            ["A1:E1", "A2:A3", "B2:C2", "D2:E2"],
            ["y", "Pre a", "b", "Post a", "c"],
        ),
        (
            [["y", "Lab"], [None, "Pre", None, "Post"], [None, "a", "b", "a", "b"]],
            ["A1:A3", "B1:E1", "B2:C2", "D2:E2"],
            ["y", "Pre a", "Pre b", "Post a", "Post b"],
        ),
    ],
)
def test_headings_in_several_rows(headings, merged, names):
    body = [[label, *[score] * (len(names) - 1)] for label, score in ROWS[1:]]
    cells = cells_of(xlsx_file([*headings, *body], merged=merged))
    assert list(cells) == names
    assert cells[names[0]] == ["yes", "yes", "no", "no"]


HIDING = {
    "xlsx": xlsx_file([["Title"], *ROWS, [], ["no", "n.d."]], hidden=[1, 4, 7]),
    "ods": ods_file(
        *(ods_row("Title"), ods_row(*ROWS[0]), ods_row(*ROWS[1])),
        ods_row(*ROWS[2], attributes='table:visibility="filter"'),
        *(ods_row(*ROWS[3]), ods_row(*ROWS[4]), ods_row(attributes='table:visibility="collapse"')),
        ods_row("no", "n.d."),
    ),
}


@pytest.mark.parametrize("file", HIDING.values(), ids=HIDING)
def test_hidden_rows_of_data_are_asked_about(file):
    question = problem(table=file)
    assert (question.code, question.details) == ("hidden_rows", {"count": 1})
    assert question.choices == ("skip", "use")
    assert read_table(file, "table", hidden_rows="use").find_hidden_rows() is None
    skipping = read_table(file, "table", hidden_rows="skip")
    [scores] = skipping.load(["p"])
    assert skipping.find_hidden_rows().tolist() == [False, True, False, False, False, False]
    assert scores.refuse("not_a_number", 5).problems[0].row == 8


def test_merged_cells_and_hidden_rows_in_xls():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for top, bottom, label in [(0, 0, "y"), (1, 2, "yes"), (3, 4, "no")]:
        sheet.write_merge(top, bottom, 0, 0, label)
    for index, (_, score) in enumerate(ROWS):
        sheet.write(index, 1, score)
    sheet.row(2).hidden = True
    book.save(file)
    table = read_table(file.getvalue(), "table", hidden_rows="skip")
    assert table.load(["y"])[0].cells.to_list() == ["yes", "yes", "no", "no"]
    assert table.find_hidden_rows().tolist() == [False, True, False, False]


def test_the_question_about_a_long_sheet_reads_its_head(monkeypatch):
    monkeypatch.setattr(xlsx, "LONG_BYTES", 0)
    rows = [["y", "p", "q"], *([index // 100, index, 2 * index] for index in range(200))]
    file = xlsx_file(rows, merged=["A2:A101"], hidden=[150])
    file = rewritten(file, lambda xml: re.sub(r'<c r="A(5|50)".*?</c>', "", xml))
    assert problem(table=rewritten(file, lambda xml: xml[:-99])).code == "choose_columns"
    chosen = {"table": file, "label_column": "y", "score_column": "p"}
    assert problem(**chosen).code == "hidden_rows"
    scores = [index for index in range(200) if index != 148]
    assert columns_read(**chosen, hidden_rows="skip") == ([s // 100 for s in scores], scores)


@pytest.mark.parametrize("chunk_bytes", [7, 1_000])
def test_the_question_about_a_long_ods_sheet_reads_its_head(chunk_bytes, monkeypatch):
    monkeypatch.setattr(ods, "LONG_BYTES", 0)
    monkeypatch.setattr(ods, "CHUNK_BYTES", chunk_bytes)
    rows = [ods_row("y", "p", "q"), *(ods_row(i // 100, i, 2 * i) for i in range(200))]
    chosen = {"label_column": "y", "score_column": "p"}
    expected = [i // 100 for i in range(200)], list(range(200))
    assert columns_read(table=ods_file(*rows), **chosen) == expected
    broken = ods_file(*rows, "<table:table-row>")
    assert problem(table=broken).code == "choose_columns"
    assert problem(table=broken, **chosen).code == "unreadable_file"
    hidden = ods_row(1, 7, 7, attributes='table:visibility="filter"')
    assert problem(table=ods_file(*rows, hidden), **chosen).code == "hidden_rows"
    second = f'<table:table table:name="more">{"".join(rows)}</table:table>'
    assert problem(table=ods_file(*rows, more=second)).code == "choose_sheet"


def test_hidden_rows_without_data_need_no_question():
    assert columns_read(table=xlsx_file([["Title"], *ROWS], hidden=[1, 9])) == READ


@pytest.mark.parametrize("error", ["#SPILL!", "#CALC!", "#GETTING_DATA", "#DIV/0!"])
def test_any_error_is_a_missing_value(error):
    file = rewritten(
        xlsx_file([*ROWS, ["no", 77]]), lambda xml: xml.replace("><v>77", f' t="e"><v>{error}')
    )
    assert columns_read(table=file) == READ
    assert compute(table=file).cases.dropped == 1


def test_formulas_count_by_their_saved_values():
    def finish(_, sheet):
        sheet.write_formula("B2", "=4/5", None, 0.8)
        sheet.write_formula("B6", "=0", None, 0)
        sheet.write_formula("A2", '="yes"', None, "yes")

    assert columns_read(table=xlsx_file([*ROWS, ["no"]], finish=finish))[1] == [*READ[1], 0]


@pytest.mark.parametrize("saved", ["<v>0</v>", "<v></v>", "<v/>", ""])
def test_formulas_without_values_are_refused_where_they_are_used(saved):
    file = xlsx_file([["y", "p", "twice"], *([*row, "=B2*2"] for row in ROWS[1:])])
    if saved != "<v>0</v>":
        file = rewritten(file, lambda xml: xml.replace("</f><v>0</v>", f"</f>{saved}"))
    assert columns_read(table=file, **CHOSEN) == READ
    refused = problem(table=file, label_column="y", score_column="twice")
    assert (refused.variant, refused.column, refused.row) == ("formulas", "twice", 2)


def test_an_ods_formula_without_a_value_is_refused():
    formula = '<table:table-cell table:formula="of:=1"/>'
    file = ods_file(*(ods_row(*row) for row in ROWS), ods_row("no", formula))
    assert problem(table=file).variant == "formulas"


def test_ods_comments_errors_and_hidden_sheets():
    commented = ods_cell("yes").replace(
        "<text:p>", "<office:annotation><text:p>check</text:p></office:annotation><text:p>"
    )
    error = ods_cell(0, 'calcext:value-type="error"')
    file = ods_file(
        *(ods_row(*row) for row in [ROWS[0], [commented, 0.8], *ROWS[2:], ["no", error]]),
        styles='<style:style style:name="h"><style:table-properties table:display="false"/>'
        "</style:style>",
        more=f'<table:table table:name="old" table:style-name="h">{ods_row(1, 2)}</table:table>',
    )
    assert columns_read(table=file) == READ


def test_repeated_ods_cells_are_spread_only_where_they_are_used():
    def block(label, score):
        scores = ods_cell(score, 'table:number-columns-repeated="999"')
        return ods_row(label, scores, attributes='table:number-rows-repeated="4000"')

    file = ods_file(block(1, 0.75), block(0, 0.5))
    labels, scores = columns_read(table=file, label_column="A", score_column="ALL")
    assert (labels, scores) == ([1] * 4000 + [0] * 4000, [0.75] * 4000 + [0.5] * 4000)


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml[: xml.index('<row r="5"')],
        lambda xml: xml.replace('t="s"><v>2', 't="s"><v>99'),
        lambda xml: xml.replace("</sheetData>", "</sheetData>" + '<mergeCell ref="A1:B5"/>' * 2),
    ],
)
def test_a_sheet_that_contradicts_itself_is_refused(change):
    assert problem(table=rewritten(xlsx_file(ROWS), change)).variant == "damaged"


@pytest.mark.parametrize(
    ("junk", "key"),
    [
        ("<a/>" * 2_000, "too_large.pieces"),
        ("<a " + "".join(f"a{index}='' " for index in range(2_000)) + "/>", "too_large.pieces"),
        (f"<a b='{'x' * 10 * limits.MEGABYTE}'/>", "unreadable_file.damaged"),
    ],
    ids=["tags", "attributes", "an endless tag"],
)
def test_an_ods_file_is_refused_for_its_junk_and_not_for_its_values(junk, key, monkeypatch):
    monkeypatch.setattr(limits, "INDEX_ENTRIES", 1_000)
    rows = [ods_row(index % 2, index) for index in range(1, 500)]
    assert len(columns_read(table=ods_file(*rows))[0]) == len(rows)
    assert problem(table=ods_file(*rows[:4], junk)).key == key
