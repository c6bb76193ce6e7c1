"""The last known reactions and comments, read in the background so that no page waits on them."""

import time
from concurrent.futures import Future, ThreadPoolExecutor, wait

from roccalc.errors import Refusal
from roccalc.storage.feedback import Feedback, FeedbackStore

# A page without a calculation can spare this long for fresh figures.
PATIENCE_SECONDS = 0.25
FRESH_SECONDS = 10


class FeedbackCache:
    def __init__(self, store: FeedbackStore) -> None:
        self.store = store
        self._reader = ThreadPoolExecutor(1)
        self._known: dict[str, Feedback] = {}
        self._readings: dict[str, tuple[float, Future[None]]] = {}
        self._is_store_down = False

    def cached(self, calculator: str) -> Feedback | None:
        """At once, however old. None until the store has answered once."""
        started, _ = self._readings.get(calculator, (-FRESH_SECONDS, None))
        if time.monotonic() - started >= FRESH_SECONDS:
            self._refresh(calculator)
        return self._known.get(calculator)

    def fresh(self, calculator: str) -> Feedback | None:
        """Up to date, unless the store is slow or was down the last time."""
        if self._is_store_down:
            return self.cached(calculator)
        if wait([self._refresh(calculator)], PATIENCE_SECONDS).not_done:
            self._is_store_down = True
        return self._known.get(calculator)

    def _refresh(self, calculator: str) -> Future[None]:
        _, reading = self._readings.get(calculator, (0, None))
        if reading is None or reading.done():
            reading = self._reader.submit(self._read, calculator)
            self._readings[calculator] = time.monotonic(), reading
        return reading

    def _read(self, calculator: str) -> None:
        try:
            self._known[calculator] = self.store.read(calculator)
            self._is_store_down = False
        except Refusal:
            self._is_store_down = True
