"""Shares out the worker processes, so that one client's hard boards delay nobody's usual ones."""

import asyncio
import weakref
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from ..dictionary import Backend
from ..dictionary.lexicon import Lexicon
from .meter import Meter
from .process import DictionaryWorker, WordSource
from .slots import WorkerSlots

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class SharedSlots(NamedTuple):
    """They are apart, so that hard boards which wait their turn keep no usual one from a slot."""

    usual: WorkerSlots
    metered: WorkerSlots


class WorkerPool:
    """One language's four workers, each of which starts when it is first needed.

    The usual worker deals with the server's own settings. The metered worker deals with settings
    that a client chose, and charges the time to that client's address. The third worker does the
    short jobs that come up in the middle of a round, and the fourth has the moves of a bot
    that thinks for too long to share it.
    """

    def __init__(
        self, backend: Backend, words: WordSource, meter: Meter, slots: SharedSlots | None = None
    ) -> None:
        """Without `slots`, a worker that has started runs until the pool is closed."""
        self.backend = backend
        self._meter = meter
        self._slots = slots
        self._usual_worker = DictionaryWorker(backend, words)
        self._metered_worker = DictionaryWorker(backend, words, meter.limits.solver_seconds)
        self._short_worker = DictionaryWorker(backend, words)
        self._thinking_worker = DictionaryWorker(backend, words)
        self._queue_locks = weakref.WeakValueDictionary[
            tuple[DictionaryWorker, str | None], asyncio.Lock
        ]()

    async def run(
        self,
        client_address: str | None,
        job: Callable[Concatenate[Lexicon, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Run a job that may be long. Raises InputError if the address has had its share."""
        if client_address is not None:
            self._meter.check_allowance(client_address)
        if client_address is None or not self._meter.limits.solver_seconds:
            async with self._running(self._usual_worker):
                return await self._usual_worker.run(job, *arguments, **keywords)
        async with self._running(self._metered_worker):
            return await self._meter.run(
                client_address, lambda: self._metered_worker.run(job, *arguments, **keywords)
            )

    async def run_short(
        self,
        client_address: str | None,
        job: Callable[Concatenate[Lexicon, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Run a short job, such as a bot's move. It neither waits for a deal nor delays one."""
        async with self._turn_at(self._short_worker, client_address):
            return await self._short_worker.run(job, *arguments, **keywords)

    async def run_thinking(
        self,
        client_address: str | None,
        job: Callable[Concatenate[Lexicon, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Run a bot's move that may take a second or two. It delays only other such moves."""
        async with self._turn_at(self._thinking_worker, client_address):
            return await self._thinking_worker.run(job, *arguments, **keywords)

    def count_against(self, client_address: str | None, holder: object, answers: int) -> None:
        """Count a solved board's words against an address's limit, while `holder` lives."""
        if client_address is not None:
            self._meter.count_against(client_address, holder, answers)

    async def aclose(self) -> None:
        await self._usual_worker.aclose()
        await self._metered_worker.aclose()
        await self._short_worker.aclose()
        await self._thinking_worker.aclose()

    def _turn_at(self, worker: DictionaryWorker, client_address: str | None) -> asyncio.Lock:
        """Return the lock that lets an address queue one job at most, so addresses take turns."""
        return self._queue_locks.setdefault((worker, client_address), asyncio.Lock())

    def _running(self, worker: DictionaryWorker) -> AbstractAsyncContextManager[None]:
        if self._slots is None:
            return nullcontext()
        slots = self._slots.usual if worker is self._usual_worker else self._slots.metered
        return slots.running(worker)
