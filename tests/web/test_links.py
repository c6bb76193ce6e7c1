import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roccalc.storage.database import Database, links
from roccalc.storage.links import LinkStore
from tests.support import EXAMPLE, form_fields, made_up_csv, soup, text_of

LARGE = {"table": made_up_csv(400), "label_column": "outcome", "score_column": "marker"}


def make_link(client, inputs, lang="en", **request):
    body = {"calculator": "roc-auc", "lang": lang, "inputs": inputs}
    return client.post("/api/v1/links", json=body, **request)


def figures(reply):
    """Without the notice about a mark in doubt, which a link has settled."""
    result = reply.json
    result["notices"] = [n["code"] for n in result["notices"] if n["code"] != "read_as_decimal"]
    return result


def assert_link_gives_the_same_figures(client, inputs):
    url = make_link(client, inputs, "tr").json["url"]
    reopened = client.get(url.replace("/?", "/export/result.json?"))
    assert figures(reopened) == figures(client.post("/api/v1/roc-auc", json=inputs))
    resent = client.post("/tr/roc-auc/export/result.json", data=form_fields(soup(client.get(url))))
    after_typing, before = figures(resent), figures(reopened)
    for result in (after_typing, before):  # a box holds some lists only as a table
        result["cases"] |= dict.fromkeys(["source", "label_column", "score_column"])
    assert after_typing == before
    assert not re.search("%0[AD]", url)


def test_a_permalink_spells_out_its_options_and_stores_nothing(client, database_file):
    link = make_link(client, {"labels": "ja nein ja", "scores": "1,5; 0,25; 3"}, "de").json
    assert (link["stored"], link["delete_url"], database_file.exists()) == (False, None, False)
    assert parse_qs(urlsplit(link["url"]).query) == {
        "labels": ["ja;nein;ja"],
        "scores": ["1.5;0.25;3"],
        "positive": ["ja"],
        "direction": ["higher"],
        "format": ["2"],
        "origin": ["lists"],
        "confidence": ["0.95"],
        "auc_interval": ["auto"],
    }


@pytest.mark.parametrize(
    "inputs",
    [
        EXAMPLE | {"bootstrap": 200, "max_fpr": 0.25, "confidence": 0.9, "direction": "lower"},
        {"labels": "1 0 1 0", "scores": [1.234, 950, 1e-9, 0.1 + 0.2], "threshold": 1.234},
        {"labels": "1 0 1", "scores": "3,100; 1,900; 2,500"},
        {"labels": "Tanı\n+\n-\n\n+\n-\n\n", "scores": "2026 yılı\n4\nNA\n3\n2\n1\n\n"},
        {"table": "1;2;5\n0;2;1\n1;1;2\n0;1;9", "label_column": "A", "count_column": "C"},
        {"table": "1;2\na;5\nb;3\nb;4", "label_column": "1", "score_column": "2", "positive": "a"},
        {"labels": "None Mild None", "scores": "1 3 2", "positive": "Mild"},
        {"labels": ["a,,b", "c,,d", "c,,d", "c,,d"], "scores": [1, 2, None, 0], "positive": "a,,b"},
        LARGE,
        LARGE | {"table": made_up_csv(12_000), "bootstrap": 20},
    ],
)
def test_a_link_gives_the_same_figures(client, inputs):
    assert_link_gives_the_same_figures(client, inputs)


name = st.text(st.sampled_from("aİş ,;\t\"'&=%#[(1.-+"), max_size=6).map(lambda text: f"x{text}")


@given(st.tuples(name, name), st.lists(st.floats(-1e9, 1e9) | st.none(), min_size=1, max_size=6))
def test_any_class_names_survive_a_permalink(client, names, scores):
    labels = [names[0] + "p", *[names[1] + "n"] * (len(scores) + 1)]
    inputs = {"labels": labels, "scores": [1, 2, *scores], "positive": labels[0]}
    assert_link_gives_the_same_figures(client, inputs)


def test_no_permalink_is_longer_than_2000_characters(client):
    sizes = range(330, 500, 10)
    links = [
        make_link(client, {"labels": [0, 1] * (n // 2), "scores": [7] * n}).json for n in sizes
    ]
    assert {link["stored"] for link in links} == {True, False}
    assert 1_950 < max(len(link["url"]) for link in links) <= 2_000


def test_the_page_stores_only_on_request_and_only_the_columns_in_use(client, database_file):
    def post(**fields):
        file = (io.BytesIO(LARGE["table"].encode()), "ward 7.csv")
        return soup(client.post("/en/roc-auc/", data=LARGE | {"table": file, **fields}))

    assert not post().select_one("#permalink")
    with Database(f"sqlite:///{database_file}").transaction() as connection:
        assert connection.execute(links.select()).all() == []
    link_id = post(action="store").select_one("#permalink")["value"].rpartition("=")[2]
    stored = LinkStore(Database(f"sqlite:///{database_file}"), 0).open(link_id).fields
    assert [name for name, [value] in stored.items() if not isinstance(value, str)] == [
        "labels",
        "scores",
    ]
    assert b"ward 7" not in database_file.read_bytes()


def test_a_get_of_the_delete_link_asks_and_a_post_deletes(client):
    link = make_link(client, LARGE, "de").json
    assert text_of(soup(client.get(link["delete_url"])).h1) == "Diesen Link löschen?"
    assert link["delete_url"][-32:] not in client.get(link["url"]).text
    assert client.get(link["url"]).status_code == 200
    assert client.post(link["delete_url"]).status_code == 200
    gone = [link["url"].replace("/?", f"/{route}?") for route in ("", "embed/", "preview.png")]
    assert {client.get(url).status_code for url in [*gone, link["delete_url"]]} == {404}


def test_bad_input_makes_no_link(client):
    assert make_link(client, {"labels": "1 1", "scores": "1 2"}).status_code == 422
    assert client.post("/api/v1/links", json={"calculator": "x", "inputs": {}}).status_code == 422


def statuses(client, visitors):
    return [make_link(client, LARGE, headers={"X-Forwarded-For": v}).status_code for v in visitors]


def test_stored_links_are_rate_limited_and_a_header_cannot_evade_that(make_client):
    client = make_client(links_per_hour=2)
    assert statuses(client, ["192.0.2.1", "192.0.2.2", "192.0.2.3"]) == [200, 200, 429]
    assert make_link(client, EXAMPLE).status_code == 200


def test_behind_a_proxy_each_visitor_has_a_limit_of_their_own(make_client):
    client = make_client(links_per_hour=1, trusted_proxies=1)
    assert statuses(client, ["192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1"]) == [200, 200, 429]
    assert statuses(client, ["2001:db8::1", "2001:db8::2", "2001:db8:1::1"]) == [200, 429, 200]


@pytest.mark.parametrize(
    ("settings", "status", "words"),
    [
        ({"link_quota_mb": 0}, 507, "is full"),
        ({"database_url": "sqlite:////dev/null/roccalc.db"}, 503, "cannot be reached"),
        ({"database_url": "postgresql+psycopg:///none?host=/dev/null"}, 503, "cannot be reached"),
    ],
)
def test_with_the_store_full_or_down_calculating_still_works(make_client, settings, status, words):
    client = make_client(**settings)
    assert make_link(client, LARGE).status_code == status
    page = soup(client.post("/en/roc-auc/", data=LARGE | {"action": "store"}))
    assert words in text_of(page.select_one("#link-problem"))
    assert page.select_one("#auc-value")


def test_the_base_url_is_in_every_address_handed_out(make_client):
    client = make_client(base_url="https://example.org/tools/")
    assert (
        make_link(client, EXAMPLE).json["url"].startswith("https://example.org/tools/en/roc-auc/?")
    )
    page = soup(client.get("/en/roc-auc/"))
    assert page.select_one("link[rel=canonical]")["href"] == "https://example.org/tools/en/roc-auc/"
    assert page.select_one("#calculator")["action"].startswith("/tools/en/")
    discovery = page.select_one('link[type="application/json+oembed"]')["href"]
    assert (
        "https://example.org/tools/en/roc-auc/embed/"
        in client.get(discovery.replace("/tools/api", "/api")).json["html"]
    )
