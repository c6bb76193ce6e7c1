from playwright.sync_api import expect

from tests.browser.steps import choose_file, paste
from tests.support import made_up_csv, workbook

PAGE = "/en/roc-auc/"


def test_every_question_is_one_click_and_needs_the_file_only_once(visit, script):
    rows = [
        ["id", "outcome", "marker"],
        [7, "bad", "1.200"],
        [3, "good", "950"],
        [9, "good", "800"],
    ]
    page = visit(PAGE, script=script)
    choose_file(page, workbook(old=rows[:2], new=rows), "study.xlsx", script=script)
    page.click('#question button:text("new")')
    expect(page.locator("#question .preview")).to_contain_text("1.200")
    page.click("#use-columns")
    page.click('#question button:text("bad (rows: 1)")')
    page.click('#question button:text-is("1200")')
    expect(page.locator("#auc-value")).to_have_text("1.000")
    expect(page.locator(".attachment:visible")).to_contain_text("study.xlsx")

    page.click("#columns summary")
    page.select_option("#score_column", "id")
    page.click("#use-columns")
    expect(page.locator("#auc-value")).to_have_text("0.500")
    page.click(".attachment:visible button")
    expect(page.locator(".attachment:visible")).to_have_count(0)
    page.click("#calculate")
    expect(page.locator("#table-error")).to_contain_text("Enter or paste")


def test_script_keeps_a_large_file_even_across_languages(visit):
    page = visit(PAGE)
    choose_file(page, made_up_csv(60_000).encode())
    page.click("#use-columns")
    expect(page.locator("#reading")).to_contain_text("60,000 cases")
    page.click(".languages a[lang=de]")
    expect(page.locator("#reading")).to_contain_text("60.000 Fälle")
    page.click("#reverse-direction")
    expect(page.locator('[data-code="auc_below_half"]')).to_be_visible()


def test_a_dropped_file(visit):
    page = visit(PAGE)
    dropped = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["y;p\\n1;0,9\\n0;0,2\\n0;0,1"], "dropped.csv"));
            return transfer;
        }"""
    )
    page.dispatch_event("footer", "drop", {"dataTransfer": dropped})
    expect(page.locator("#reading")).to_contain_text("“y” and “p”: 3 cases")
    expect(page.locator(".attachment:visible")).to_contain_text("dropped.csv")


def test_a_huge_paste_becomes_an_attachment(visit):
    page = visit(PAGE)
    paste(page, "#labels", "1\n0\n" * 100_000)
    paste(page, "#scores", "0,7\n0,2\n" * 100_000)
    expect(page.locator(".attachment:visible")).to_have_count(2)
    assert page.input_value("#scores") == ""
    page.click("#calculate")
    expect(page.locator("#reading")).to_contain_text("200,000 cases")


def test_answers_about_old_data_do_not_decide_new_data(visit):
    page = visit(PAGE + "?labels=1;2&scores=1.200;950&decimal=point&positive=1")
    paste(page, "#scores", "3.400; 700")
    page.click("#calculate")
    expect(page.locator("#question")).to_contain_text("3.400")
    paste(page, "#labels", "3; 1")
    page.click("#calculate")
    expect(page.locator("#question")).to_contain_text("Which class is positive")


def test_a_file_past_the_limit_is_refused_before_it_is_sent(visit, tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(65 * 1024 * 1024)
    page = visit(PAGE)
    page.context.set_offline(True)
    page.set_input_files("#table-file", path)
    expect(page.locator("#failure")).to_contain_text("limit of 64 MB")
