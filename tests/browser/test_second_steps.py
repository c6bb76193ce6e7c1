"""After a first result: other data, another column, another calculator."""

import itertools

import pytest
from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from roccalc.calculators import BY_ID, takers_of
from tests.browser.steps import choose_file, enter, paragraph, press, shows
from tests.support import made_up_cases

ROC = "/en/roc-auc/"
TABLE = "y;p\n1;0.9\n0;0.2\n1;0.1\n0;0.4"
LISTS = {"labels": "1\n0\n1\n0", "scores": "2\n2\n3\n1"}

Y, RISK = made_up_cases(80, seed=3, digits=3)
# A scorecard: high values of `safe` mean low risk. `age` says nothing.
SAFE, AGE = [round(1 - p, 3) for p in RISK], [20 + (7 * i) % 50 for i in range(80)]
SCORECARD = "\n".join(
    [
        "credit,safe,age",
        *(f"{'bad' if y else 'good'},{s},{a}" for y, s, a in zip(Y, SAFE, AGE, strict=True)),
    ]
).encode()
AUC = roc_auc_score(Y, RISK)


def scorecard(visit, script, name="roc-auc"):
    """On that calculator's page, with `safe` as the score and lower scores positive."""
    page = visit(f"/en/{name}/", script=script)
    choose_file(page, SCORECARD, script=script)
    if name in ("compare-curves", "markers"):
        press(page, '#question [value="positive=bad"]')
        page.click("#columns summary")
        page.uncheck("[name=score_columns][value=age]")
        press(page, "#use-columns")
    else:
        page.select_option("#score_column", "safe")
        press(page, "#use-columns")
        press(page, '#question [value="positive=bad"]')
    return press(
        page, '#reverse-direction, #reverse-1, [data-code="auc_below_half"] [name=set] >> nth=0'
    )


def test_the_first_paste_replaces_the_example(visit, script):
    page = visit(ROC, script=script)
    for box, column in LISTS.items():
        page.click(f"#{box}")
        page.keyboard.insert_text(column)
    shows(press(page, "#calculate"), auc="0.875")


def test_own_data_are_never_completed_from_the_example(visit, script):
    page = enter(visit(ROC, script=script), labels="1 1 0 1 0 0 1 0 1 0")
    expect(page.locator("#scores-error")).to_contain_text("Enter or paste")
    page = enter(visit("/en/mcc/", script=script), tp="1", fn="2", fp="3")
    expect(page.locator("#tn-error")).to_contain_text("Fill in")


def test_the_example_can_be_edited(visit, script):
    page = press(visit("/de/roc-auc/", script=script), "#edit-example")
    shows(enter(page, scores=page.input_value("#scores").replace("0,9", "0,05")), auc="0,760")


@pytest.mark.parametrize("start", ["typed", "link", "embed"])
def test_new_lists_after_a_table(visit, script, start):
    page = visit(ROC, script=script)
    page.check("#source-table")
    shows(enter(page, table=TABLE), auc="0.500")
    if start != "typed":
        link = page.input_value("#permalink")
        page = visit(link.replace("/?", "/embed/?") if start == "embed" else link, script=script)
    if start == "embed":
        page.click("#embed-inputs > summary")
    expect(page.locator("#labels")).to_be_hidden()
    page.check("#source-lists")
    expect(page.locator("#table")).to_be_hidden()
    shows(enter(page, **LISTS), auc="0.875")


def test_counts_after_lists_and_lists_after_a_table(visit, script):
    page = visit("/en/confusion-matrix/", script=script)
    page.check("#source-lists")
    shows(enter(page, labels="1 0 1 0", predictions="1 0 0 0"), accuracy="75.0%")
    page.check("#source-counts")
    shows(enter(page, tp="9", fn="1", fp="0", tn="10"), accuracy="95.0%")

    page = visit("/en/kendall-tau/?table=a;b%0A1;1%0A3;2.5%0A2;2", script=script)
    page.check("#source-lists")
    shows(enter(page, x="1 2 3", y="9 8 7"), tau="−1.000")


def test_an_edited_link_is_read_afresh_in_the_pages_own_format(visit, script):
    typed = {"labels": "1 0 1 1 0 0 1 0", "scores": "1,25 0,4 2,125 0,5 0,75 0,1 3,5 1,5"}
    link = enter(visit("/de/roc-auc/", script=script), **typed).input_value("#permalink")
    released = "/de/roc-auc/?labels=1;0;1;1;0;0;1;0&scores=1.25;0.4;2.125;0.5;0.75;0.1;3.5;1.5"
    for address in (link, f"{released}&decimal=point&positive=1&threshold=1.25&confidence=0.95"):
        page = visit(address, script=script)
        scores = page.input_value("#scores")
        assert scores == "1,25; 0,4; 2,125; 0,5; 0,75; 0,1; 3,5; 1,5"
        shows(enter(page, scores=scores.removesuffix("1,5") + "1,125"), auc="0,875")


@pytest.mark.parametrize("answer", ["#reverse-direction", "#swap-classes", "#use-best"])
def test_answers_about_the_example_do_not_reach_a_file(visit, script, answer):
    page = press(press(visit(ROC, script=script), "#calculate"), answer)
    choose_file(page, b"y,p\n1,9\n0,2\n1,4\n0,5", script=script)
    shows(page, auc="0.750")
    expect(page.locator("#threshold")).to_have_value("")
    expect(page.locator("#direction")).to_have_value("higher")


def test_mending_a_cell_keeps_the_answers_and_new_data_drop_them(visit, script):
    page = enter(
        visit(ROC, script=script), labels="a b a b a b", scores="1.200 950 800 1.100 700 990"
    )
    press(page, '#question [value="positive=a"]')
    press(page, '#question [value="decimal=comma"]')
    press(press(page, "#reverse-direction"), "#reverse-direction")
    shows(press(page, "#reverse-direction"), auc="0.667")
    expect(page.locator("#reading")).to_contain_text("Read with decimal commas")
    shows(enter(page, scores="1.200 950 800 1.100 700 600"), auc="0.444")

    shows(enter(page, scores="6.5 1.5 5.5 2.5 4.5 3.5"), auc="1.000")
    expect(page.locator("#dropped")).to_contain_text("Decimal mark; Direction")
    enter(page, labels="c d d c d c", scores="9 8 7 6 5 4")
    expect(page.locator("#question")).to_contain_text("Which class is positive")


def test_what_was_typed_or_chosen_with_the_new_data_stays(visit, script):
    page = enter(visit(ROC, script=script), **LISTS, threshold="2.5")
    page.click("#options summary")
    page.select_option("#direction", "lower")
    shows(enter(page, labels="0 0 1 1 1", scores="9 8 7 6 1"), auc="1.000")
    expect(page.locator("#matrix h3")).to_contain_text("≤ 2.5")


def test_another_column_has_its_own_direction(visit, script):
    page = scorecard(visit, script)
    press(page, "#use-best")
    for column, auc in (("age", roc_auc_score(Y, AGE)), ("safe", AUC)):
        page.click("#columns summary")
        page.select_option("#score_column", column)
        shows(press(page, "#use-columns"), auc=f"{auc:.3f}")
        expect(page.locator("#threshold")).to_have_value("")


SCORED = ["roc-auc", *(each.id for each in takers_of(BY_ID["roc-auc"]))]


def shows_the_scorecard(page, name):
    expect(page.locator("h1")).to_have_text(BY_ID[name].title)
    expect(page.locator("#reading")).to_contain_text("“credit” and “safe”: 80 cases")
    expect(page.locator("#reading")).to_contain_text("class: bad")
    expect(page.locator("#doubtful")).to_have_count(0)
    brier = sum((p - y) ** 2 for p, y in zip(RISK, Y, strict=True)) / 80
    figure = {"gini-lift": 2 * AUC - 1, "calibration": brier}.get(name, AUC)
    expect(page.locator("#result")).to_contain_text(f"{figure:.3f}")


# A model has no direction to set, though it is visited on the way from each of the others.
@pytest.mark.parametrize("first", [name for name in SCORED if name != "combine"])
def test_every_pair_of_calculators_with_lower_scores_positive(visit, script, first):
    page = scorecard(visit, script, first)
    others = (name for name in SCORED if name != first)
    for name in itertools.chain.from_iterable((other, first) for other in others):
        shows_the_scorecard(press(page, f"#go-to-{name}"), name)


def test_the_way_back_restores_column_and_costs(visit, script):
    page = enter(scorecard(visit, script, "threshold"), cost_fn="7")
    cost = page.inner_text("#cost-value")
    press(press(page, "#go-to-roc-auc"), "#go-to-compare-curves")
    page.check("[name=score_columns][value=age]")
    press(page, "#use-columns")
    shows(press(page, "#go-to-threshold"), cost=cost)
    expect(page.locator("#cost_fn")).to_have_value("7")
    expect(press(page, "#go-to-compare-curves").locator("#difference")).to_contain_text(
        "safe − age"
    )


def test_of_several_scores_the_page_asks_which_and_knows_its_direction(visit, script):
    page = scorecard(visit, script, "compare-curves")
    page.check("[name=score_columns][value=age]")
    press(press(page, "#use-columns"), "#go-to-roc-auc")
    page.select_option("#question #score_column", "safe")
    shows(press(page, "#use-columns"), auc=f"{AUC:.3f}")


def test_a_second_table_is_always_seen_and_never_outlives_its_data(visit, script):
    page = scorecard(visit, script, "threshold")
    page.click("#validation-fold summary")
    choose_file(page, SCORECARD, "earlier.csv", script=script, field="validation")
    expect(page.locator("#derivation-reading")).to_contain_text("“credit” and “safe”")
    expect(press(page, "#go-to-roc-auc").locator("#set-aside")).to_contain_text("earlier.csv")
    expect(press(page, "#go-to-threshold").locator("#derivation-reading")).to_be_visible()

    choose_file(press(page, "#go-to-roc-auc"), TABLE.encode(), script=script)
    expect(page.locator("#set-aside")).to_have_count(0)
    expect(press(page, "#go-to-threshold").locator("#reading")).to_contain_text("4 cases")
    expect(page.locator("#derivation-reading")).to_have_count(0)


def test_a_second_tables_answers_can_be_changed_and_follow_the_main_ones(visit, script):
    page = scorecard(visit, script, "threshold")
    page.click("#validation-fold summary")
    choose_file(page, SCORECARD, script=script, field="validation")
    second = expect(page.locator("#derivation-reading"))
    press(page, "#validation_swap-classes")
    second.to_contain_text("Positive class: good")
    press(press(page, "#swap-classes"), "#swap-classes")
    second.to_contain_text("Positive class: bad")
    page.click("#columns summary")
    page.select_option("#score_column", "age")
    press(page, "#use-columns")
    second.to_contain_text("“credit” and “age”")
    page.click("#validation_columns summary")
    page.select_option("#validation_score_column", "safe")
    press(page, "#use-derivation-columns")
    press(page, "#question button:has-text('as they are written')")  # ages beside proportions
    second.to_contain_text("“credit” and “safe”")


@pytest.mark.parametrize(
    ("name", "field", "in_example", "by_default"),
    [
        ("threshold", "cost_fn", "5", ""),
        ("calibration", "bins", "4", ""),
        ("gini-lift", "direction", "lower", "higher"),
    ],
)
@pytest.mark.parametrize("tries_example", [True, False])
def test_the_examples_options_never_apply_to_own_data(
    visit, script, name, field, in_example, by_default, tries_example
):
    page = visit(f"/en/{name}/", script=script)
    if tries_example:
        expect(press(page, "#calculate").locator(f"#{field}")).to_have_value(in_example)
    enter(page, labels="1 0 1 0 0", scores="0.9 0.6 0.5 0.3 0.1")
    expect(page.locator(f"#{field}")).to_have_value(by_default)
    assert "cost" not in paragraph(page)
    assert f"{field}={in_example}" not in page.input_value("#permalink")


def test_the_paragraph_reports_no_threshold_that_nobody_chose(visit):
    page = enter(visit(ROC), labels="1 1 0 0", scores="0.31 0.22 0.12 0.05")
    assert "At the cut-off ≥ 0.22," in paragraph(page)
    assert "≥ 0.22," in paragraph(visit(page.input_value("#permalink")))


@pytest.mark.parametrize("name", ["roc-auc", "calibration", "compare-curves"])
def test_a_doubtful_result_gets_no_paragraph_until_it_is_confirmed(visit, script, name):
    page = visit(f"/en/{name}/?labels=1+0+1+0+0&scores=0.1+0.9+0.6+0.4+0.7", script=script)
    page.click("#manuscript > summary")
    expect(page.locator("#manuscript-text")).to_have_count(0)
    assert "5 observations" in paragraph(press(page, "#confirm"))
    assert "5 observations" in paragraph(press(page, "#calculate"))


def test_rare_events_keep_their_digits(visit):
    page = enter(visit("/en/confusion-matrix/"), tp="80", fn="18", fp="10", tn="56854")
    expect(page.locator("#specificity")).to_contain_text("99.98% 95% CI 99.97%–99.99%")
    counts = {"exposed_events": "33", "exposed_non_events": "200712"}
    page = enter(
        visit("/en/odds-ratio/"), **counts, control_events="115", control_non_events="201114"
    )
    assert "risk difference −0.041 percentage points (95% CI −0.053 to −0.029;" in paragraph(page)
    formulas = [each.get_attribute("alttext") for each in page.locator("#steps math").all()]
    assert "RR = 0.000164388 / 0.000571488 = 0.288" in formulas


def test_a_threshold_is_short_and_its_field_takes_what_its_card_copies(visit):
    page = enter(
        visit(ROC), labels="1 1 0", scores="-0.1234567890123456 -0.4312345678901234 -0.4412345"
    )
    shows(page, best="≥ −0.44")
    page.click("#best .copy")
    enter(page, threshold=page.evaluate("navigator.clipboard.readText()"))
    expect(page.locator("#matrix td [data-reads]")).to_have_text(["2", "0", "0", "1"])


def test_copied_steps_are_true_arithmetic(visit):
    page = press(visit("/en/mcc/"), "#calculate")
    page.click("#steps .copy")
    assert "MCC = 2,200 / 3,012.474 = 0.730" in page.evaluate("navigator.clipboard.readText()")
    page.locator("#steps math").last.select_text()
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()") == "MCC = 2,200 / 3,012.474 = 0.730"


def test_a_likely_meaning_is_offered(visit, script):
    page = enter(visit("/en/sample-size/", script=script), auc="0.7", power="90", ratio="20%")
    press(page, '[value="power=90%"]')
    press(page, '[value="ratio=4"]')
    assert "a power of 90%" in paragraph(page)
    assert paragraph(enter(page, ratio="4:1")).count("ratio 4:1") == 1
