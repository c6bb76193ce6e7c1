import io
import re

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from roccalc.web import admission
from tests.support import EXAMPLE, soup, text_of
from tests.web.test_links import LARGE, make_link


@pytest.fixture(params=[None, EXAMPLE, LARGE], ids=["empty", "permalink", "stored link"])
def address(request, client):
    return make_link(client, request.param, "de").json["url"] if request.param else "/de/roc-auc/"


def test_oembed_is_discovered_and_frames_the_same_result(client, address):
    page = soup(client.get(address))
    discovery = page.head.select_one('link[type="application/json+oembed"]')["href"]
    reply = client.get(f"{discovery}&maxwidth=500&maxheight=600&dnt=1&format=json").json
    assert (reply["type"], reply["version"], reply["width"], reply["height"]) == (
        "rich",
        "1.0",
        500,
        600,
    )
    assert re.fullmatch("<blockquote>.*</blockquote><iframe [^<>]*></iframe>", reply["html"])

    framed = client.get(BeautifulSoup(reply["html"], "html.parser").iframe["src"])
    assert "frame-ancestors" not in framed.headers["Content-Security-Policy"]
    assert "X-Frame-Options" not in framed.headers
    shown = [list(map(text_of, each.select("#auc-value"))) for each in (page, soup(framed))]
    assert shown[0] == shown[1]
    assert bool(shown[0]) == ("?" in address)


def test_a_link_has_a_preview_picture(client, address):
    reply = client.get(soup(client.get(address)).select_one('meta[property="og:image"]')["content"])
    picture = Image.open(io.BytesIO(reply.data)).convert("L")
    assert (picture.size, len(reply.data) < 300_000) == ((1200, 630), True)
    headline, chart = picture.crop((50, 300, 500, 410)), picture.crop((700, 30, 1160, 600))
    assert max(headline.getextrema()[0], chart.getextrema()[0]) < 128


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ({"url": "http://localhost/en/roc-auc"}, 200),
        ({"url": "http://localhost/en/roc-auc/", "format": "xml"}, 501),
        ({"url": "http://example.org/en/roc-auc/"}, 404),
        ({"url": "http://localhost/en/privacy/"}, 404),
        ({"url": "http://localhost/en/roc-auc/?link=abc"}, 404),
        ({"url": "http://[/"}, 404),
        ({}, 404),
    ],
)
def test_oembed_answers_only_for_our_own_addresses(client, query, status):
    assert client.get("/api/v1/oembed", query_string=query).status_code == status


def test_an_address_cannot_add_markup_to_the_snippet(client):
    url = 'http://localhost/en/roc-auc/?labels="><script>&x=<script>'
    assert "<script" not in client.get("/api/v1/oembed", query_string={"url": url}).json["html"]


@pytest.mark.parametrize(("asked", "theme"), [("dark", "dark"), ("", "auto"), ('"><b', "auto")])
def test_the_theme(client, asked, theme):
    page = soup(client.get("/en/roc-auc/embed/", query_string={"theme": asked}))
    assert page.html["data-theme"] == theme


@pytest.mark.parametrize("query", ["link=abc", "format=2&labels=1"])
def test_a_link_that_does_not_open_leads_nowhere_within_the_frame(client, query):
    page = soup(client.get(f"/de/roc-auc/embed/?{query}&theme=dark"))
    assert "Link" in text_of(page.select_one(".lead"))
    assert page.html["data-theme"] == "dark"
    assert [link.get("target") for link in page.select("a")] == ["_blank"]


def test_reset_needs_no_script_to_return_to_the_authors_data(client):
    address = "/en/roc-auc/embed/?labels=1;0;0&scores=3;2;1&theme=dark"
    action = soup(client.get(address)).form["action"]
    changed = soup(client.post(action, data={"labels": "1 0 0", "scores": "1 2 3"}))
    reset = client.post(changed.form["action"], data={"action": "reset"}, follow_redirects=True)
    shown = [text_of(page.select_one("#auc-value")) for page in (changed, soup(reset))]
    assert shown == ["0.000", "1.000"]


def test_a_busy_embed_tells_the_browser_to_load_it_again(client):
    turned_away = {admission.REFUSED: admission.BUSY}
    reply = client.get("/en/roc-auc/embed/?labels=1+0&scores=2+1", environ_overrides=turned_away)
    assert (reply.status_code, reply.headers["Refresh"]) == (503, reply.headers["Retry-After"])
    assert "busy" in text_of(soup(reply).select_one(".lead"))
    assert "Retry-After" in reply.headers["Access-Control-Expose-Headers"]
