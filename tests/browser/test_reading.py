"""Each way of reading data can be found, answered, changed and carried on, also without script."""

from playwright.sync_api import expect

from tests.reading.test_as_kept import BANDS, CLASSES, GROUPS, HIDDEN, STUDY


def enter_table(page, text):
    if page.locator("#source-table").count():
        page.check("#source-table")
    page.fill("#table", text)
    page.click("#calculate")


def enter_lists(page, labels, scores):
    page.fill("#labels", labels)
    page.fill("#scores", scores)
    page.click("#calculate")


def go_to(page, calculator):
    page.click(f"#go-to-{calculator}")
    page.wait_for_url(f"**/{calculator}/*")


def tick(page, field, *values):
    for value in values:
        page.check(f'[name={field}][value="{value}"]')


def sort_the_study(page):
    enter_table(page, STUDY)
    page.select_option("#label_column", "dx")
    page.select_option("#score_column", "x")
    page.click("#use-columns")
    expect(page.locator("#errors")).to_contain_text("third class")
    tick(page, "positive", "cancer")
    tick(page, "negative", "control", "benign")
    page.click("#use-columns")
    expect(page.locator("#reading")).to_contain_text("7 cases, 3 positive and 4 negative")


def test_classes_are_sorted_and_rows_filtered(visit, script, audit):
    page = visit("/en/roc-auc/", script=script, width=360)
    sort_the_study(page)
    page.click("#swap-classes")
    expect(page.locator("#reading")).to_contain_text("4 positive and 3 negative")
    page.click("#swap-classes")
    expect(page.locator("#reading")).to_contain_text("3 positive and 4 negative")

    page.click("#columns > summary")
    page.select_option("#filter_column", "sex")
    page.click("#use-columns")
    expect(page.locator("#question")).to_contain_text("Which rows should be kept")
    assert not script or audit(page) == []
    tick(page, "filter_values", "f")
    page.click("#use-columns")
    expect(page.locator("#reading")).to_contain_text("Only records with “f” in “sex”")
    go_to(page, "gini-lift")
    expect(page.locator("#reading")).to_contain_text("5 cases, 2 positive and 3 negative")

    page.click("#columns > summary")
    page.select_option("#filter_column", "age")
    page.click("#use-columns")
    page.fill("#question #filter_min", "55")
    page.click("#use-columns")
    expect(page.locator("#reading")).to_contain_text("4 cases, 1 positive and 3 negative")
    page.click("#columns > summary")
    page.select_option("#filter_column", "")
    page.click("#use-columns")
    expect(page.locator("#reading")).to_contain_text("7 cases")

    enter_table(page, "y,p\n1,0.9\n0,0.4\n1,0.3")
    expect(page.locator("#reading")).to_contain_text("3 cases, 2 positive and 1 negative")


def test_two_cohorts(visit, script):
    page = visit("/en/threshold/", script=script)
    sort_the_study(page)
    page.click("#columns > summary")
    page.select_option("#cohort_column", "site")
    page.click("#use-columns")
    page.click('#question button:text("A (rows: 4)")')
    expect(page.locator("#derivation-reading")).to_contain_text("4 cases, 2 positive")
    expect(page.locator("#chosen-value")).to_have_text("≥ 4")


def test_words_are_ordered_and_a_threshold_is_a_word(visit, script, audit):
    page = visit("/en/roc-auc/", script=script, width=360)
    enter_lists(page, "0 0 1 1 1", "pale dark dark black black")
    for rank, word in enumerate(["pale", "dark", "black"], 1):
        page.select_option(f"#order-1-{rank}", word)
    assert not script or audit(page) == []
    page.click("#use-columns")
    expect(page.locator("#auc-value")).to_have_text("0.917")
    page.fill("#threshold", "dark")
    page.click("#calculate")
    expect(page.locator("#manuscript-text")).to_contain_text("At the cut-off ≥ dark")
    page.goto(page.input_value("#permalink").replace("/en/", "/tr/"))
    expect(page.locator("#threshold")).to_have_value("dark")
    page.click("#calculate")
    expect(page.locator("#auc-value")).to_have_text("0,917")


def test_a_missing_code_is_one_click_and_goes_with_its_data(visit, script):
    page = visit("/en/roc-auc/", script=script)
    enter_lists(page, "0 0 1 1 0", "1.1 1.6 1.4 1.8 999")
    page.click('#question button:text("Yes")')
    expect(page.locator("#auc-value")).to_have_text("0.750")
    page.click("#forget-missing")
    page.click('#question button:text("No")')
    expect(page.locator("#auc-value")).to_have_text("0.500")
    enter_lists(page, "1 0 1 0 1 0", "7 5 6 3 4 999")
    expect(page.locator("#question")).to_contain_text("“999” lies far")


def test_layouts_are_offered_where_the_data_look_like_them(visit, script):
    page = visit("/en/gini-lift/", script=script)
    enter_lists(page, "1.4 1.9 2.2", "1.1 1.6 1.2 1.0")
    page.click('#errors button:text("first box")')
    expect(page.locator("#reading")).to_contain_text("7 cases, 3 positive")

    enter_table(page, BANDS["table"])
    expect(page.locator("#layout-bands")).to_have_attribute("aria-pressed", "true")
    page.click("#use-columns")
    expect(page.locator("#reading")).to_contain_text("190 cases, 50 positive")

    enter_table(page, GROUPS["table"].replace("NA", "1.8"))
    expect(page.locator("#layout-groups")).to_have_attribute("aria-pressed", "true")
    page.click("#layout-cases")
    expect(page.locator("#label_column")).to_be_visible()
    page.click("#layout-groups")
    page.select_option("#positive_scores_column", "ill")
    page.select_option("#negative_scores_column", "well")
    page.click("#use-columns")
    expect(page.locator("#reading")).to_contain_text("8 cases, 3 positive")
    go_to(page, "compare-curves")
    expect(page.locator("#reading")).to_contain_text("8 cases, 3 positive")
    go_to(page, "roc-auc")
    expect(page.locator("#auc-value")).to_have_text("0.933")


def test_class_columns_are_assigned_by_hand(visit, script):
    page = visit("/en/multiclass-auc/", script=script)
    enter_table(page, CLASSES.format("a", "b", "other"))
    page.select_option("#class-column-3", label="other")
    page.click("#use-columns")
    expect(page.locator("#reading")).to_contain_text("5 cases in 3 classes")


def test_hidden_rows_are_asked_about_and_the_answer_can_be_changed(visit, script):
    page = visit("/en/roc-auc/", script=script)
    page.set_input_files("#table-file", {"name": "a.xlsx", "mimeType": "x/y", "buffer": HIDDEN})
    if not script:
        page.click("#calculate")
    page.click('#question [value="hidden_rows=skip"]')
    expect(page.locator("#auc-value")).to_have_text("0.750")
    page.click("#forget-hidden-rows")
    page.click('#question [value="hidden_rows=use"]')
    expect(page.locator("#auc-value")).to_have_text("0.500")
