import pytest
from playwright.sync_api import expect

from roccalc.calculators import BY_ID
from tests.browser.steps import choose_file
from tests.support import made_up_csv


def test_a_favourite_stays_in_this_browser(visit):
    page = visit("/en/mcc/")
    page.click("#star")
    expect(page.locator("#star")).to_have_attribute("aria-pressed", "true")
    page.goto("/de/")
    page.click("#favourites summary")
    expect(page.locator("#favourites li:visible")).to_have_text(["MCC-Rechner"])
    expect(visit("/en/mcc/").locator("#star")).to_have_attribute("aria-pressed", "false")


def test_a_reaction_comes_after_a_result_and_carries_no_data(visit):
    page = visit("/en/kendall-tau/")
    expect(page.locator("#reactions")).to_be_hidden()
    page.click("#calculate")
    with page.expect_request("**/reactions") as sent:
        page.click("#reactions [value=helpful]")
    assert (sent.value.post_data, sent.value.headers.get("referer", "")) == ("kind=helpful", "")
    expect(page.locator("#reactions [value=helpful] .tally")).to_have_text("1")
    expect(page.locator("#tau-value")).to_be_visible()


def test_sending_a_comment_keeps_the_result(visit, script):
    page = reply = visit("/en/mcc/?tp=1&fp=2&fn=3&tn=4", script=script)
    page.fill("#comment_name", "A reader")
    page.fill("#comment_text", "Thanks.")
    if script:
        page.click("#send-comment")
    else:
        with page.context.expect_page() as opened:
            page.click("#send-comment")
        reply = opened.value
    expect(reply.locator("#comments [data-status]")).to_contain_text("once it has been approved")
    expect(page.locator("#mcc-value")).to_be_visible()


def test_a_file_goes_on_through_the_calculators(visit, script):
    page = visit("/en/roc-auc/", script=script)
    choose_file(page, made_up_csv(80).encode(), script=script)
    page.click("#use-columns")
    for target in ("threshold", "gini-lift", "calibration", "roc-auc"):
        page.click(f"#go-to-{target}")
        expect(page.locator("h1")).to_have_text(BY_ID[target].title)
        expect(page.locator("#reading")).to_contain_text("“outcome” and “marker”: 80 cases")
    sensitivity = page.locator("#matrix dd").first.inner_text()
    page.click("#go-to-confusion-matrix")
    expect(page.locator("#sensitivity-value")).to_have_text(sensitivity)


def test_curves_are_picked_and_reversed_one_by_one(visit, script):
    page = visit("/en/compare-curves/", script=script)
    page.click("#calculate")
    for button, below_half in (("#reverse-1", 1), ("#reverse-2", 2), ("#reverse-1", 1)):
        page.click(button)
        expect(page.locator('[data-code="auc_below_half"]')).to_have_count(below_half)
    page.click("#columns summary")
    page.uncheck('[name=score_columns][value="Beta"]')
    page.click("#use-columns")
    expect(page.locator("#difference")).to_contain_text("Alpha − Gamma")


def test_derivation_data_have_questions_of_their_own(visit, script):
    page = visit("/en/threshold/", script=script)
    page.fill("#labels", "1 0 0")
    page.fill("#scores", "0,8 0,3 0,1")
    page.click("#validation-fold summary")
    page.fill("#validation", "id;fate;risk\n7;bad;0,7\n3;good;0,2\n9;good;0,3")
    page.click("#calculate")
    page.click("#use-columns")
    page.click('#question button:has-text("bad")')
    expect(page.locator("#chosen-value")).to_have_text("≥ 0.7")


LOOKS = [("de", 360, "light"), ("tr", 360, "dark"), ("en", 1280, "dark")]


@pytest.mark.parametrize(("name", "look"), [(name, LOOKS[i % 3]) for i, name in enumerate(BY_ID)])
def test_each_calculator_by_keyboard_with_a_result_and_with_an_error(visit, audit, name, look):
    code, width, scheme = look
    page = visit(f"/{code}/{name}/", width=width, color_scheme=scheme)
    page.press("#calculate", "Enter")
    expect(page.locator("#result")).to_be_focused()
    page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
    assert audit(page) == []
    first = page.locator(".inputs :is(textarea, input[type=text]):visible").first
    first.fill("x")
    page.press("#calculate", "Enter")
    expect(page.locator("#error-summary")).to_be_focused()
    assert audit(page) == []
