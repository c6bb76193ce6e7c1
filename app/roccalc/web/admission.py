"""Keeps heavy requests from using up a worker's memory or threads, so that light ones stay quick.

A heavy request takes one of a few places, uploads its body, and then waits for the one turn.
"""

import gc
from collections.abc import Mapping
from contextlib import ExitStack
from threading import BoundedSemaphore

import polars as pl
from flask import Flask, current_app, g, request

from roccalc import limits
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.errors import Problem, Refusal
from roccalc.reading.formats.kinds import kind_of

LIGHT_BYTES = 256 * 1024
LIGHT_CELLS = 30_000
WAIT_SECONDS = 20


def install(app: Flask) -> None:
    app.extensions["admission"] = {
        "place": BoundedSemaphore(limits.HEAVY_REQUESTS),
        "turn": BoundedSemaphore(1),
    }
    app.before_request(_admit_large_body)
    app.teardown_request(_leave)


def wait_if_heavy(calculator: AnyCalculator, values: Mapping[str, object]) -> None:
    costly = calculator.inputs.fields_with(Trait.COSTLY)
    if any(map(_is_bulky, values.values())) or any(values.get(name) for name in costly):
        wait_for_turn()


def wait_for_turn() -> None:
    """Held until the request ends."""
    _acquire("place", timeout=0)
    _acquire("turn", timeout=WAIT_SECONDS)


def _admit_large_body() -> None:
    is_of_unknown_length = request.content_length is None and "Transfer-Encoding" in request.headers
    if is_of_unknown_length or (request.content_length or 0) > LIGHT_BYTES:
        _acquire("place", timeout=0)


def _leave(_: BaseException | None) -> None:
    if "turn" in g:
        # Template macros and tracebacks form cycles, which would hold the data for many requests.
        gc.collect()
    g.pop("admitted", ExitStack()).close()


def _is_bulky(value: object) -> bool:
    if isinstance(value, pl.DataFrame):
        return value.height * value.width > LIGHT_CELLS
    if isinstance(value, str | bytes):
        # Any file but text may be compressed, so that its size says nothing.
        return len(value) > LIGHT_BYTES or kind_of(value) not in (None, "foreign")
    return isinstance(value, list | pl.Series) and len(value) > LIGHT_CELLS


def _acquire(name: str, timeout: float) -> None:
    if name in g:
        return
    semaphore = current_app.extensions["admission"][name]
    if not semaphore.acquire(timeout=timeout):
        raise Refusal(Problem("busy"))
    g.setdefault("admitted", ExitStack()).callback(semaphore.release)
    setattr(g, name, True)
