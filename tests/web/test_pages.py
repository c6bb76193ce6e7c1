import gzip
import io
import logging
import re

import pytest

from roccalc import limits
from roccalc.calculators import BY_ID
from tests.support import EXAMPLE, LANGUAGE_CODES, form_fields, made_up_csv, soup, text_of

PAGE = "/en/roc-auc/"


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("de-AT,en;q=0.5", "de"),
        ("fr,en;q=0.3,tr-TR;q=0.8", "tr"),
        ("de;q=0", "en"),
        ("fr", "en"),
        ("", "en"),
    ],
)
def test_the_root_follows_the_browsers_language(client, header, code):
    assert client.get("/", headers={"Accept-Language": header}).location == f"/{code}/"


@pytest.mark.parametrize(("code", "first"), [("en", "0.9;"), ("de", "0,9;"), ("tr", "0,9;")])
def test_a_fresh_page_has_the_example_and_no_result(client, code, first):
    page = soup(client.get(f"/{code}/roc-auc/?utm_source=mail"))
    assert page.select_one("#scores")["placeholder"].startswith(first)
    assert form_fields(page)["scores"] == [""]
    assert page.select_one("#calculate")
    assert not page.select_one("#result")


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        ("/de/nichts/", "Seite nicht gefunden"),
        ("/tr/roc-auc/x", "Sayfa bulunamadı"),
        ("/x", "Page not found"),
    ],
)
def test_error_pages_are_translated(client, path, heading):
    reply = client.get(path)
    assert (reply.status_code, text_of(soup(reply).h1)) == (404, heading)


def test_an_error_keeps_all_that_was_typed(client):
    typed = {
        "labels": "\n1\n0\n1",
        "scores": "\n0,9\nfoo\n0,2",
        "threshold": "0,5",
        "bootstrap": "20",
    }
    reply = client.post("/de/roc-auc/", data=typed)
    page = soup(reply)
    assert reply.status_code == 422
    assert {name: form_fields(page)[name][0] for name in typed} == typed
    assert "Zeile 3: „foo“" in text_of(page.select_one('.error-summary a[href="#scores"]'))
    assert page.select_one("#scores")["aria-invalid"] == "true"


@pytest.mark.parametrize("path", [PAGE, PAGE + "embed/"])
@pytest.mark.parametrize("answers", [{}, {"label_column": "<b id=x>"}, {"threshold": '"><b id=x>'}])
def test_the_visitors_text_stays_text(client, path, answers):
    hostile = "</textarea><b id=x>'"
    table = f"<b id=x>\t</svg><b id=x>%(a)s\n{hostile}\t2\n{hostile}\t1\nb\t3\nb\t0"
    for positive in ("", hostile):
        reply = client.post(path, data={"table": table, "positive": positive, **answers})
        assert "&lt;b id=x&gt;" in reply.text
        assert not soup(reply).select("b")


def upload(client, text, **fields):
    data = EXAMPLE | {"table": (io.BytesIO(text.encode()), "ward 7.csv"), **fields}
    return soup(client.post(PAGE, data=data))


def test_without_script_a_file_is_carried_from_step_to_step(client):
    asked = upload(client, made_up_csv(50))
    assert not asked.select(".error-summary")
    assert text_of(asked.select_one(".attachment:not([hidden]) [data-name]")) == "ward 7.csv"
    answered = soup(client.post(PAGE, data=form_fields(asked)))
    assert "“outcome” and “marker”: 50 cases" in text_of(answered.select_one("#reading"))
    swapped = soup(client.post(PAGE, data=form_fields(answered) | {"set": "positive=0"}))
    assert swapped.select_one('[data-code="auc_below_half"]')
    removed = soup(client.post(PAGE, data=form_fields(swapped) | {"remove": "table"}))
    again = soup(client.post(PAGE, data=form_fields(removed) | {"source": "lists"}))
    assert "two lists: 10 cases" in text_of(again.select_one("#reading"))


def test_a_file_too_large_to_carry_is_asked_for_and_never_replaced_by_the_example(client):
    asked = upload(client, made_up_csv(60_000))
    assert len(str(asked)) < 100_000
    again = soup(client.post(PAGE, data=form_fields(asked)))
    assert "Choose or paste them again" in text_of(again.select_one(".error-summary"))
    assert not again.select_one("#result")
    chosen = {name: values[0] for name, values in form_fields(again).items() if name != "table"}
    assert upload(client, made_up_csv(60_000), **chosen).select_one("#result")


def test_a_huge_paste_is_carried_but_never_echoed(client):
    rows = limits.TEXTAREA_CHARACTERS // 2
    page = soup(client.post(PAGE, data={"labels": "1\n0\n" * rows, "scores": "2\n1\n" * rows}))
    assert form_fields(page)["labels"] == [""]
    reply = client.post(PAGE, data=form_fields(page), content_type="multipart/form-data")
    assert "100,000 cases" in text_of(soup(reply).select_one("#reading"))


def test_an_empty_file_is_refused_and_never_replaced_by_the_example(client):
    assert "no rows" in text_of(upload(client, "").select_one(".error-summary"))


@pytest.mark.parametrize("path", ["/en/", PAGE, "/en/privacy/", "/missing", "/healthz"])
def test_safe_headers_and_no_cookie(client, path):
    headers = client.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert (headers["Referrer-Policy"], headers["X-Content-Type-Options"]) == (
        "no-referrer",
        "nosniff",
    )
    assert "Set-Cookie" not in headers


def test_results_are_neither_cached_nor_indexed(client):
    for reply in (client.get(PAGE, query_string=EXAMPLE), client.post(PAGE, data=EXAMPLE)):
        assert (reply.headers["Cache-Control"], reply.headers["X-Robots-Tag"]) == (
            "no-store",
            "noindex",
        )
    assert "X-Robots-Tag" not in client.get(PAGE).headers


def test_static_files_are_versioned_long_cached_and_compressed(client):
    address = soup(client.get(PAGE)).select_one("link[rel=stylesheet]")["href"]
    reply = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert reply.cache_control.immutable
    assert reply.cache_control.max_age >= 31_536_000
    assert b"--accent" in gzip.decompress(reply.data)
    assert not client.get("/static/other/css/base.css").cache_control.max_age
    assert client.get(PAGE, headers={"Accept-Encoding": "br"}).content_encoding == "br"


def test_a_failure_is_logged_without_the_input(client, monkeypatch, caplog):
    def fail(data):
        raise RuntimeError(data.all_columns[0].classes[0])

    client.application.testing = False
    monkeypatch.setattr("roccalc.analysis.scored.sweep_cases", fail)
    with caplog.at_level(logging.DEBUG):
        reply = client.get("/tr/roc-auc/?labels=telltale+b&scores=1+2&positive=b")
    assert (reply.status_code, text_of(soup(reply).h1)) == (500, "İşlem tamamlanamadı")
    assert "RuntimeError in pages.calculator" in caplog.text
    assert "telltale" not in caplog.text


@pytest.mark.parametrize("name", BY_ID)
def test_fixed_numbers_in_a_page_take_its_decimal_mark(client, name):
    marks = {}
    for code in LANGUAGE_CODES:
        page = soup(client.get(f"/{code}/{name}/"))
        text = " ".join(
            [text_of(page), *(each["placeholder"] for each in page.select("[placeholder]"))]
        )
        marks[code] = set(re.findall(r"(?<![\d.,;])0([.,])\d", text))
    assert marks == {"en": {"."}, "de": {","}, "tr": {","}}
