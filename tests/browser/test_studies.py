"""A study file through markers, combine and compare-tests, with second steps."""

import numpy as np
import polars as pl
from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from tests.browser.steps import choose_file, paragraph, press, shows


def made_up_study(seed, rows=90):
    """Low values of `albumin` go with death. `sex`, `age` and `cohort` say nothing."""
    random = np.random.default_rng(seed)
    died = random.random(rows) < 0.4

    def test(sensitivity, specificity):
        return (random.random(rows) < np.where(died, sensitivity, 1 - specificity)).astype(int)

    return pl.DataFrame(
        {
            "age": random.integers(30, 80, rows),
            "died": np.where(died, "Dead", "Alive"),
            "crp": random.normal(10 + 3 * died, 2).round(2),
            "albumin": random.normal(40 - 5 * died, 4).round(1),
            "sex": random.choice(["Female", "Male"], rows),
            "cohort": random.choice(["Early", "Late"], rows),
            "scan": test(0.95, 0.5),
            "swab": test(0.4, 0.95),
        }
    )


STUDY, EARLIER = made_up_study(1), made_up_study(2)
CLINICAL = ("age", "died", "crp", "albumin", "sex", "cohort")


def as_file(study, columns=CLINICAL):
    return study.select(columns).write_csv().encode()


def auc(scores):
    return f"{roc_auc_score(STUDY['died'] == 'Dead', scores):.3f}"


def tick(page, *names):
    for box in page.locator("[type=checkbox][name=score_columns]").all():
        box.set_checked(box.get_attribute("value") in names)
    return press(page, "#use-columns")


def opened(visit, calculator, *names, script=True):
    page = visit(f"/en/{calculator}/", script=script)
    choose_file(page, as_file(STUDY), script=script)
    expect(page.locator("#label_column")).to_have_value("died")
    return press(tick(page, *names), '#question [value="positive=Dead"]')


def test_markers_keep_their_choices_on_the_way_to_one_curve_and_back(visit, script):
    page = opened(visit, "markers", "crp", "albumin", script=script)
    press(page, '.notice [value="lower_columns=albumin"]:visible')
    page.click("#by-marker > summary")
    page.fill("#marker-1-cut-off", "12")
    press(page, "#use-cut-offs")
    expect(page.locator("#accuracy")).to_contain_text(auc(-STUDY["albumin"]))

    expect(press(page, "#go-to-roc-auc").locator("#score_column")).to_have_value("crp")
    shows(press(page, "#use-columns"), auc=auc(STUDY["crp"]))
    press(page, "#go-to-markers")
    expect(page.locator("#accuracy")).to_contain_text(auc(-STUDY["albumin"]))
    expect(page.locator("#accuracy")).to_contain_text("≥ 12")


def test_figures_for_new_cases_are_of_the_way_of_choosing_a_cut_off(visit):
    page = opened(visit, "markers", "crp")
    expect(page.locator("#cut-off .in-new-cases")).to_contain_text("cut-offs chosen this way")
    assert "For a cut-off chosen in this way, the sensitivity expected" in paragraph(page)


def test_one_marker_opens_the_columns_only_if_there_are_others(visit):
    page = opened(visit, "markers", "crp")
    expect(page.locator("#use-columns")).to_be_visible()
    choose_file(page, as_file(EARLIER, ["died", "albumin"]))
    press(page, '#question [value="positive=Dead"]')
    expect(page.locator("#use-columns")).to_be_hidden()


def test_the_question_about_words_names_their_column(visit):
    page = press(opened(visit, "combine", "crp", "sex"), "#go-to-markers")
    expect(page.locator("#question-heading")).to_contain_text("“sex” holds words")


def test_a_models_probabilities_go_on_with_the_reports_names_and_language(visit):
    page = opened(visit, "combine", "crp", "albumin")
    page.click("#manuscript > summary")
    page.click("summary:has-text('Names and units')")
    page.fill('[name="column_names:crp"]', "C-reactive protein")
    page.fill('[name="class_names:Dead"]', "Deceased")
    page.select_option("#report_language", "de")
    expect(page.locator("#manuscript-methods")).to_have_attribute("lang", "de")
    text = paragraph(press(page, "#pass-to-calibration"))
    expect(page.locator("h1")).to_contain_text("Calibration")
    assert "„C-reactive protein“" in text
    assert "„Deceased“" in text
    page.go_back()
    expect(page.locator("#together")).to_contain_text("fits better")


def test_a_model_that_runs_backwards_in_the_validation_data_gets_no_paragraph(visit):
    page = opened(visit, "combine", "crp", "albumin")
    page.click("summary:has-text('separate derivation data')")
    choose_file(page, as_file(EARLIER), field="validation")
    expect(page.locator("#together")).to_contain_text("in the derivation data")
    expect(page.locator("#doubtful")).to_have_count(0)
    press(page, "#validation_swap-classes")
    expect(page.locator("#doubtful")).to_contain_text("the same in both tables")


def test_each_of_two_tests_is_better_in_its_own_way(visit, script):
    page = visit("/en/compare-tests/", script=script)
    choose_file(page, as_file(STUDY, ["died", "crp", "albumin"]), script=script)
    expect(page.locator("#no-tests")).to_contain_text("ROC curve comparison")

    choose_file(page, as_file(STUDY, ["died", "scan", "swab", "age"]), script=script)
    page.select_option("#label_column", "died")
    press(press(page, "#use-columns"), '#question [value="positive=Alive"]')
    expect(page.locator("#doubtful")).to_contain_text("which result counts as positive")
    press(page, "#swap-classes")
    expect(page.locator("#doubtful")).to_have_count(0)
    expect(page.locator("#sensitivity")).to_contain_text("“scan” is more sensitive")
    expect(page.locator("#specificity")).to_contain_text("“swab” is more specific")


def test_a_sample_for_accuracy_has_expected_classes_and_errors_that_name_its_fields(visit):
    page = visit("/en/sample-size/?goal=accuracy&sensitivity=0.98&prevalence=0.005&width=0.1")
    expect(page.locator("#total")).to_contain_text("Expect about 30 positive")
    page.fill("#prevalence", "")
    expect(press(page, "#calculate").locator("#prevalence-error")).to_contain_text("Prevalence:")
