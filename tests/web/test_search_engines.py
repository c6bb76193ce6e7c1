import json
import shlex
from xml.etree import ElementTree

from tests.support import soup, text_of


def test_every_page_of_the_sitemap_is_canonical_and_has_its_own_title(client):
    sitemap = client.get("/robots.txt").text.partition("Sitemap: ")[2].strip()
    addresses = [
        loc.text for loc in ElementTree.fromstring(client.get(sitemap).data).iterfind(".//{*}loc")
    ]
    descriptions = set()
    for address in addresses:
        page = soup(client.get(address))
        assert page.select_one("link[rel=canonical]")["href"] == address
        assert {link["href"] for link in page.select("link[hreflang]")} <= set(addresses)
        assert len(page.select("link[hreflang]")) == 4
        descriptions.add(page.select_one("meta[name=description]")["content"])
        targets = {a["href"] for a in page.select("article a[href^='/']:not([href^='/api'])")}
        assert {f"http://localhost{target}" for target in targets} <= set(addresses)
    assert len(descriptions) == len(addresses) == 54


def test_structured_data_has_the_articles_questions(client):
    page = soup(client.get("/tr/roc-auc/"))
    questions = json.loads(page.select_one('script[type="application/ld+json"]').string)[
        "mainEntity"
    ]
    assert [question["name"] for question in questions] == list(
        map(text_of, page.select(".answer h3"))
    )
    assert questions[0]["acceptedAnswer"]["text"] == text_of(page.select_one(".answer p"))


def test_the_api_pages_curl_example_works(client):
    words = shlex.split(soup(client.get("/de/api/")).pre.get_text().replace("\\\n", ""))
    reply = client.post(words[1], data=words[-1], content_type=words[3].partition(": ")[2])
    assert reply.json["auc"]["value"] == 0.75
