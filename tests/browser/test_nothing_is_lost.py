"""Back, a second press, a cut line: no work is lost, and no control fails in silence."""

import json
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose_file, enter, press, shows
from tests.support import made_up_cases, made_up_csv

ROC = "/en/roc-auc/"
LISTS = {"labels": "1 0 1 0", "scores": "2 2 3 1"}


def with_large_result(visit, script=True):
    page = visit(ROC, script=script)
    choose_file(page, made_up_csv(400).encode(), script=script)
    return press(page, "#use-columns")


def test_back_and_forward_restore_data_choices_and_result(visit):
    page = press(with_large_result(visit), "#reverse-direction")
    auc = page.inner_text("#auc-value")
    press(press(page, ".languages a[lang=de]"), "#go-to-gini-lift")
    choose_file(page, b"y,p\n1,9\n0,2\n0,1", "other.csv")
    page.go_back()
    shows(page, auc=auc.replace(".", ","))
    page.go_back()
    shows(press(page, "#calculate"), auc=auc)
    page.go_forward()
    page.go_forward()
    shows(press(page, "#calculate"), gini="1,000")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert "?" not in page.url


def test_counts_go_on_without_entering_the_address(visit, script):
    page = press(enter(visit(ROC, script=script), **LISTS), "#go-to-confusion-matrix")
    shows(page, accuracy="75.0%")
    assert "?" not in page.url


def test_the_address_never_holds_other_data_than_the_page(visit):
    page = visit(f"{ROC}?labels=1+0+0&scores=3+2+1")
    page.fill("#scores", "1 2 3")
    page.wait_for_function("location.search === ''")
    shows(press(page, "#calculate"), auc="0.000")
    page.go_back()
    shows(page, auc="1.000")
    page.go_forward()
    shows(page, auc="0.000")


@pytest.mark.parametrize(
    ("address", "typed", "is_asked"),
    [("", "2 1", True), ("", "", False), ("?labels=1+0&scores=2+1", None, False)],
)
def test_leaving_asks_first_only_if_own_data_would_go(visit, address, typed, is_asked):
    page, asked = visit(ROC + address), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.click("#scores")
    if typed is not None:
        page.fill("#scores", typed)
    page.reload()
    assert asked == (["beforeunload"] if is_asked else [])


def stored_links(site_folder):
    with sqlite3.connect(site_folder / "site.db") as database:
        return {row[0] for row in database.execute("select id from links")}


def test_storing_twice_makes_one_link_whose_secret_stays(visit, site_folder, script):
    page = with_large_result(visit, script)
    before = stored_links(site_folder)
    page.click("#ask-to-store")
    page.dblclick("#store")
    link, secret = page.input_value("#permalink"), page.input_value("#delete-link")
    assert stored_links(site_folder) - before == {link[-32:]}

    assert press(page, "#calculate").input_value("#permalink") == link
    expect(page.locator("#ask-to-store")).to_have_count(0)
    assert enter(page, threshold="0.3").input_value("#earlier-link-1") == link
    expect(page.locator("#ask-to-store")).to_be_visible()
    for step in ("#go-to-threshold", "#reset-form"):
        assert press(page, step).input_value("#delete-link") == secret


@pytest.mark.parametrize(
    "buttons",
    [
        ["#open-downloads", '[data-download$="roc.png"]'],
        ["#ask-to-store", "#store"],
        ["#go-to-threshold"],
        ["#swap-classes"],
        [".languages a[lang=tr]"],
    ],
)
def test_a_failure_shows_beside_what_was_pressed(visit, buttons):
    page = with_large_result(visit)
    page.context.set_offline(True)
    for button in buttons:
        page.click(button)
    expect(page.locator("#failure")).to_be_in_viewport()
    expect(page.locator(buttons[-1])).to_be_in_viewport()
    assert (
        abs(
            page.locator("#failure").bounding_box()["y"]
            - page.locator(buttons[-1]).bounding_box()["y"]
        )
        < 120
    )


def test_a_second_download_does_not_cancel_the_first(visit):
    page, held, saved = enter(visit(ROC), **LISTS), [], []
    page.on("download", lambda download: saved.append(download.suggested_filename))
    page.route("**/roc.svg", lambda route: held.append(route))
    page.click("#open-downloads")
    page.dblclick('[data-download$="roc.svg"]')
    with page.expect_download():
        page.click('[data-download$=".json"]')
    with page.expect_download():
        held[0].continue_()
    assert (saved, len(held)) == (["roc-auc-result.json", "roc-auc-roc.svg"], 1)


def test_a_stale_result_cannot_be_shared_even_after_a_failed_recalculation(visit):
    page = enter(visit(ROC), **LISTS)
    page.fill("#scores", "1 2 3 4")
    page.context.set_offline(True)
    page.click("#calculate")
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator("#stale")).to_be_visible()
    for control in ("#open-downloads", "#copy-link", "#open-embed"):
        expect(page.locator(control)).to_be_disabled()
    expect(page.locator("#permalink")).to_be_hidden()
    page.context.set_offline(False)
    press(page, "#refresh").click("#open-downloads")
    with page.expect_download() as started:
        page.click('[data-download$=".json"]')
    assert json.loads(started.value.path().read_text())["auc"]["value"] == 0.25


def test_without_script_a_download_never_disagrees_with_the_page(visit):
    page = enter(visit(ROC, script=False), **LISTS)
    page.fill("#scores", "1 2 3 4")
    page.click("#open-downloads")
    shows(press(page, '[data-download$=".json"]'), auc="0.250")
    expect(page.locator("#result [role=alert]")).to_contain_text("nothing was downloaded")


def test_the_column_picker_is_input_too(visit):
    page = visit(ROC)
    choose_file(page, b"y,a,b\n1,9,1\n0,2,5\n0,1,7")
    press(page, "#use-columns").click("#columns summary")
    page.select_option("#score_column", "b")
    expect(page.locator("#stale")).to_be_visible()
    page.check("#auto-calculate")
    shows(page, auc="0.000")
    page.select_option("#score_column", "a")
    shows(page, auc="1.000")


def test_an_errors_link_selects_the_cell_at_fault(visit):
    scores = [f"0.{k}" for k in range(100, 160)]
    scores[49] = "O.5"
    page = enter(visit(ROC), labels="1\n0\n" * 30, scores="\n".join(scores))
    page.click("#error-summary a")
    selected = "box => [box.value.slice(box.selectionStart, box.selectionEnd), box.scrollTop > 0]"
    assert page.locator("#scores").evaluate(selected) == ["O.5", True]


def test_print_cuts_off_no_curve(visit):
    labels = made_up_cases(40)[0]
    columns = {f"marker_{k}": made_up_cases(40, k)[1] for k in range(12)}
    rows = [["y", *columns], *zip(labels, *columns.values(), strict=True)]
    page = visit("/de/compare-curves/", width=680)
    choose_file(page, "\n".join(",".join(map(str, row)) for row in rows).encode())
    page.emulate_media(media="print")
    expect(page.locator("#curves tbody th")).to_have_count(3 * 12)  # the table has 3 parts
    right_edges = "tables => tables.map(table => table.getBoundingClientRect().right)"
    assert max(page.locator("#result table").evaluate_all(right_edges)) <= 680
