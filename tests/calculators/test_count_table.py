"""A ready table of counts in the confusion matrix calculator."""

import numpy as np
import pandas as pd
import pytest

import roccalc
from tests.support import compute, form_fields, problem, soup, text_of

COUNTS = [[9, 2, 0], [3, 8, 1], [0, 4, 7]]
NUMBERED, GRADED = ["1", "2", "3"], ["low", "mid", "high"]
TYPED = ";low;mid;high\nlow;9;2;0\nmid;3;8;1\nhigh;0;4;7"


@pytest.mark.parametrize(
    ("matrix", "classes"),
    [
        (COUNTS, NUMBERED),
        ("9 2 0\r\n3 8 1\r\n0 4 7\r\n", NUMBERED),
        ("[[9 2 0]\n [3 8 1]\n [0 4 7]]", NUMBERED),
        ("array([[9, 2, 0], [3, 8, 1], [0, 4, 7]])", NUMBERED),
        ("\t1\t2\t3\n1\t9\t2\t0\n2\t3\t8\t1\n3\t0\t4\t7", NUMBERED),
        ("1\t2\t3\n1\t9\t2\t0\n2\t3\t8\t1\n3\t0\t4\t7", NUMBERED),
        ("truth,1,2,3\n1,9,2,0\n2,3,8,1\n3,0,4,7", NUMBERED),
        (TYPED, GRADED),
        ("low mid high\n9 2 0\n3 8 1\n0 4 7", GRADED),
        ("low 9 2 0\nmid 3 8 1\nhigh 0 4 7", GRADED),
        (";HIGH;low;mid\nlow;0;9;2\nmid;1;3;8\nhigh;7;0;4", GRADED),
        (";low;mid;high;All\nlow;9;2;0;11\nmid;3;8;1;12\nhigh;0;4;7;11\nSum;12;14;8;34", GRADED),
        (";low;mid;high;Total\nlow;9;2;0;11\nmid;3;8;1;12\nhigh;0;4;7;11", GRADED),
        (";Said low;Said mid;Said high\nIs low;9;2;0\nIs mid;3;8;1\nIs high;0;4;7", GRADED),
    ],
)
def test_every_layout_gives_the_same_table(matrix, classes):
    result = compute("confusion-matrix", matrix=matrix)
    assert (result.matrix, result.classes) == (COUNTS, classes)


def test_a_class_that_was_never_predicted_gets_zeros():
    result = compute("confusion-matrix", matrix=";a;c\na;5;1\nb;2;2\nc;0;6")
    assert result.matrix == [[5, 0, 1], [2, 0, 2], [0, 0, 6]]


@pytest.mark.parametrize(
    ("matrix", "code"),
    [
        ("1 2 3", "ragged_row"),
        ("1 2 3\n4 5 6", "ragged_row"),
        ("1 2 3\n4 5\n6 7 8", "ragged_row"),
        ([1, 2], "ragged_row"),
        ([], "ragged_row"),
        (7, "ragged_row"),
        ("1 2 3\n4 5\n6 7", "ragged_row"),
        ("1 2\n4 5 6\n7 8 9", "no_common_class"),
        ("1 2 3\n4 -5 6\n7 8 9", "not_a_count"),
        ("1 2 3\n4 0.5 6\n7 8 9", "not_a_count"),
        ("1 O 3\n4 5 6\n7 8 9", "not_a_count"),
        ("1;2;3\n4;;6\n7;8;9", "not_a_count"),
        ("0 0\n0 0", "empty"),
        (";a;a\na;1;2\nb;3;4", "name_needed"),
        (";a;c\na;1;2\nb;3;4", "no_common_class"),
        ([[1] * 51] * 51, "too_large"),
    ],
)
def test_anything_else_is_refused(matrix, code):
    found = problem("confusion-matrix", matrix=matrix)
    assert (found.code, found.field) == (code, "matrix")


def test_of_two_classes_the_positive_one_is_plain_given_or_asked():
    assert compute("confusion-matrix", matrix=";0;1\n0;50;5\n1;10;45").tp == 45
    assert compute("confusion-matrix", matrix=";0;1\n0;50;5\n1;10;45", positive=0).tp == 50
    asked = problem("confusion-matrix", matrix="50 5\n10 45")
    assert (asked.code, asked.choices) == ("choose_positive", ("1", "2"))
    assert [compute("confusion-matrix", matrix="50 5|10 45", positive=n).tp for n in "12"] == [
        50,
        45,
    ]


def test_words_in_lists_have_no_order():
    result = compute("confusion-matrix", labels="low mid high", predictions="low high high")
    assert (result.kappa_linear, result.kappa_quadratic) == (None, None)


def test_the_library_takes_arrays_and_frames():
    assert roccalc.confusion_matrix(matrix=np.array(COUNTS, dtype=float)).matrix == COUNTS
    result = roccalc.confusion_matrix(matrix=pd.DataFrame(COUNTS, GRADED, GRADED))
    assert (result.matrix, result.classes) == (COUNTS, GRADED)


@pytest.mark.parametrize(
    "inputs",
    [
        {"matrix": TYPED},
        {"matrix": [["", "a|b", 'c;"d'], ["a|b", 5, 1], ['c;"d', 2, 6]], "positive": 'c;"d'},
        {"matrix": ";0;1\n0;50;5\n1;10;45", "positive": "0"},
    ],
)
def test_a_link_is_one_line_and_opens_in_the_box(client, inputs):
    request = {"calculator": "confusion-matrix", "lang": "de", "inputs": inputs}
    url = client.post("/api/v1/links", json=request).json["url"]
    reply = client.post("/api/v1/confusion-matrix", json=inputs).json
    assert "%0A" not in url
    assert client.get(url.replace("/?", "/export/result.json?")).json == reply
    fields = form_fields(soup(client.get(url)))
    assert fields["source"] == ["matrix"]
    assert len(fields["matrix"][0].splitlines()) == len(reply["classes"]) + 1
    assert (
        client.post("/api/v1/confusion-matrix", json={"matrix": fields["matrix"][0]}).json == reply
    )


def test_only_the_source_on_show_counts(client):
    sent = {"matrix": TYPED, "tp": "1", "fp": "1", "fn": "1", "tn": "1"}
    pages = (
        soup(client.post("/en/confusion-matrix/", data=sent | {"source": source}))
        for source in ("matrix", "counts")
    )
    assert [text_of(page.select_one("#accuracy-value")) for page in pages] == ["70.6%", "50.0%"]


def test_the_page_keeps_the_answer_until_it_is_swapped(client):
    page = soup(client.post("/en/confusion-matrix/", data={"matrix": "50 5\n10 45"}))
    shown = []
    for pressed in ({"set": "positive=2"}, {}, {"set": "positive=1"}, {}):
        page = soup(client.post("/en/confusion-matrix/", data=form_fields(page) | pressed))
        shown.append(text_of(page.select_one("#sensitivity-value")))
    assert shown == ["81.8%", "81.8%", "90.9%", "90.9%"]
