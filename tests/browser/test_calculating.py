import pytest
from playwright.sync_api import expect

from tests.browser.steps import press
from tests.support import LANGUAGE_CODES

PAGE = "/en/roc-auc/"


def calculate(page):
    page.click("#calculate")
    page.wait_for_selector("#result")
    return page


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize(
    ("code", "auc", "rate", "again"),
    [
        ("en", "0.778", "66.7%", "Recalculate"),
        ("de", "0,778", "66,7\u00a0%", "Neu berechnen"),
        ("tr", "0,778", "%66,7", "Yeniden hesapla"),
    ],
)
def test_two_spreadsheet_columns_to_an_answer_and_its_link(visit, script, code, auc, rate, again):
    page = visit(f"/{code}/", script=script)
    page.click(f'main a[href="/{code}/roc-auc/"]')
    page.fill("#labels", "Seyir\nkötü\nkötü\niyi\nkötü\niyi\niyi\n")
    page.fill("#scores", "CRP\n12,5\n9\n7,25\n3\n4,5\n1\n")
    page.click("#calculate")
    page.click('#question button:has-text("kötü")')
    expect(page.locator("#auc-value")).to_have_text(auc)
    expect(page.locator("#best")).to_contain_text(rate)
    expect(page.locator("#calculate")).to_have_text(again)
    assert page.locator("#auc .copy").is_visible() == script
    link = page.input_value("#permalink")
    expect(visit(link, script=script).locator("#auc-value")).to_have_text(auc)


def test_an_error_takes_focus_leads_to_its_field_and_clears(visit, script):
    page = visit("/de/roc-auc/", script=script)
    page.fill("#labels", "1 0 1")
    page.fill("#scores", "0,9 0,2 O,7")
    page.press("#threshold", "Enter")
    expect(page.locator("#error-summary")).to_be_focused()
    expect(page.locator("#scores-error")).to_contain_text("Zeile 3: „O,7“")
    page.click("#error-summary a")
    expect(page.locator("#scores")).to_be_focused()
    expect(page.locator("#scores")).to_have_value("0,9 0,2 O,7")
    page.fill("#scores", "0,9 0,2 0,7")
    calculate(page)
    expect(page.locator("#scores-error")).to_be_hidden()


def test_class_and_direction_change_where_they_are_shown(visit, script):
    page = calculate(visit(PAGE, script=script))
    page.click("#swap-classes")
    expect(page.locator("#auc-value")).to_have_text("0.040")
    page.click('[data-code="auc_below_half"] button')
    expect(page.locator("#auc-value")).to_have_text("0.960")
    expect(page.locator("#direction")).to_have_value("lower")


def test_changing_language_keeps_the_data(visit, script):
    page = visit(PAGE, script=script)
    page.fill("#labels", "1 0 0")
    page.fill("#scores", "2 1 3")
    page.click(".languages :visible:text('Türkçe')")
    expect(page.locator("#calculate")).to_have_text("Hesapla")
    calculate(page).click(".languages :visible:text('Deutsch')")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("#auc-value")).to_have_text("0,500")
    assert "/de/roc-auc/" in page.url


def test_reset_brings_back_the_example(visit, script):
    page = visit(PAGE + "?labels=1+0&scores=2+1&threshold=2", script=script)
    page.click("#reset-form")
    expect(page.locator("#threshold")).to_have_value("")
    expect(page.locator("#labels")).to_have_value("")
    expect(page.locator("#result")).to_have_count(0)
    expect(calculate(page).locator("#auc-value")).to_have_text("0.960")


def test_calculating_on_every_change_leaves_the_typing_alone(visit):
    page = visit(PAGE)
    page.check("#auto-calculate")
    expect(page.locator("#announcer")).to_contain_text("AUC, 0.960")
    page.locator("#threshold").press_sequentially("0.8x")
    expect(page.locator("#threshold-error")).to_be_visible()
    page.keyboard.press("Backspace")
    expect(page.locator("#matrix h3")).to_contain_text("0.8")
    expect(page.locator("#threshold")).to_be_focused()


def test_a_result_that_no_longer_fits_the_input_says_so(visit):
    page = calculate(visit(PAGE))
    page.fill("#threshold", "0.3")
    expect(page.locator("#stale")).to_be_visible()
    page.click("#calculate")
    expect(page.locator("#stale")).to_be_hidden()


def test_slow_work_shows_progress_and_never_overwrites_a_newer_result(visit):
    page, held = visit(PAGE), []
    page.route("**/roc-auc/", lambda route: route.continue_() if held else held.append(route))
    page.fill("#threshold", "0.3")
    page.click("#calculate")
    expect(page.locator(".actions:has(#calculate) + .progress")).to_have_text("Calculating…")
    page.fill("#threshold", "0.8")
    with page.expect_event("requestfailed"):
        page.click("#calculate")
    expect(page.locator("#matrix h3")).to_contain_text("0.8")
    expect(page.locator("progress")).to_be_hidden()


def test_a_busy_server_is_named_and_tried_again_without_another_press(visit):
    page = visit(PAGE)
    page.clock.install()
    busy = {"status": 503, "headers": {"Retry-After": "600"}}
    page.route("**/roc-auc/", lambda route: route.fulfill(**busy), times=1)
    page.click("#calculate")
    expect(page.locator(".actions:has(#calculate) + .progress")).to_contain_text("server is busy")
    page.clock.fast_forward("15:00")
    expect(page.locator("#auc-value")).to_be_visible()
    expect(page.locator(".progress, #failure")).to_have_count(0)


def test_a_failed_request_says_so_and_keeps_the_input(visit):
    page = visit(PAGE)
    page.fill("#scores", "1 2 3")
    page.context.set_offline(True)
    page.click("#calculate")
    expect(page.locator("#failure")).to_contain_text("could not be reached")
    expect(page.locator("#scores")).to_have_value("1 2 3")


def live(page):
    return expect(page.locator("#matrix [data-reads]"))


def test_curve_distributions_and_table_follow_one_threshold(visit):
    page = calculate(visit("/de/roc-auc/"))
    chosen = ["≥ 0,5", "5", "0", "1", "4", "100,0 %", "80,0 %", "83,3 %", "100,0 %"]
    live(page).to_have_text(chosen)
    for _ in range(2):
        page.press("#probe", "ArrowRight")
    live(page).to_have_text(
        ["≥ 0,75", "4", "1", "0", "5", "80,0 %", "100,0 %", "100,0 %", "83,3 %"]
    )
    expect(page.locator(".probe")).to_have_count(2)
    page.keyboard.press("Enter")
    expect(page.locator("#threshold")).to_have_value("0,75")
    expect(page.locator("#probe")).to_be_focused()

    for chart, across, down, threshold in (
        ("roc", 0.6, 0.03, "0,3"),
        ("distributions", 0.2, 0.5, "0,2"),
    ):
        box = page.locator(f"#chart-{chart} .frame").bounding_box()
        page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
        expect(page.locator("#matrix h3")).to_contain_text(threshold)
    page.mouse.move(0, 0)
    expect(page.locator("#matrix h3")).to_contain_text("0,75")
    expect(page.locator(".probe")).to_have_count(0)
    page.mouse.click(box["x"] + 0.2 * box["width"], box["y"] + 9)
    expect(page.locator("#threshold")).to_have_value("0,2")


def test_copy_buttons(visit):
    page = calculate(visit(PAGE))
    expect(page.locator(".card .copy")).to_have_count(6)
    page.click("#auc .copy")
    assert clipboard(page) == "0.960"
    page.click("#copy-link")
    assert clipboard(page) == page.input_value("#permalink")
    page.click("#matrix .copy")
    assert clipboard(page).splitlines()[2:4] == [
        "Actually positive\t5\t0",
        "Actually negative\t1\t4",
    ]
    html = (
        "navigator.clipboard.read().then(([item]) => item.getType('text/html')).then(b => b.text())"
    )
    assert "<table" in page.evaluate(html)


def test_copying_in_a_browser_that_needs_a_selection(visit):
    page = calculate(visit(PAGE))
    page.evaluate(
        """() => {
            const run = document.execCommand.bind(document);
            document.execCommand = (command) => Boolean(String(getSelection())) && run(command);
        }"""
    )
    page.press("#auc .copy", "Enter")
    assert page.evaluate("navigator.clipboard.readText()") == page.inner_text("#auc-value")
    expect(page.locator("#auc .copy")).to_be_focused()


def test_the_page_prints_as_a_report(visit):
    page = calculate(visit(PAGE, color_scheme="dark"))
    page.emulate_media(media="print")
    for shown in ("h1", "#reading", "#auc-value", "#chart-roc svg"):
        expect(page.locator(shown)).to_be_visible()
    for hidden in ("#labels", "#calculate", ".sharing", ".toolbar", "article", ".languages"):
        expect(page.locator(hidden)).to_be_hidden()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


@pytest.mark.parametrize("code", LANGUAGE_CODES)
@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_axe_finds_nothing_at_any_step(visit, audit, code, width, scheme):
    page = visit(f"/{code}/roc-auc/", width=width, color_scheme=scheme)
    page.check("#source-table")
    page.fill("#table", "id;y;p\n1;a;0,12345678901234567\n2;b;0,3\n3;a;x")
    page.click("#calculate")
    page.wait_for_selector("#question")
    assert audit(page) == []
    page.click("#use-columns")
    page.wait_for_selector("#error-summary")
    assert audit(page) == []
    page.fill("#table", "id;y;p\n1;1;0,12345678901234567\n2;0;0,3\n3;1;4")
    press(press(page, "#calculate"), "#use-columns").wait_for_selector("#result")
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert audit(page) == []
    for button in ("#open-embed", "#open-downloads"):
        page.click(button)
        assert audit(page) == []
        page.keyboard.press("Escape")


@pytest.mark.parametrize(
    "path",
    ["/de/", "/tr/privacy/", "/tr/api/", "/de/nothing", "/de/roc-auc/embed/?labels=1+0&scores=2+1"],
)
def test_axe_finds_nothing_on_the_other_pages(visit, audit, path):
    assert audit(visit(path, width=360)) == []
