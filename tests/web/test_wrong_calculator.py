"""A table that has come to the wrong calculator is shown the way to one that can use it."""

import pytest

from roccalc.calculators import BY_ID
from tests.support import form_fields, made_up_csv, soup, text_of
from tests.web.test_models_pages import page, press

CLASS_SCORES = BY_ID["multiclass-auc"].example["table"]
MODELS = BY_ID["compare-models"].example["table"]
GRADES = "grade,pd,obligors,defaults\nA,0.01,900,7\nB,0.04,500,22\nC,0.2,100,19"


def offered(shown):
    return [button["id"].removeprefix("go-to-") for button in shown.select("[name=table_only]")]


def with_columns_accepted(client, name, table):
    return page(client, name, form_fields(page(client, name, {"table": table})))


@pytest.mark.parametrize(
    ("name", "table", "better"),
    [
        ("roc-auc", CLASS_SCORES, "multiclass-auc"),
        ("confusion-matrix", CLASS_SCORES, "multiclass-auc"),
        ("multiclass-auc", made_up_csv(60), "roc-auc"),
        ("confusion-matrix", made_up_csv(60), "roc-auc"),
        ("compare-tests", made_up_csv(60), "roc-auc"),
        ("markers", MODELS, "compare-models"),
    ],
    ids=lambda value: value[:16],
)
def test_a_dead_end_leads_on(client, name, table, better):
    stuck = with_columns_accepted(client, name, table)
    assert offered(stuck)[0] == better
    there = press(client, stuck, f"#go-to-{better}")
    assert page(client, better, form_fields(there)).select_one("#result")


@pytest.mark.parametrize("row", ["P60,2,0.5", "P60,1,abc"])
def test_a_mistyped_cell_sends_nobody_away(client, row):
    stuck = with_columns_accepted(client, "roc-auc", f"{made_up_csv(60).strip()}\n{row}")
    assert stuck.select_one("#error-summary")
    assert offered(stuck) == []


def test_the_front_page_knows_a_table_of_rating_grades(client):
    front = soup(client.post("/en/", data={"table": GRADES}))
    ids = {button["id"].removeprefix("go-to-") for button in front.select("#question button")}
    assert ids - {"kendall-tau"} == {"roc-auc", "threshold", "gini-lift", "calibration"}


def test_one_column_is_spoken_of_in_the_singular(client):
    fields = {"table": GRADES, "layout": "bands", "score_column": "pd"}
    fields |= {"positive_count_column": "defaults", "total_count_column": "obligors"}
    assert "column “pd”:" in text_of(page(client, "roc-auc", fields).select_one("#reading"))
