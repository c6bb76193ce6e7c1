"""Work says how large it is before it begins, so that a server can make it wait its turn.

Nobody listens in the library or the command, and then these calls do nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Listener(Protocol):
    def expect(self, what: str, size: float) -> None: ...

    def step_aside(self) -> None: ...


_listener = ContextVar[Listener | None]("effort_listener", default=None)


def expect(what: str, size: float) -> None:
    """May wait, or refuse as busy. `web/cost.py` says what each kind of size costs."""
    if listener := _listener.get():
        listener.expect(what, size)


def step_aside() -> None:
    """Before waiting for something other than the processor."""
    if listener := _listener.get():
        listener.step_aside()


@contextmanager
def heard_by(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
