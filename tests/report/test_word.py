"""The Word report and the workbook of every calculator."""

import json
import re

import numpy as np
import polars as pl
import pytest

import roccalc
from roccalc.calculators import BY_ID, phrases
from roccalc.report import references
from roccalc.report.abbreviations import ABBREVIATIONS
from roccalc.report.languages import LANGUAGES
from tests.report.reading_back import W, WordFile, part, sheets
from tests.support import EXAMPLE, form_fields, soup

REVERSED = {"labels": "1 1 0 0 0", "scores": "1 2 3 4 1.5"}
# Each would be a formula, a link, a field or markup, if it were not written as text.
ODD_NAMES = [
    "=1+1",
    "<r><t>a</t></r>",
    "http://example.org",
    "{ PAGE } &amp; <w:t>",
    "%(x)s _x0041_",
]


def export(client, calculator, name, code="en", **inputs):
    reply = client.post(f"/{code}/{calculator}/export/{name}", json=inputs)
    assert reply.status_code == 200
    return reply.data


def word(client, calculator, code="en", **inputs):
    return WordFile(export(client, calculator, "report.docx", code, **inputs))


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("name", BY_ID)
def test_a_supervisors_checklist(client, name, code):
    inputs = dict(BY_ID[name].example) | {"confirmed": True}
    document, _ = word(client, name, code, **inputs), phrases(LANGUAGES[code]).gettext
    written = json.loads(export(client, name, "paragraphs.json", code, **inputs))
    paragraphs = [written[key].replace("\xa0", " ") for key in ("methods", "results", "cautions")]
    assert document.styled("BodyText") == list(filter(None, paragraphs))
    prose = " ".join(paragraphs)
    assert "roccalc" in paragraphs[0]
    assert not re.search(r"\bp [=<]", paragraphs[0])
    assert not re.search(r"\b(None|nan|inf)\b|%\(|\.\.|  ", document.text)

    # Every table and figure is cited, in the order of their numbers, and none that is absent.
    for message, style in (("Table %(number)s", "Caption"), ("Figure %(number)s", "FigureCaption")):
        label = _(message, number=r"(\d+)")
        captions = [m[1] for c in document.styled(style) if (m := re.match(rf"{label}\. \S", c))]
        assert captions == [str(number + 1) for number in range(len(captions))]
        cited = []
        for first, last in re.findall(rf"{label}(?:(?: to | bis | ile | ?– ?){label})?", prose):
            cited += map(str, range(int(first), int(last or first) + 1))
        assert list(dict.fromkeys(cited)) == captions
    assert len(document.pictures) == len(document.styled("FigureCaption"))

    for short, words in ((_(short), _(words)) for short, words in ABBREVIATIONS.items()):
        if re.search(rf"(?<!\w){re.escape(short)}(?!\w)", prose):
            assert prose.count(f"({short})") + prose.count(f"{short}, {words}") >= 1, short
    years = set(re.findall(r"\(((?:19|20)\d\d)[,)]", prose))
    assert years <= set(re.findall(r"(\d{4});", " ".join(document.styled("Bibliography"))))

    for table in document.body.iter(f"{W}tbl"):
        assert [rule.tag for rule in table.find(f".//{W}tblBorders")] == [f"{W}top", f"{W}bottom"]
        assert sum(int(c.get(f"{W}w")) for c in table.iter(f"{W}gridCol")) <= 170 / 25.4 * 1440 + 1


def test_the_report_holds_the_cut_off_of_its_paragraph_and_not_the_pages_default(client):
    document = word(client, "roc-auc", **EXAMPLE)
    measures, cross = document.tables
    assert measures[1] == ["AUC", "0.960", "0.592–0.997", "Newcombe"]
    assert measures[3][:2] == ["Cut-off (≥)", "0.6"]
    assert cross[1:] == [
        ["Positive (≥ 0.6)", "5", "1", "6"],
        ["Negative", "0", "4", "4"],
        ["Total", "5", "5", "10"],
    ]
    assert "≥ 0.5" not in document.text
    assert "AUC, area under the curve; CI, confidence interval" in document.styled("TableNote")[0]


def test_a_wide_table_goes_on_with_its_first_column_and_loses_no_cell(client):
    labels = [row % 20 for row in range(400)]
    predictions = [row % 20 if row % 3 else row % 7 for row in range(400)]
    document = word(client, "confusion-matrix", labels=labels, predictions=predictions)
    pieces = document.tables[: 1 + document.styled("Caption").count("Table 1 (continued)")]
    assert len(pieces) > 1
    assert {tuple(row[0] for row in piece[1:]) for piece in pieces} == {tuple(map(str, range(20)))}
    pairs = list(zip(labels, predictions, strict=True))
    for true in range(20):
        cells = [int(cell) for piece in pieces for cell in piece[true + 1][1:]]
        assert cells == [*(pairs.count((true, predicted)) for predicted in range(20)), 20]


def test_fifty_markers_fit_the_page_with_their_group_table_in_one_piece(client):
    values = np.random.default_rng(1).normal(500, 90, (80, 50)) + np.arange(80)[:, None] % 2 * 150
    frame = pl.DataFrame(values.round(1)).with_columns(y=pl.int_range(80) % 2)
    inputs = {"table": frame.write_csv(), "label_column": "y", "score_columns": frame.columns[:-1]}
    document = word(client, "markers", **inputs)
    assert "Table 1 (continued)" not in document.styled("Caption")
    assert [row[0] for row in document.tables[0][1:]] == frame.columns[:-1]
    drawn = document.body.iterfind(".//{*}extent")
    assert max(int(picture.get("cy")) for picture in drawn) <= 225 * 36_000


def test_every_file_is_in_the_reports_language(client):
    inputs = EXAMPLE | {"report_language": "en"}
    assert word(client, "roc-auc", "tr", **inputs).text == word(client, "roc-auc", **EXAMPLE).text
    assert b'w:val="de-DE"' in part(
        word(client, "roc-auc", "de", **EXAMPLE).file, "word/styles.xml"
    )
    assert "ROC points" in sheets(export(client, "roc-auc", "tables.xlsx", "tr", **inputs))
    # The visitor's own spreadsheet still wants its semicolons.
    assert b"Measure;Value" in export(client, "roc-auc", "summary.csv", "tr", **inputs)


def test_a_doubtful_result_has_no_paragraph_until_it_is_confirmed(client, tmp_path):
    def has_paragraphs(file):
        document = WordFile(file)
        assert document.tables
        assert ("The AUC was" in document.text) != ("the wrong way round" in document.text)
        return "The AUC was" in document.text

    assert not has_paragraphs(export(client, "roc-auc", "report.docx", **REVERSED))
    assert has_paragraphs(export(client, "roc-auc", "report.docx", **REVERSED, confirmed=True))
    assert json.loads(export(client, "roc-auc", "paragraphs.json", **REVERSED))["results"] is None

    address, page = (
        "/en/roc-auc/export/report.docx",
        soup(client.post("/en/roc-auc/", data=REVERSED)),
    )
    assert not has_paragraphs(client.post(address, data=form_fields(page)).data)
    page = soup(client.post("/en/roc-auc/", data=form_fields(page) | {"action": "confirm"}))
    assert has_paragraphs(client.post(address, data=form_fields(page)).data)

    result, path = roccalc.roc_auc(**REVERSED), tmp_path / "paper.docx"
    assert not has_paragraphs(result.save(path).read_bytes())
    assert has_paragraphs(result.save(path, confirmed=True).read_bytes())


def test_a_visitors_text_stays_text(client):
    inputs = {"labels": ODD_NAMES * 2, "predictions": ODD_NAMES + ODD_NAMES[::-1]}
    inputs["column_names"] = {"labels": "=A1 \x01<w:p>"}
    document = word(client, "confusion-matrix", **inputs)
    assert {row[0] for row in document.tables[0][1:]} == set(ODD_NAMES)
    assert "The outcome was “=A1 <w:p>”." in document.text
    fields = {field.get(f"{W}instr") for field in document.body.iter(f"{W}fldSimple")}
    assert fields == {r"SEQ Table \* ARABIC"}

    workbook = export(client, "confusion-matrix", "tables.xlsx", **inputs)
    assert set(next(iter(sheets(workbook).values()))[:5, 0]) == set(ODD_NAMES)
    assert not re.search(b"<f>|<hyperlink", part(workbook, "xl/worksheets/sheet1.xml"))


@pytest.mark.parametrize("name", BY_ID)
def test_the_workbook_has_a_sheet_of_numbers_for_each_table(client, name):
    result = getattr(roccalc, name.replace("-", "_"))(**BY_ID[name].example)
    each = sheets(export(client, name, "tables.xlsx", "de", **BY_ID[name].example))
    assert len(each) == sum(file.endswith(".csv") for file in result.downloads)
    assert pl.Float64 in next(iter(each.values())).dtypes


def test_a_long_sheet_keeps_its_digits_and_says_that_it_was_thinned(client, tmp_path):
    inputs = {"labels": [0, 1] * 3_000, "scores": [row / 7 for row in range(6_000)]}
    points = sheets(export(client, "roc-auc", "tables.xlsx", **inputs))["ROC points"]
    assert "The CSV file of this table has every row." in points[:, 0]
    assert points["Sensitivity"].drop_nulls()[3] == pytest.approx(2 / 3_000, rel=1e-15)
    whole = sheets(roccalc.roc_auc(**inputs).save(tmp_path / "all.xlsx").read_bytes())["ROC points"]
    assert whole["Sensitivity"].count() == 6_001


@pytest.mark.parametrize(
    ("text", "authors"),
    [
        ("by DeLong et al. (1988) and Newcombe (2006, method 5)", ["DeLong", "Newcombe"]),
        ("Hanley ve McNeil (1982) yöntemiyle, DeLong ve ark. (1988)", ["DeLong", "Hanley"]),
        ("DeLong. There were 1988 cases.", []),
    ],
)
def test_only_cited_works_are_listed(text, authors):
    assert [work.split()[0] for work in references.cited_in(text)] == authors
