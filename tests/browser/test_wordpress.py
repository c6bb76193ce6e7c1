"""Links pasted into a real WordPress, and what a reader can do in its sandbox.

Buttons are pressed by keyboard, as a pointer may miss while a frame changes its height.
"""

import json
import re
from urllib.request import Request

from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from tests.support import DIRECT, made_up_cases

ROC = "/en/roc-auc/"
TABLE = "Tanı;Ölçüm, mg/dL\nhasta;0,9\nsağlam;0,2\nhasta;0,3\nsağlam;0,4"
# As the first release wrote it, and as people write by hand. WordPress deletes each %0A.
RELEASED = (
    "table=y;p%0A1;0.9%0A0;0.2%0A1;0.1%0A0;0.4&label_column=y&score_column=p&decimal=point"
    "&positive=1&direction=higher&threshold=0.5&confidence=0.95"
)
BY_HAND = "table=y,p%0D%0A1,1%0D%0A0,2%0D%0A1,3%0D%0A0,4"
LABELS, SCORES = made_up_cases(600)


def make_link(site, language="en", **inputs):
    body = json.dumps({"calculator": "roc-auc", "lang": language, "inputs": inputs}).encode()
    request = Request(f"{site}/api/v1/links", body, {"Content-Type": "application/json"})
    return json.load(DIRECT.open(request))


def embeds_of(post):
    """WordPress shows a frame only after it has told its height."""
    for element in post.locator("iframe").all():
        element.scroll_into_view_if_needed()
        expect(element).not_to_have_attribute("style", re.compile("."))
        expect(element).to_have_attribute("sandbox", "allow-scripts")
        yield element.content_frame


def test_every_kind_of_link_shows_its_result_in_a_post(visit, site, wordpress):
    stored = make_link(site, labels=LABELS, scores=SCORES)["url"]
    assert "?link=" in stored
    auc_by_link = {
        site + ROC: None,
        make_link(site, labels="1 0 1 0", scores="2 2 3 1")["url"]: "0.875",
        make_link(site, "tr", table=TABLE)["url"]: "0,750",
        f"{site}{ROC}?{RELEASED}": "0.500",
        f"{site}{ROC}?{BY_HAND}": "0.250",
        stored: f"{roc_auc_score(LABELS, SCORES):.3f}",
    }
    post = visit(wordpress(*auc_by_link))
    for embed, auc in zip(embeds_of(post), auc_by_link.values(), strict=True):
        expect(embed.locator("#auc-value")).to_have_text([auc] if auc else [])
        if auc:
            assert embed.locator("html").evaluate("html => html.scrollHeight <= innerHeight")
        else:
            expect(embed.locator("#labels")).to_be_empty()


def test_a_reader_calculates_in_the_sandbox_and_goes_on_to_the_site(visit, site, wordpress):
    post = visit(wordpress(f"{site}/tr/roc-auc/"))
    [embed] = embeds_of(post)
    embed.locator("#labels").fill("a b b")
    embed.locator("#scores").fill("2,5; 3; 1")
    embed.locator("#threshold").press("Enter")
    embed.locator('#question button:has-text("a (")').press("Enter")
    expect(embed.locator("#auc-value")).to_have_text("0,500")

    embed.locator("#reset-form").press("Enter")
    expect(embed.locator("#result")).to_have_count(0)
    expect(embed.locator("#scores")).to_be_empty()
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"y,p\n1,9\n0,2\n0,1"}
    embed.locator("#table-file").set_input_files(file)
    expect(embed.locator("#auc-value")).to_have_text("1,000")
    embed.locator(".full-result a").press("Enter")
    expect(post.locator("#auc-value")).to_have_text("1,000")


def test_reset_returns_to_the_authors_data_until_they_are_deleted(visit, site, wordpress):
    link = make_link(site, labels=LABELS, scores=SCORES)
    auc = roc_auc_score(LABELS, SCORES)
    post = visit(wordpress(link["url"]))
    [embed] = embeds_of(post)
    embed.locator("#reverse-direction").press("Enter")
    expect(embed.locator("#auc-value")).to_have_text(f"{1 - auc:.3f}")
    expect(embed.locator("#calculate")).to_be_hidden()
    embed.locator("#embed-inputs > summary").press("Enter")
    embed.locator("#reset-form").press("Enter")
    expect(embed.locator("#auc-value")).to_have_text(f"{auc:.3f}")

    DIRECT.open(link["delete_url"], b"")
    embed.locator("#embed-inputs > summary").press("Enter")
    embed.locator("#reset-form").press("Enter")
    expect(embed.locator("#failure")).to_contain_text("deleted")
    post.reload()
    [embed] = embeds_of(post)
    expect(embed.locator(".lead")).to_contain_text("deleted")
    expect(post.locator("iframe")).to_have_attribute("height", "200")
    embed.locator("a").press("Enter")
    expect(post).to_have_url(site + ROC)
