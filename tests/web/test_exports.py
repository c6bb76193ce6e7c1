import csv
import io
from xml.etree import ElementTree

import polars as pl
import pytest
from PIL import Image

from roccalc.report.languages import LANGUAGES
from roccalc.report.render.csv import write_csv
from tests.support import EXAMPLE, soup, text_of


def export(client, name, code="en", **inputs):
    return client.post(f"/{code}/roc-auc/export/{name}", json=inputs or EXAMPLE)


@pytest.mark.parametrize(
    ("code", "start"),
    [
        ("en", "Threshold (≥),True positives,"),
        ("de", "Schwellenwert (≥);Richtig positiv;"),
        ("tr", "Eşik değeri (≥);Doğru pozitif;"),
    ],
)
def test_csv_suits_each_languages_excel(client, code, start):
    reply = export(client, "points.csv", code)
    lines = reply.text.split("\r\n")
    assert lines[0].startswith("\ufeff" + start)
    row = "0.9,1,0,4,5,0.2,1.0,0.0,0.2"
    assert lines[2] == (row if code == "en" else row.translate(str.maketrans(",.", ";,")))
    assert reply.headers["Content-Disposition"] == "attachment; filename=roc-auc-points.csv"


def test_csv_streams_every_row(client):
    reply = export(client, "points.csv", labels=[0, 1] * 60_000, scores=list(range(120_000)))
    assert reply.is_streamed
    assert pl.read_csv(reply.data)[:, 0].to_list() == [None, *range(119_999, -1, -1)]


def test_no_cell_starts_a_formula():
    table = pl.DataFrame({"=a": ["=1+1", "+1", "-1", "@x", "\t=1", " =1", "a=1"], "b": [-1.5] * 7})
    text = write_csv(table, LANGUAGES["en"]).decode("utf-8-sig")
    names, values = zip(*csv.reader(io.StringIO(text)), strict=True)
    assert names == ("'=a", "'=1+1", "'+1", "'-1", "'@x", "'\t=1", "' =1", "a=1")
    assert values[1] == "-1.5"


def test_the_svg_is_the_pages_own_drawing(client):
    svg = export(client, "roc.svg").text
    assert svg.partition("<desc>")[2] in client.post("/en/roc-auc/", data=EXAMPLE).text
    assert "AUC 0.960 (95% CI 0.592–0.997)" in "".join(ElementTree.fromstring(svg).itertext())


def test_any_heading_can_be_drawn(client):
    table = "y\t<a>&\x01\x1b\uffff ölçüm\n1\t3\n0\t2\n0\t1"
    drawn = "".join(ElementTree.fromstring(export(client, "roc.svg", table=table).text).itertext())
    assert "<a>& ölçüm: AUC" in drawn
    assert export(client, "roc.png", table=table).status_code == 200


def test_the_png_is_fit_for_print_and_has_its_text(client):
    picture = Image.open(io.BytesIO(export(client, "roc.png", "tr").data))
    assert (round(picture.info["dpi"][0]), picture.width, picture.mode) == (300, 1050, "RGB")
    assert picture.convert("L").crop((10, 200, 60, 700)).getextrema()[0] < 100  # the axis title


def test_figure_and_paragraph_can_have_another_language_than_the_page(client):
    fields = EXAMPLE | {"report_language": "en"}
    assert "1 − specificity" in client.post("/tr/roc-auc/export/roc.svg", data=fields).text
    page = soup(client.post("/tr/roc-auc/", data=fields))
    assert "The AUC was 0.960 (95% CI 0.592–0.997; p = 0.016; Table 1, Figure 2)." in text_of(
        page.select_one("#manuscript-text")
    )
    assert text_of(page.select_one("#auc-value")) == "0,960"


@pytest.mark.parametrize(
    ("inputs", "named", "unnamed"),
    [
        (
            EXAMPLE,
            ["Newcombe", "exact two-sided", "prevalence of 50.0%", "≥ 0.6,", "in new cases"],
            ["DeLong", "≥ 0.5,", "percentile bootstrap"],
        ),
        (
            EXAMPLE | {"threshold": "0.45"},
            ["≥ 0.45,", "no false negative (positive cases: 5)"],
            ["optimistic"],
        ),
        (
            {
                "labels": "1 0 0 1 0 " * 20 + "1",
                "scores": "2 3 4 5 6 " * 20 + "NA",
                "direction": "lower",
            }
            | {"bootstrap": 100, "max_fpr": "0.2"},
            [
                "DeLong",
                "continuity",
                "optimistic",
                "100 stratified replicates",
                "1 record",
                "Lower values",
                "McClish",
            ],
            ["Newcombe", "exact"],
        ),
    ],
)
def test_the_paragraph_names_the_methods_really_used(client, inputs, named, unnamed):
    paragraph = text_of(
        soup(client.post("/en/roc-auc/", data=inputs)).select_one("#manuscript-text")
    )
    assert [words for words in named + unnamed if words in paragraph] == named


@pytest.mark.parametrize("name", ["roc.csv", "points.png", "roc.json", "nothing.svg", "roc.gif"])
def test_unknown_exports(client, name):
    assert export(client, name).status_code == 404


def test_a_download_of_bad_input_shows_the_form_again(client):
    reply = client.post("/en/roc-auc/export/roc.svg", data=EXAMPLE | {"threshold": "high"})
    assert (reply.status_code, soup(reply).select_one("#threshold")["value"]) == (422, "high")
