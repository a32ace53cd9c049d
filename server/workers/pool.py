"""Shares out the worker processes, so that one client's hard boards delay nobody's usual ones."""

import asyncio
import hashlib
import math
import time
import weakref
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from ...protocol.text import counted
from ..dictionary import Backend
from ..dictionary.lexicon import Lexicon
from ..errors import InputError
from ..limits import Limits
from ..rate_limiter import RateLimiter
from .process import DictionaryWorker

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class WorkerPool:
    """Three workers, each of which starts when it is first needed.

    The usual worker deals with the server's own settings. The metered worker deals with settings
    that a client chose, and charges the time to that client's address. The third worker does the
    short jobs that come up in the middle of a round.
    """

    def __init__(self, backend: Backend, words: list[str], limits: Limits) -> None:
        self.backend = backend
        self._words = "\n".join(words)
        self.words_digest = hashlib.sha256(self._words.encode()).hexdigest()[:16]
        self._limits = limits
        self._usual_worker = DictionaryWorker(backend, self._words)

        self._metered_worker = DictionaryWorker(backend, self._words, limits.solver_seconds)
        self._metered_lock = asyncio.Lock()
        self._metered_job: asyncio.Task[object] | None = None
        self._solver_seconds = RateLimiter(limits.solver_seconds, per_seconds=60)
        self._answers_held = Counter[str]()

        self._short_worker = DictionaryWorker(backend, self._words)
        self._short_locks = weakref.WeakValueDictionary[str | None, asyncio.Lock]()

    async def run(
        self,
        client_address: str | None,
        job: Callable[Concatenate[Lexicon, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Run a job that may be long. Raises InputError if the address has had its share."""
        if client_address is None:
            return await self._usual_worker.run(job, *arguments, **keywords)
        self._check_allowance(client_address)
        if not self._limits.solver_seconds:
            return await self._usual_worker.run(job, *arguments, **keywords)
        await self._metered_lock.acquire()
        started = time.monotonic()

        async def run_and_charge() -> Result:
            try:
                # The address's other jobs may have run while this one waited.
                self._check_allowance(client_address)
                return await self._metered_worker.run(job, *arguments, **keywords)
            finally:
                now = time.monotonic()
                self._solver_seconds.spend(client_address, now - started, now)
                self._metered_lock.release()

        task = asyncio.create_task(run_and_charge())
        self._metered_job = task
        # It is shielded because a job goes on, and must be charged, when its caller gives up.
        return await asyncio.shield(task)

    async def run_short(
        self,
        client_address: str | None,
        job: Callable[Concatenate[Lexicon, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Run a short job, such as a bot's move. It neither waits for a deal nor delays one.

        Each address has one job in the queue at most, so addresses take turns.
        """
        async with self._short_locks.setdefault(client_address, asyncio.Lock()):
            return await self._short_worker.run(job, *arguments, **keywords)

    def has_word(self, word: str) -> bool:
        """Return whether a word is in the list, by a binary search of the list's text."""
        text = self._words

        def word_at(offset: int) -> str:
            start = text.rfind("\n", 0, offset) + 1
            end = text.find("\n", offset)
            return text[start:] if end < 0 else text[start:end]

        return word_at(bisect_left(range(len(text)), word, key=word_at)) == word

    def count_against(self, client_address: str | None, holder: object, answers: int) -> None:
        """Count a solved board's words against an address's limit, while `holder` lives."""
        if client_address is not None:
            self._answers_held[client_address] += answers
            weakref.finalize(holder, self._release_answers, client_address, answers)

    async def aclose(self) -> None:
        await self._usual_worker.aclose()
        await self._metered_worker.aclose()
        await self._short_worker.aclose()
        if self._metered_job:
            await asyncio.gather(self._metered_job, return_exceptions=True)

    def _check_allowance(self, client_address: str) -> None:
        if wait := self._solver_seconds.seconds_until_allowed(client_address, time.monotonic()):
            when = counted(math.ceil(wait), "second")
            raise InputError(f"you have had your share of the solver; try again in {when}")
        if 0 < self._limits.answers <= self._answers_held[client_address]:
            raise InputError("your rooms hold too many huge boards; leave some of them")

    def _release_answers(self, client_address: str, answers: int) -> None:
        self._answers_held[client_address] -= answers
        if not self._answers_held[client_address]:
            del self._answers_held[client_address]
