"""Bounds the number of workers that run for languages other than the server's own."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .process import DictionaryWorker


class WorkerSlots:
    """A worker runs only while it has a slot.

    It loses the slot when it has been idle for a while, or sooner if another worker needs it.
    """

    def __init__(self, count: int, idle_seconds: float) -> None:
        self._count = count
        self._idle_seconds = idle_seconds
        self._users = Counter[DictionaryWorker]()
        self._idle: dict[DictionaryWorker, asyncio.TimerHandle] = {}  # The longest idle is first.
        self._has_idle = asyncio.Event()

    @asynccontextmanager
    async def running(self, worker: DictionaryWorker) -> AsyncIterator[None]:
        """Wait for a slot, have the worker load its words, and keep it running meanwhile."""
        await self._take_slot(worker)
        try:
            await worker.start()
            yield
        finally:
            self._users[worker] -= 1
            if not self._users[worker]:
                del self._users[worker]
                loop = asyncio.get_running_loop()
                self._idle[worker] = loop.call_later(self._idle_seconds, self._let_go, worker)
                self._has_idle.set()

    async def _take_slot(self, worker: DictionaryWorker) -> None:
        while worker not in self._users and len(self._users) == self._count:
            self._has_idle.clear()
            await self._has_idle.wait()
        if worker in self._idle:
            self._idle.pop(worker).cancel()
        self._users[worker] += 1
        if len(self._users) + len(self._idle) > self._count:
            self._let_go(next(iter(self._idle)))

    def _let_go(self, worker: DictionaryWorker) -> None:
        self._idle.pop(worker).cancel()
        worker.stop_until_needed()
