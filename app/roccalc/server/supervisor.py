"""Granian's main process, with a port that is ours alone and workers that always come back."""

import multiprocessing
import os
import pkgutil
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.net import SocketSpec  # type: ignore[attr-defined]

from roccalc import limits

BACKLOG = 2048
UNSENT_BYTES = 128 * 1024


def listen(host: str, port: int) -> socket.socket:
    """Granian's own socket would share a busy port. Connections inherit this one's options."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    is_dual = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server(
        (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=is_dual
    )
    options = {
        "TCP_NODELAY": 1,
        # Only the system can close a connection whose other end has stopped reading.
        "TCP_USER_TIMEOUT": 1000 * limits.STALL_SECONDS,
        # It would else take megabytes for each reader, and a slow one would look stalled.
        "TCP_NOTSENT_LOWAT": UNSENT_BYTES,
    }
    for name, value in options.items():
        with suppress(AttributeError, OSError):  # not every system has each
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    listener.setblocking(False)
    return listener


class Supervisor(Granian):  # type: ignore[misc,valid-type]
    def __init__(self, factory: str, listener: socket.socket, workers: int) -> None:
        host, port = listener.getsockname()[:2]
        super().__init__(
            factory,
            interface=Interfaces.RSGI,
            address=host,
            port=port,
            workers=workers,
            backpressure=limits.OPEN_REQUESTS,
            # Browsers speak no HTTP/2 without TLS, and Granian does not time its headers out.
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(header_read_timeout=1000 * limits.STALL_SECONDS),
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=30,
        )
        self._listener = listener

    def run(self) -> None:
        _allow_many_connections()
        self.serve(target_loader=_load)

    def _init_shared_socket(self) -> None:
        """One queue for all workers, in which visitors wait while a worker is replaced."""
        # Its arguments after the first differ from system to system.
        spare: Any = SocketSpec("127.0.0.1", 0, BACKLOG).build()
        self._shd = type(spare)(self._listener.fileno(), *spare.__getstate__()[1:])
        self._sso = self._listener

    def _respawn_workers(self, workers: list[int], *args: Any, **kwargs: Any) -> None:
        """Granian gives up on a worker that dies soon after it was replaced."""
        were_killed = [index for index in workers if (self.wrks[index].inner.exitcode or 0) < 0]
        super()._respawn_workers(workers, *args, **kwargs)
        # That stays so for one that fails by itself, and so cannot start at all.
        for index in were_killed:
            del self.respawned_wrks[index]


def _load(factory: str) -> object:
    """Granian's own loader would put the working directory first on the import path."""
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    return pkgutil.resolve_name(factory)()


def _end_with_supervisor() -> None:
    """A worker that outlived it would keep the port from the next start."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _allow_many_connections() -> None:
    """The usual allowance of 1,024 or 256 open files is soon used up by idle connections."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if most == resource.RLIM_INFINITY else min(most, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
