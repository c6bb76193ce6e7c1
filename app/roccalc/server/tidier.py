"""Collects garbage between requests, and spares later collections all that has survived."""

import asyncio
import gc

# Long enough for the last request's thread to have let go of it.
QUIET_SECONDS = 0.01


class Tidier:
    """Entered for each request.

    Libraries and templates load at first use. Each collection would walk them all, for 30 ms.
    """

    def __init__(self) -> None:
        self._open_requests = 0
        self._timer: asyncio.TimerHandle | None = None
        gc.freeze()

    def __enter__(self) -> None:
        self._open_requests += 1
        if self._timer:
            self._timer.cancel()

    def __exit__(self, *_: object) -> None:
        self._open_requests -= 1
        if not self._open_requests:
            self._timer = asyncio.get_running_loop().call_later(QUIET_SECONDS, _tidy)


def _tidy() -> None:
    """Only while no request is open: what is frozen is never collected."""
    gc.collect()
    gc.freeze()
