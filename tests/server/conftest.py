import asyncio
import http.client
import socket
import threading
from contextlib import nullcontext
from dataclasses import dataclass

import pytest
from granian.constants import HTTPModes
from granian.server.embed.asyncio import Server

from roccalc.server.gateway import Gateway
from tests.support import free_port


@dataclass
class Worker:
    """A gateway on Granian in this process, so that a test can change its limits and watch it."""

    gateway: Gateway
    port: int

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def open(self, path, body=None, **headers):
        """The reply, of which only the headers have been read."""
        connection = self.connect()
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, named)
        return connection.getresponse()

    def fetch(self, path, body=None, **headers):
        reply = self.open(path, body, **headers)
        reply.content = reply.read()
        return reply


@pytest.fixture
def start_worker(make_client):
    loop, stops = asyncio.new_event_loop(), []
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def start(**settings):
        gateway, port = Gateway(make_client(**settings).application, nullcontext()), free_port()
        server = Server(
            gateway, port=port, http=HTTPModes.http1, websockets=False, log_enabled=False
        )
        stops.append((server, asyncio.run_coroutine_threadsafe(server.serve(), loop)))
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return Worker(gateway, port)
            assert not stops[-1][1].done()

    yield start
    for server, serving in stops:
        loop.call_soon_threadsafe(server.stop)
        serving.result(60)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()


@pytest.fixture
def worker(start_worker):
    return start_worker()
