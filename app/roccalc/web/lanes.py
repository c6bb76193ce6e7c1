"""Requests of about the same cost take turns in a lane, and never wait for those of another."""

import heapq
import itertools
import time
from dataclasses import dataclass, field
from threading import Event, Lock

from roccalc.web.cost import Cost

# A job lets cheaper ones pass for this many times its own duration, and so is never starved.
COURTESY = 10


@dataclass(eq=False)
class Lane:
    places: int
    # What a job here may cost, and for how many seconds it waits. None is without limit.
    most: Cost | None
    patience: float | None
    _waiting: list[tuple[float, int, Event]] = field(default_factory=list)
    _numbers: "itertools.count[int]" = field(default_factory=itertools.count)
    _lock: Lock = field(default_factory=Lock)

    def takes(self, cost: Cost) -> bool:
        most = self.most or cost
        return cost.seconds <= most.seconds and cost.memory <= most.memory

    def try_to_enter(self) -> bool:
        with self._lock:
            return self._take_place()

    def enter(self, cost: Cost) -> bool:
        """Whether its turn came in time."""
        with self._lock:
            if self._take_place():
                return True
            turn = Event()
            entry = (time.monotonic() + COURTESY * cost.seconds, next(self._numbers), turn)
            heapq.heappush(self._waiting, entry)
        turn.wait(self.patience)
        with self._lock:
            if not turn.is_set():
                self._waiting.remove(entry)
                heapq.heapify(self._waiting)
            return turn.is_set()

    def leave(self) -> None:
        with self._lock:
            if self._waiting:
                heapq.heappop(self._waiting)[-1].set()
            else:
                self.places += 1

    def _take_place(self) -> bool:
        if is_free := self.places > 0:
            self.places -= 1
        return is_free
