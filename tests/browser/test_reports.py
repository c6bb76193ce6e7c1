"""From a file to the Word report and the figures, and tables through the clipboard."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import choose_file, paragraph, press
from tests.report.reading_back import WordFile

STUDY = b"sonuc,crp\n1,9\n1,7\n0,8\n0,2\n1,6\n0,1"


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value.path().read_bytes()


def named(visit, script=True, **options):
    page = visit("/tr/roc-auc/", script=script, **options)
    choose_file(page, STUDY, script=script)
    page.click("#manuscript > summary")
    page.click("#report-names > summary")
    page.fill("[name='column_names:crp']", "CRP")
    page.fill("[name='units:crp']", "mg/l")
    page.fill("[name='class_names:1']", "sepsis")
    page.eval_on_selector("#report_language", "select => { select.value = 'en' }")
    return press(page, "#apply-names")


def test_a_turkish_page_gives_an_english_paper_with_own_names(visit, script):
    page = named(visit, script)
    assert "At the cut-off ≥ 6 mg/l" in paragraph(page)
    document = WordFile(download(page, "#manuscript [data-download$=docx]"))
    assert document.tables[1][0][:2] == ["Test result", "Actually positive (sepsis)"]

    page.click("#open-downloads")
    page.select_option("#figure_dpi", "600")
    page.select_option("#figure_colours", "black_and_white")
    page.click("#roc-labels summary")
    page.fill("[name='x_titles:roc']", "False positive rate")
    picture = Image.open(io.BytesIO(download(page, "[data-download='roc-auc-roc.tiff']")))
    assert (picture.width, picture.mode) == (2100, "L")
    assert b">False positive rate<" in download(page, "[data-download='roc-auc-roc.svg']")


def test_a_copied_table_keeps_caption_and_footnotes_in_the_reports_language(visit):
    page = named(visit)
    page.click("#paper-summary-fold summary")
    page.click("#paper-summary-fold .copy")
    caption, headings, *_, footnotes = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert caption.startswith("Table\xa01. AUC and related measures: CRP (mg/l)")
    assert headings == "Measure\tValue\t95% CI\tMethod"
    assert footnotes.endswith("CI, confidence interval.")
    html = page.evaluate(
        "navigator.clipboard.read().then(([item]) => item.getType('text/html')).then(b => b.text())"
    )
    assert html.index("CRP (mg/l)") < html.index("<table") < html.index("confidence interval.")


def test_names_and_choices_suit_a_phone(visit, audit):
    page = named(visit, width=360)
    assert audit(page) == []
    page.click("#open-downloads")
    page.click("#roc-labels summary")
    expect(page.locator("[data-download='roc-auc-roc.tiff']")).to_be_in_viewport(ratio=1)
    assert audit(page) == []
