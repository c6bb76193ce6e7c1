"""Whether a stored link still exists. Any worker or machine may have deleted it a moment ago."""

import asyncio
from concurrent.futures import Executor

from roccalc.errors import Problem, Refusal
from roccalc.storage.links import LinkStore


class LinkChecks:
    """Readers of one link share a query, but only one that begins after they have asked."""

    def __init__(self, store: LinkStore, threads: Executor) -> None:
        self._store, self._threads = store, threads
        self._running: dict[str, asyncio.Future[Problem | None]] = {}
        self._next: dict[str, asyncio.Task[Problem | None]] = {}

    async def problem_with(self, link_id: str) -> Problem | None:
        if link_id not in self._next:
            self._next[link_id] = asyncio.create_task(self._check_in_turn(link_id))
        return await asyncio.shield(self._next[link_id])

    async def _check_in_turn(self, link_id: str) -> Problem | None:
        if earlier := self._running.get(link_id):
            await asyncio.wait([earlier])
        self._running[link_id] = self._next.pop(link_id)
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, self._check, link_id)
        finally:
            del self._running[link_id]

    def _check(self, link_id: str) -> Problem | None:
        try:
            self._store.require_id(link_id)
        except Refusal as refusal:
            return refusal.problems[0]
        return None
