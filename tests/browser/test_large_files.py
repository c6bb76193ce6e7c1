"""A large file goes to the server once, and the second steps still use all of it."""

import io
import json

import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from tests.browser.steps import choose_file, enter, press, shows
from tests.support import made_up_cases

ROC, ROWS = "/en/roc-auc/", 8_000
# Notes what each request holds of each file, and how large that is.
WATCH = """() => {
    const send = XMLHttpRequest.prototype.send;
    window.sent = [];
    XMLHttpRequest.prototype.send = function (data) {
        for (const [field, part] of data ?? []) {
            if (field.endsWith(".part")) sent.push([part, data.get(field.slice(0, -5)).size]);
        }
        send.call(this, data);
    };
}"""


def study(seed=0, rows=ROWS):
    labels, scores = made_up_cases(rows, seed)
    others = np.random.default_rng(seed + 9).random((4, rows)).round(4)
    outcome = ["bad" if label else "good" for label in labels]
    columns = {f"other_{n}": each for n, each in enumerate(others)}
    return pl.DataFrame({"id": range(rows), "outcome": outcome, "score": scores, **columns})


def auc(frame, column="score", positive="bad"):
    return f"{roc_auc_score(frame['outcome'] == positive, frame[column]):.3f}"


def sent(page):
    return [part for part, _ in page.evaluate("sent.splice(0)")]


STUDY = study()
CSV = STUDY.write_csv().encode()


def answer(page):
    return press(press(page, "#use-columns"), '#question [value="positive=bad"]')


@pytest.fixture
def page(visit):
    page = visit(ROC)
    page.evaluate(WATCH)
    return page


@pytest.fixture
def result(page):
    choose_file(page, CSV)
    answer(page).evaluate("sent.length = 0")
    return page


def test_the_file_goes_once_and_compressed_from_the_front_page_on(visit):
    page = visit("/en/")
    page.evaluate(WATCH)
    choose_file(page, CSV)
    shows(answer(press(page, "#go-to-roc-auc")), auc=auc(STUDY))
    sizes = dict(page.evaluate("sent"))
    assert sent(page) == ["head", "head", "head", "whole", "excerpt"]
    assert sizes["whole"] < len(CSV) / 2
    assert sizes["excerpt"] < len(CSV) / 8


def test_later_steps_send_the_excerpt_alone(result, visit):
    page = enter(result, threshold="0.3")
    page.click("#open-downloads")
    with page.expect_download() as started:
        page.click('[data-download$="result.json"]')
    true_positives = len(STUDY.filter(pl.col("score") >= 0.3, outcome="bad"))
    assert json.loads(started.value.path().read_text())["at_threshold"]["tp"] == true_positives
    page.keyboard.press("Escape")
    page.click("#ask-to-store")
    shows(visit(press(page, "#store").input_value("#permalink")), auc=auc(STUDY))
    shows(press(page, ".languages a[lang=de]"), auc=auc(STUDY).replace(".", ","))
    for calculator in ("calibration", "compare-curves", "threshold"):
        press(page, f"#go-to-{calculator}")
        expect(page.locator("#reading")).to_contain_text("8.000 Fälle")
    page.go_back()
    page.go_back()
    page.go_back()
    shows(press(page, "#swap-classes"), auc=auc(STUDY, positive="good").replace(".", ","))
    expect(page.locator("#threshold")).to_have_value("0.3")
    assert set(sent(page)) == {"excerpt"}


def test_another_column_fetches_the_file_and_keeps_what_still_holds(result):
    page = press(result, "#reverse-direction")
    page.click("#columns summary")
    page.select_option("#score_column", "other_2")
    shows(press(page, "#use-columns"), auc=auc(STUDY, "other_2"))
    shows(press(page, "#calculate"), auc=auc(STUDY, "other_2"))
    assert sent(page) == ["excerpt", "excerpt", "whole", "excerpt"]


def test_another_file_is_new_data_and_back_finds_the_first(result):
    page, other = press(result, ".languages a[lang=tr]"), pl.concat([STUDY, study(1, 3_000)])
    other = other.with_columns(
        score=pl.when(pl.int_range(pl.len()) < ROWS).then("score").otherwise(0)
    )
    choose_file(page, other.write_csv().encode())
    expect(page.locator("#result")).to_have_count(0)
    shows(answer(page), auc=auc(other).replace(".", ","))
    page.go_back()
    shows(press(page, "#calculate"), auc=auc(STUDY))


def test_a_fault_beyond_the_head_is_named_with_its_row(page):
    choose_file(page, CSV + b"8000,bad,O.5,0,0,0,0\n")
    press(page, "#use-columns")
    expect(page.locator("#error-summary")).to_contain_text("8,002")


def test_a_cut_line_during_the_upload_loses_nothing(page):
    choose_file(page, CSV)
    page.context.set_offline(True)
    page.click("#use-columns")
    expect(page.locator("#failure")).to_be_visible()
    page.context.set_offline(False)
    page.dblclick("#use-columns")
    shows(press(page, '#question [value="positive=bad"]'), auc=auc(STUDY))


def test_a_file_that_is_packed_already_goes_once_as_it_is(page):
    frame, file = study(rows=20_000), io.BytesIO()
    frame.write_parquet(file)
    choose_file(page, file.getvalue(), "study.parquet")
    shows(answer(page), auc=auc(frame))
    assert page.evaluate("sent[0]") == ["whole", len(file.getvalue())]
    assert sent(page) == ["whole", "excerpt", "excerpt"]


def test_derivation_data_have_an_excerpt_of_their_own(result):
    page = press(result, "#go-to-threshold")
    choose_file(page, study(1, 9_000).write_csv().encode(), field="validation")
    assert sent(page).count("whole") == 1
    press(page, "#calculate")
    expect(page.locator("#derivation-reading")).to_contain_text("9,000 cases")
    expect(page.locator("#reading")).to_contain_text("8,000 cases")
    assert sent(page) == ["excerpt", "excerpt"]


def test_the_threshold_moves_on_the_chart_without_a_request(result):
    page = result
    page.context.set_offline(True)
    frame = page.locator("#chart-distributions .frame")
    frame.hover(position={"x": 0.8 * frame.bounding_box()["width"], "y": 30}, force=True)
    threshold = float(page.inner_text("#matrix [data-reads=threshold]").split()[-1])
    true_positives = len(STUDY.filter(pl.col("score") >= threshold, outcome="bad"))
    assert threshold > 0.7
    expect(page.locator("[data-reads=tp]")).to_have_text(f"{true_positives:,}")
    assert sent(page) == []


def test_probabilities_too_many_for_the_page_to_carry_last_beyond_one_step(visit):
    page = visit("/en/combine/")
    choose_file(page, study(rows=50_000).select("outcome", "score").write_csv().encode())
    press(page, '#question [value="positive=bad"]')
    press(page, '[name=pass_on][formaction*="calibration"]')
    brier = page.inner_text("#brier-value")
    for _ in range(2):
        shows(press(page, "#calculate"), brier=brier)
        expect(page.locator("#dropped")).to_have_count(0)
