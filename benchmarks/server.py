"""The real server on loopback, and a plain client for it."""

import http.client
import json
import socket
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from tests.support import running_site

Fields = Mapping[str, str | bytes]
BOUNDARY = "----roccalc-benchmark"


@dataclass(frozen=True)
class Body:
    """Encoded beforehand, so that only the server and the wire are timed."""

    data: bytes
    content_type: str


def multipart(fields: Fields | Iterable[tuple[str, str | bytes]]) -> Body:
    """As pairs, a field can stand several times."""
    parts = []
    for name, value in fields.items() if isinstance(fields, Mapping) else fields:
        file_name = '; filename="data.csv"' if isinstance(value, bytes) else ""
        head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{name}"{file_name}\r\n\r\n'
        parts += [head.encode(), value if isinstance(value, bytes) else value.encode(), b"\r\n"]
    data = b"".join([*parts, f"--{BOUNDARY}--\r\n".encode()])
    return Body(data, f"multipart/form-data; boundary={BOUNDARY}")


def as_json(value: object) -> Body:
    return Body(json.dumps(value).encode(), "application/json")


@dataclass(frozen=True)
class Server:
    address: str
    process: int

    @property
    def port(self) -> int:
        return urlsplit(self.address).port or 80

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=120)

    def request(self, path: str, body: Body | None = None) -> tuple[int, bytes]:
        """Asks for compression, as browsers do, unless the reply is JSON that will be read."""
        connection = http.client.HTTPConnection(urlsplit(self.address).netloc, timeout=120)
        headers = {"Content-Type": body.content_type} if body else {}
        if not path.startswith("/api/"):
            headers["Accept-Encoding"] = "gzip, br, zstd"
        try:
            target = path.removeprefix(self.address)
            connection.request("POST" if body else "GET", target, body and body.data, headers)
            reply = connection.getresponse()
            return reply.status, reply.read()
        finally:
            connection.close()

    def fetch(self, path: str, body: Body | None = None) -> bytes:
        status, content = self.request(path, body)
        if status != 200:
            raise RuntimeError(f"{path}: {status} {content[:300]!r}")
        return content


@contextmanager
def serving(workers: int = 1) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_site(Path(folder), workers, links_per_hour=10**6, link_quota_mb=10**5) as (
            address,
            process,
        ),
    ):
        yield Server(address, process.pid)
