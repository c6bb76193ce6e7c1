"""Heavy requests queue or are turned away; light ones never wait for them."""

import gc
import http.client
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from roccalc import limits
from roccalc.analysis import scored
from roccalc.data.roles import SCORE
from roccalc.reading.column import Column
from tests.support import EXAMPLE, running_site, wait_until_up, workers_of

URL = "/api/v1/roc-auc"


@pytest.mark.parametrize(
    "heavy", [EXAMPLE | {"bootstrap": 10}, {"labels": "1 0 " * 80_000, "scores": "2 1 " * 80_000}]
)
def test_a_burst_waits_or_gets_503_while_light_requests_go_through(client, monkeypatch, heavy):
    released, running, sweep_cases = threading.Event(), [], scored.sweep_cases

    def held(data):
        if data.numbers(SCORE).direction == "lower":
            running.append(released.is_set())
            released.wait(60)
        return sweep_cases(data)

    def post(body):
        return client.application.test_client().post(URL, json=body)

    monkeypatch.setattr(scored, "sweep_cases", held)
    with ThreadPoolExecutor(limits.HEAVY_REQUESTS + 2) as pool:
        burst = [
            pool.submit(post, heavy | {"direction": "lower"})
            for _ in range(limits.HEAVY_REQUESTS + 2)
        ]
        replies = (future.result() for future in as_completed(burst))
        turned_away = [next(replies), next(replies)]
        assert post(EXAMPLE).status_code == 200
        released.set()
        assert [reply.status_code for reply in replies] == [200] * limits.HEAVY_REQUESTS
    assert {(reply.status_code, reply.headers["Retry-After"]) for reply in turned_away} == {
        (503, "10")
    }
    assert running.count(False) <= 1
    assert post(heavy).status_code == 200


def test_json_of_millions_of_containers_is_refused_unparsed(client):
    body = '{"labels": [' + "[]," * limits.ROWS + "[]]}"
    assert client.post(URL, data=body, content_type="application/json").status_code == 400


@pytest.fixture
def server(tmp_path):
    with running_site(tmp_path) as (address, process):
        yield http.client.HTTPConnection(urlsplit(address).netloc, timeout=60), address, process


def test_a_client_that_sends_too_much_gets_to_read_the_refusal(server):
    connection, _, _ = server
    connection.request(
        "POST", URL, bytes(limits.REQUEST_BYTES + 1), {"Content-Type": "application/json"}
    )
    assert b"64 MB" in connection.getresponse().read()


def test_sigterm_lets_a_running_request_finish(server):
    connection, _, process = server
    body = b'{"labels": "1 0", "scores": "2 1"}'
    connection.request("POST", URL, headers={"Content-Length": len(body), "Expect": "100-continue"})
    assert b"100 Continue" in connection.sock.recv(100)
    process.send_signal(signal.SIGTERM)
    while "Shutting down" not in process.log.read_text():
        assert process.poll() is None
    connection.send(body)
    assert connection.getresponse().status == 200


@pytest.mark.skipif(
    not Path("/proc/self/task").exists(), reason="finds the worker through Linux's /proc"
)
def test_a_killed_worker_is_replaced(server):
    _, address, process = server
    [worker] = workers_of(process.pid)
    os.kill(worker, signal.SIGKILL)
    wait_until_up(address, process.log)
    assert workers_of(process.pid) != [worker]


@pytest.mark.parametrize("path", ["/en/calibration/", "/en/threshold/", "/api/v1/calibration"])
@pytest.mark.parametrize("last_score", ["0.5", "oops"])
def test_the_data_of_a_heavy_request_is_freed_as_it_ends(client, path, last_score):
    def columns_alive():
        return sum(type(each) is Column for each in gc.get_objects())

    data = {"labels": "1 0 " * 40_000 + "1", "scores": "0.6 0.4 " * 40_000 + last_score}
    client.get(path)  # the worked example is kept from here on
    gc.collect()
    gc.disable()
    try:
        before = columns_alive()
        reply = client.post(path, data=data, content_type="multipart/form-data")
        assert reply.status_code == (200 if last_score == "0.5" else 422)
        assert columns_alive() == before
    finally:
        gc.enable()
