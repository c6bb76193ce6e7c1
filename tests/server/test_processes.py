"""`roccalc serve` itself: starting, refusing to start, dying and stopping."""

import http.client
import os
import signal
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from roccalc.cli import main
from tests.server.waiting import until
from tests.support import DIRECT, running_site, workers_of

on_linux = pytest.mark.skipif(
    not Path("/proc/self/task").exists(), reason="finds the worker through Linux's /proc"
)


@pytest.fixture
def site(tmp_path):
    with running_site(tmp_path) as running:
        yield running


def test_a_second_server_refuses_a_busy_port(site):
    port = urlsplit(site[0]).port
    second = CliRunner().invoke(main, ["serve", f"--port={port}"])
    assert (second.exit_code, second.output) == (
        1,
        f"Error: Cannot listen on 127.0.0.1, port {port}: Address already in use.\n",
    )


@pytest.mark.parametrize("command", [["serve"], ["comments"], ["links", "delete", "0"]])
@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("telltale", "Give a URL such as"),
        ("mysql://me:telltale@localhost/db", "Give a URL such as"),
        ("postgres://me:telltale@localhost:port/db", "Give a URL such as"),
        ("postgresql+nonsense://me:telltale@localhost/db", "Give a URL such as"),
        ("sqlite://", "Name a file"),
        ("postgres://me:telltale@localhost/db", "driver is not installed"),
    ],
)
def test_an_unusable_database_url_gets_one_line(command, url, words, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    outcome = CliRunner(env={"ROCCALC_DATABASE_URL": url}).invoke(main, command)
    [line] = outcome.output.splitlines()
    assert (outcome.exit_code, words in line, "telltale" in line) == (1, True, False)


def test_sigterm_lets_a_running_request_finish(site):
    address, process = site
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    body = b'{"labels": "1 0", "scores": "2 1"}'
    headers = {"Content-Length": len(body), "Expect": "100-continue"}
    connection.request("POST", "/api/v1/roc-auc", headers=headers)
    assert b"100 Continue" in connection.sock.recv(100)
    process.send_signal(signal.SIGTERM)
    until(lambda: "Stopping worker" in process.log.read_text())
    connection.send(body)
    assert connection.getresponse().status == 200
    assert (process.wait(), "panic" in process.log.read_text()) == (0, False)


@on_linux
def test_a_worker_is_replaced_however_often_it_is_killed_and_visitors_only_wait(site):
    address, process = site
    for deaths in range(1, 4):
        [worker] = workers_of(process.pid)
        os.kill(worker, signal.SIGKILL)
        until(lambda n=deaths: process.log.read_text().count("Stopped old worker") == n)
    assert DIRECT.open(f"{address}/healthz", timeout=60).status == 200


@on_linux
def test_no_worker_keeps_the_port_when_the_server_is_killed(site):
    def is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", urlsplit(address).port)) != 0

    address, process = site
    assert not is_free()
    process.kill()
    assert until(is_free)
