"""What is typed or pressed while a request is under way counts, and progress can be seen."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose_file, paragraph, press, shows

TABLE = b"y,a,b,c\n1,9,1,2\n1,8,2,1\n1,4,3,7\n0,5,7,6\n0,2,8,8\n0,1,9,9"


@pytest.fixture
def page(visit):
    page = visit("/en/markers/")
    choose_file(page, TABLE)
    if page.locator("#question").count():
        press(page, "#use-columns")
    page.click("#by-marker summary")
    return page


@contextmanager
def awaiting_reply(page, selector):
    """The reply to pressing `selector` comes when the block ends."""
    held, outcome = [], page.query_selector("#outcome")
    page.route("**/markers/", lambda route: held.append(route), times=1)
    page.click(selector)
    while not held:
        page.wait_for_timeout(20)
    yield
    held[0].continue_()
    page.wait_for_function("element => !element.isConnected", arg=outcome)


def test_a_cut_off_is_typed_on_across_the_reply(page):
    with awaiting_reply(page, "#marker-2-lower"):
        page.locator("#marker-1-cut-off").press_sequentially("3.")
    page.keyboard.type("5")
    expect(page.locator("#marker-1-cut-off")).to_have_value("3.5")
    expect(page.locator("#stale")).to_be_visible()
    expect(press(page, "#use-cut-offs").locator("#accuracy")).to_contain_text("≥ 3.5")


def test_a_typed_cut_off_makes_the_result_stale(page):
    page.fill("#marker-1-cut-off", "3")
    expect(page.locator("#open-downloads")).to_be_disabled()


def test_names_ticks_and_choices_outlast_the_reply(page):
    press(press(page, "#marker-2-lower"), "#marker-3-lower")
    for fold in ("#manuscript", "#report-names", "#columns"):
        page.click(f"{fold} > summary")
    with awaiting_reply(page, "#calculate"):
        page.uncheck("[name=score_columns][value=c]")
        page.select_option("#figure_dpi", "600", force=True)
        page.fill('[name="column_names:a"]', "Ferritin")
    press(page, "#apply-names")
    assert "Ferritin" in paragraph(page)
    expect(page.locator(".by-column li")).to_have_count(2)
    expect(page.locator("#figure_dpi")).to_have_value("600")


def test_a_cut_off_outlasts_an_error(page):
    page.fill("#marker-2-cut-off", "abc")
    with awaiting_reply(page, "#use-cut-offs"):
        page.fill("#marker-1-cut-off", "3.5")
    page.fill("#thresholds", "2")
    expect(press(page, "#use-cut-offs").locator("#marker-1-cut-off")).to_have_value("3.5")


def test_calculating_on_every_change_keeps_the_caret(page):
    press(page, "#auto-calculate")
    outcome = page.query_selector("#outcome")
    page.locator("#marker-1-cut-off").press_sequentially("3")
    page.wait_for_function("element => !element.isConnected", arg=outcome)
    page.keyboard.type(".5")
    expect(page.locator("#accuracy")).to_contain_text("≥ 3.5")


def test_two_answers_in_a_row_both_count(page):
    with awaiting_reply(page, "#marker-2-lower"):
        page.dblclick("#marker-3-lower")
    expect(page.locator("[id$=-lower][aria-pressed=true]")).to_have_count(2)


def test_an_answer_goes_along_to_another_language(page):
    with awaiting_reply(page, "#marker-2-lower"):
        page.click(".languages a[lang=de]")
    shows(page, best="1,000")


def test_what_is_typed_meanwhile_goes_along_to_another_language(page):
    with awaiting_reply(page, ".languages a[lang=de]"):
        page.fill("#marker-1-cut-off", "3")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("#marker-1-cut-off")).to_have_value("3")


@pytest.mark.parametrize("step", ["calculate", "file"])
def test_a_phone_shows_that_the_server_is_busy(visit, step):
    page = visit("/de/threshold/", width=360)
    page.set_viewport_size({"width": 360, "height": 640})
    busy = {"status": 503, "headers": {"Retry-After": "600"}}
    page.route("**/threshold/", lambda route: route.fulfill(**busy))
    if step == "file":
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": TABLE}
        page.set_input_files("#table-file", file)
    else:
        page.locator("#calculate").evaluate("button => button.scrollIntoView(false)")
        page.click("#calculate")
    expect(page.locator(".progress")).to_contain_text("ausgelastet")
    expect(page.locator(".progress")).to_be_in_viewport(ratio=0.95)
