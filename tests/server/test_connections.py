"""Slow, stalled and oversized requests, and slow readers, on a real connection."""

import gc
import gzip
import http.client
import json
import time
from contextlib import ExitStack, closing

import polars as pl
import pytest

from roccalc import limits
from roccalc.data.dataset import NumberColumn
from roccalc.report.render import csv
from roccalc.server import wire
from roccalc.server.tidier import Tidier
from tests.server.waiting import until
from tests.support import EXAMPLE

API, POINTS = "/api/v1/roc-auc", "/en/roc-auc/export/points.csv"
JSON = {"Content-Type": "application/json"}
ROWS = 200_000
MANY = json.dumps({"labels": [0, 1] * (ROWS // 2), "scores": list(range(ROWS))}).encode()


def begin_upload(worker, length, start=b"{"):
    connection = worker.connect()
    connection.request("POST", API, start, JSON | {"Content-Length": length})
    return connection


def test_stalled_uploads_hold_up_nobody_and_take_no_room(worker):
    with ExitStack() as stalled:
        for _ in range(200):
            stalled.enter_context(closing(begin_upload(worker, limits.REQUEST_BYTES)))
        assert worker.fetch("/en/roc-auc/").status == 200
        assert worker.fetch(API, MANY, **JSON).status == 200


def test_a_stalled_upload_is_dropped(worker, monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.2)
    reply = begin_upload(worker, 100).getresponse()
    assert (reply.status, reply.will_close) == (408, True)


def test_a_trickle_counts_as_stalled(worker, monkeypatch):
    def trickle():
        for _ in range(1_000):
            connection.send(b" ")
            time.sleep(0.01)

    monkeypatch.setattr(limits, "STALL_SECONDS", 0.2)
    connection = begin_upload(worker, 10_000)
    with pytest.raises(ConnectionError):
        trickle()


def test_a_slow_upload_may_take_longer_than_a_stall(worker, monkeypatch):
    def slowly():
        yield json.dumps(EXAMPLE).encode()
        for _ in range(15):
            time.sleep(0.1)
            yield b" " * wire.LEAST_PROGRESS_BYTES

    monkeypatch.setattr(limits, "STALL_SECONDS", 1)
    assert worker.fetch(API, slowly(), **JSON).status == 200


def test_an_upload_that_is_cut_off_gives_no_result(worker):
    whole = json.dumps(EXAMPLE).encode()
    connection = begin_upload(worker, len(whole) + 1, whole)
    connection.sock.shutdown(1)
    assert b" 200 " not in connection.sock.recv(100)


@pytest.mark.parametrize("path", [API, "/en/roc-auc/"])
@pytest.mark.parametrize(("rows", "status"), [(100_000, 200), (282_000, 413)])
def test_a_chunked_form_is_read_whole_or_refused(worker, path, rows, status):
    chunks = [
        b"label_column=y&score_column=p&table=y;p",
        *[b"%0A1;3%0A0;2" * 500] * (rows // 1_000),
    ]
    reply = worker.fetch(path, iter(chunks), Content_Type="application/x-www-form-urlencoded")
    assert reply.status == status
    assert (b"1 MB" if status == 413 else b"50000" if path == API else b"50,000") in reply.content


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_client_that_sends_too_much_gets_to_read_the_refusal(worker, is_chunked):
    body = bytes(limits.REQUEST_BYTES + 1)
    reply = worker.fetch(API, iter([body]) if is_chunked else body, **JSON)
    assert (reply.status, b"64 MB" in reply.content) == (413, True)


def test_with_no_room_a_large_upload_is_told_to_retry_and_a_small_one_is_not(worker):
    room = worker.gateway._incoming
    room.size = 4 * len(MANY) // 3
    with closing(begin_upload(worker, len(MANY), MANY[:-1])):
        until(lambda: room.used == len(MANY) - 1)
        refused = worker.fetch(API, MANY, **JSON)
        assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
        assert json.loads(refused.content)["errors"][0]["code"] == "busy"
        assert worker.fetch(API, json.dumps(EXAMPLE), **JSON).status == 200
    until(lambda: room.used == 0)
    assert worker.fetch(API, MANY, **JSON).status == 200


def test_a_long_table_is_sent_compressed_and_whole(worker):
    plain = worker.fetch(POINTS, MANY, **JSON)
    packed = worker.fetch(POINTS, MANY, Accept_Encoding="gzip, br", **JSON)
    assert (plain.headers["Content-Encoding"], packed.headers["Content-Encoding"]) == (None, "gzip")
    assert gzip.decompress(packed.content) == plain.content
    assert pl.read_csv(plain.content)[:, 0].to_list() == [None, *range(ROWS - 1, -1, -1)]


def test_a_stalled_download_is_not_written_ahead_and_is_cut_off(worker, monkeypatch):
    chunks, write_csv = [], csv.write_csv
    monkeypatch.setattr(csv, "write_csv", lambda *a, **k: chunks.append(1) or write_csv(*a, **k))
    monkeypatch.setattr(limits, "STALL_SECONDS", 1)
    reply = worker.open(POINTS, MANY, **JSON)
    until(lambda: chunks and worker.gateway._outgoing.used == 0)
    assert len(chunks) < ROWS / csv.ROWS_PER_CHUNK
    with pytest.raises((http.client.IncompleteRead, ConnectionError)):
        reply.read()


def test_slow_downloads_are_bounded_and_leave_room_for_pages(worker):
    worker.gateway._outgoing.size = 26 * limits.MEGABYTE
    downloads = [worker.open(POINTS, MANY, **JSON) for _ in range(3)]
    assert [each.status for each in downloads] == [200, 200, 503]
    assert downloads[-1].headers["Retry-After"]
    assert worker.fetch("/en/roc-auc/").status == 200
    assert [each.read().count(b"\n") for each in downloads[:2]] == [ROWS + 2] * 2


def test_a_download_that_fails_does_not_look_whole_and_logs_no_data(worker, monkeypatch, caplog):
    def failing(rows, language, is_first):
        return b"heading\r\n" if is_first else int("tell" + "tale")

    monkeypatch.setattr(csv, "write_csv", failing)
    with pytest.raises((http.client.HTTPException, ConnectionError)):
        worker.fetch(POINTS, MANY, **JSON)
    until(lambda: "ValueError" in caplog.text)
    assert "telltale" not in caplog.text


@pytest.mark.parametrize("encoding", ["identity", "gzip", "br", "zstd"])
def test_a_static_file_that_the_browser_has_is_not_sent_again(worker, encoding):
    first = worker.fetch("/embed.js", Accept_Encoding=encoding)
    assert first.headers.get("Content-Encoding", "identity") == encoding
    again = worker.fetch("/embed.js", Accept_Encoding=encoding, If_None_Match=first.headers["ETag"])
    assert (again.status, again.content) == (304, b"")


def test_no_data_of_a_request_is_frozen_between_requests(worker):
    def columns_alive():
        return sum(type(each) is NumberColumn for each in gc.get_objects())

    worker.fetch("/en/roc-auc/")  # the worked example is kept from here on
    gc.collect()
    before = columns_alive()
    try:
        worker.gateway._around_request = Tidier()
        for path in (API, POINTS, "/en/roc-auc/export/tables.xlsx"):
            assert worker.fetch(path, MANY, **JSON).status == 200
            until(lambda: not gc.get_objects(2) and len(gc.get_objects()) < 1_000)
    finally:
        gc.unfreeze()
    assert columns_alive() == before
