"""A link opens exactly as it was made, or not at all. A query written by hand is typed input."""

import json
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup

from roccalc.calculators import CALCULATORS
from roccalc.reading.reader import Reader
from tests.released.test_released import CASES
from tests.support import soup, text_of

LINK = "format=2&origin=lists&positive=1&direction=higher&labels=1;0;1;0&scores=4;3;2;1"


def opened(client, query, name="roc-auc"):
    return client.get(f"/en/{name}/export/result.json?{query}")


@pytest.mark.parametrize("name", CASES)
def test_a_new_link_is_whole_has_no_line_break_and_is_never_read_again(client, monkeypatch, name):
    calculator, inputs = name.partition(":")[0], CASES[name]["inputs"]
    reply = client.post(f"/api/v1/{calculator}", json=inputs).json
    url = client.post("/api/v1/links", json={"calculator": calculator, "inputs": inputs}).json[
        "url"
    ]
    monkeypatch.delattr(Reader, "read")
    assert opened(client, url.partition("?")[2], calculator).json == reply
    assert "%0" not in url


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("4;3;2;1", "4;3;2"),
        ("4;3;2;1", "4;3;2;1,5"),
        ("4;3;2;1", "4;3;2;inf"),
        ("4;3;2;1", "4;3;2;NaN"),
        ("4;3;2;1", ";3;;1"),
        ("4;3;2;1", "4;3;2;1&scores=1;2;3;4"),
        ("&scores=4;3;2;1", ""),
        ("1;0;1;0", "1;0;1;2"),
        ("1;0;1;0", "1;1;1;1"),
        ("1;0;1;0", '1;0;1;"0'),
        ("1;0;1;0", "1;%01;1;%01"),
        ("1;0;1;0", ""),
        ("positive=1", "positive=7"),
        ("direction=higher", "direction=up"),
        ("&direction=higher", ""),
        ("origin=lists", "origin=lists&count_column=n"),
        ("origin=lists", "origin=lists&counts=1;1;1;-1"),
        ("origin=lists", "origin=lists&counts=1;1;1;0.5"),
    ],
)
def test_a_damaged_link_is_refused(client, old, new):
    assert opened(client, LINK).json["auc"]["value"] == 0.75
    reply = client.get(f"/en/roc-auc/?{LINK.replace(old, new)}")
    assert (reply.status_code, "incomplete or has been changed" in reply.text) == (400, True)


@pytest.mark.parametrize("calculator", [c for c in CALCULATORS if c.roles], ids=lambda c: c.id)
def test_no_link_that_was_cut_short_gives_other_figures(client, calculator):
    body = {"calculator": calculator.id, "inputs": dict(calculator.example)}
    if "tp" in calculator.example:
        body["inputs"] = {"labels": "a b c a", "predictions": "a b b c"}
    query = client.post("/api/v1/links", json=body).json["url"].partition("?")[2]
    ends = [index for index, letter in enumerate(query) if letter in "&;"]
    statuses = {opened(client, query[:end], calculator.id).status_code for end in ends}
    assert statuses == {400}


def test_a_made_up_link_meets_the_servers_limits(client):
    columns = "".join(f"&score_columns=m{k}&direction=higher&scores=2;1" for k in range(13))
    query = f"format=2&origin=table&positive=1&labels=1;0{columns}"
    assert opened(client, query, "compare-curves").status_code == 413


@pytest.mark.parametrize(
    ("name", "query", "path", "expected"),
    [
        ("roc-auc", "labels=ja+nein+ja&scores=0,9+0,5+0,2", "auc", 0.5),
        ("roc-auc", "labels=1,0,1&scores=3,2,1&decimal=point&confidence=0.9", "auc", 0.5),
        (
            "roc-auc",
            "labels=1;0;1.0&scores=3;2;1&decimal=point&confidence=0.9&positive=1",
            "auc",
            0.5,
        ),
        ("roc-auc", "table=y,p%0A1,3%0A0,2%0A1,1&decimal=point&confidence=0.9", "auc", 0.5),
        (
            "confusion-matrix",
            "labels=Cat;b;c&predictions=cat;b;c&decimal=point&confidence=0.9",
            "accuracy",
            1,
        ),
        (
            "multiclass-auc",
            "table=y;b;a%0Aa;1;9%0Ab;9;1&label_column=y&decimal=point&confidence=0.9",
            "macro",
            1,
        ),
    ],
)
def test_a_query_written_by_hand_is_read_as_typed(client, name, query, path, expected):
    assert opened(client, query, name).json[path]["value"] == expected


def test_a_blog_gets_a_released_table_link_without_its_line_breaks(client):
    case = CASES["threshold: second table in other words, with counts"]
    url = f"http://localhost/en/threshold/?{case['links'][0]}"
    html = json.loads(client.get(f"/api/v1/oembed?url={quote(url, safe='')}").text)["html"]
    frame = BeautifulSoup(html, "html.parser").iframe["src"]
    assert ("%0A" in url, "%0A" in frame) == (True, False)
    chosen = text_of(soup(client.get(frame)).select_one("#chosen-value"))
    assert chosen == f"≥ {case['reply']['chosen']['threshold']}"
