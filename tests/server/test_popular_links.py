"""One reply for all readers of a link, and nothing of one reader in another's."""

import gzip
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import pytest
from bs4 import BeautifulSoup

from roccalc import limits
from roccalc.calculators.shared.record import Calculator
from roccalc.server import link_replies
from roccalc.web.form.memory import Memory
from tests.server.waiting import until
from tests.support import made_up_cases

QUERY = urlencode({"labels": "1 1 1 0 0 0", "scores": "6 5 3 4 2 1", "bootstrap": 2000})
PAGE = f"/en/roc-auc/?{QUERY}"


@pytest.fixture
def runs(worker, monkeypatch):
    """One entry for each calculation."""
    worker.fetch("/en/roc-auc/")  # the worked example is kept from here on
    seen, run = [], Calculator.run
    monkeypatch.setattr(Calculator, "run", lambda *given: seen.append(1) or run(*given))
    return seen


def store_link(worker, rows=1_000):
    labels, scores = made_up_cases(rows, digits=12)
    body = {"calculator": "roc-auc", "inputs": {"labels": labels, "scores": scores}}
    link = json.loads(worker.fetch("/api/v1/links", json.dumps(body)).content)
    return urlsplit(link["url"]).query, urlsplit(link["delete_url"]).path


@pytest.mark.parametrize("view", ["", "embed/", "preview.png", "export/roc.svg"])
@pytest.mark.parametrize("is_stored", [False, True])
def test_fifty_readers_cost_one_calculation(worker, runs, view, is_stored):
    query, together = store_link(worker)[0] if is_stored else QUERY, threading.Barrier(50)
    runs.clear()

    def read(number):
        together.wait()
        encoding = ("identity", "gzip, br")[number % 2]
        reply = worker.fetch(
            f"/en/roc-auc/{view}?{query}&fbclid={number}", Accept_Encoding=encoding
        )
        is_packed = reply.headers["Content-Encoding"] == "gzip"
        assert is_packed == (number % 2 and view != "preview.png")
        return reply.status, gzip.decompress(reply.content) if is_packed else reply.content

    with ThreadPoolExecutor(50) as pool:
        [(status, content)] = set(pool.map(read, range(50)))
    assert (status, len(runs), b"fbclid" in content) == (200, 1, False)


def test_readers_of_a_long_download_share_its_result(worker, runs):
    query, _ = store_link(worker, 200_000)
    runs.clear()
    downloads = [worker.open(f"/en/roc-auc/export/points.csv?{query}") for _ in range(3)]
    [content] = {each.read() for each in downloads}
    assert (content.count(b"\n"), len(runs)) == (200_002, 1)
    until(lambda: worker.gateway._outgoing.used == 0)


@pytest.mark.parametrize("view", ["", "embed/", "preview.png", "export/points.csv"])
def test_a_deleted_link_stops_at_once_in_every_worker(worker, start_worker, view):
    other, (query, delete) = start_worker(), store_link(worker)
    path = f"/de/roc-auc/{view}?{query}"
    assert [each.fetch(path).status for each in (worker, other)] == [200, 200]
    assert other.fetch(delete, b"").status == 200
    for each in (worker, other, worker):
        reply = each.fetch(path)
        assert (reply.status, "gelöscht" in reply.content.decode()) == (404, True)


def test_one_visitors_host_and_scheme_never_reach_another(start_worker):
    worker = start_worker(trusted_proxies=1)
    first = worker.fetch(PAGE, Host="first.example", X_Forwarded_Proto="https")
    assert b"https://first.example/" in first.content
    assert b"first.example" not in worker.fetch(PAGE, Host="second.example").content
    assert b"https://first.example/" not in worker.fetch(PAGE, Host="first.example").content


def test_a_shared_page_holds_no_key_to_a_link_that_a_reader_stores(worker):
    page = BeautifulSoup(worker.fetch(PAGE).content, "html.parser")
    memory = Memory.read(page.select_one("[name=memory]")["value"])
    assert memory.result
    assert not memory.token


def test_a_reply_is_forgotten_without_another_request(worker, runs, monkeypatch):
    monkeypatch.setattr(limits, "SHARED_SECONDS", 0.1)
    worker.fetch(PAGE)
    replies = worker.gateway._link_replies
    until(lambda: not replies._kept and not replies._alive)
    worker.fetch(PAGE)
    assert len(runs) == 2


def test_the_oldest_replies_make_room(worker, runs, monkeypatch):
    monkeypatch.setattr(link_replies, "KEPT_BYTES", 100_000)
    paths = [f"/en/mcc/export/result.json?tp={tp}&fp=2&fn=3&tn=4" for tp in range(40)]
    assert {worker.fetch(path).status for path in [*paths, paths[-1]]} == {200}
    assert len(runs) == 40
    worker.fetch(paths[0])
    assert len(runs) == 41


def test_what_is_posted_is_never_kept(worker, runs):
    for _ in range(2):
        worker.fetch(PAGE, QUERY, Content_Type="application/x-www-form-urlencoded")
    assert (len(runs), worker.gateway._link_replies._kept) == (2, {})


def test_a_head_request_leaves_the_page_whole(worker):
    connection = worker.connect()
    connection.request("HEAD", PAGE)
    head = connection.getresponse()
    assert (head.status, head.read()) == (200, b"")
    assert worker.fetch(PAGE).content.rstrip().endswith(b"</html>")
