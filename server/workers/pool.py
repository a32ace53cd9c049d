"""Shares out the solver, so that one client's hard boards hold up nobody's ordinary ones."""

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
    """A job with a payer, which is a client's address, goes to a second worker and is metered."""

    def __init__(self, backend: Backend, words: list[str], limits: Limits) -> None:
        text = "\n".join(words)
        self.backend = backend
        self.words_digest = hashlib.sha256(text.encode()).hexdigest()[:16]
        self._limits = limits
        self._usual = DictionaryWorker(backend, text)
        self._metered = DictionaryWorker(backend, text, limits.solver_seconds)  # Starts when used.
        self._thinker = DictionaryWorker(backend, text)  # And so does this.
        self._thinkers = weakref.WeakValueDictionary[str | None, asyncio.Lock]()
        self._words = text
        self._turn = asyncio.Lock()
        self._job: asyncio.Task[object] | None = None
        self._allowances = RateLimiter(limits.solver_seconds, per_seconds=60)
        self._answers_held = Counter[str]()

    async def run(
        self,
        client_address: str | None,
        job: Callable[Concatenate[Lexicon, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        if client_address is None:
            return await self._usual.run(job, *arguments, **keywords)
        self._check(client_address)
        if not self._limits.solver_seconds:
            return await self._usual.run(job, *arguments, **keywords)
        await self._turn.acquire()
        started = time.monotonic()

        async def run_and_charge() -> Result:
            try:
                self._check(client_address)  # Its other jobs may have run while this one waited.
                return await self._metered.run(job, *arguments, **keywords)
            finally:
                now = time.monotonic()
                self._allowances.spend(client_address, now - started, now)
                self._turn.release()

        task = asyncio.create_task(run_and_charge())
        self._job = task
        # Shielded, because a job goes on, and must be paid for, when its caller gives up.
        return await asyncio.shield(task)

    async def run_short(
        self,
        client_address: str | None,
        job: Callable[Concatenate[Lexicon, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """For a short job in the middle of a round. It neither waits for a deal nor delays one.

        Payers take turns, however many rooms each has.
        """
        async with self._thinkers.setdefault(client_address, asyncio.Lock()):
            return await self._thinker.run(job, *arguments, **keywords)

    def has_word(self, word: str) -> bool:
        """It bisects the text of the list, which is all that this process keeps of it."""
        text = self._words

        def word_at(place: int) -> str:
            end = text.find("\n", place)
            return text[text.rfind("\n", 0, place) + 1 : None if end < 0 else end]

        return word_at(bisect_left(range(len(text)), word, key=word_at)) == word

    def count_against(self, client_address: str | None, holder: object, answers: int) -> None:
        """A solved board takes memory, which is the payer's for as long as `holder` lives."""
        if client_address is not None:
            self._answers_held[client_address] += answers
            weakref.finalize(holder, self._release, client_address, answers)

    async def aclose(self) -> None:
        await self._usual.aclose()
        await self._metered.aclose()
        await self._thinker.aclose()
        if self._job:
            await asyncio.gather(self._job, return_exceptions=True)

    def _check(self, client_address: str) -> None:
        if wait := self._allowances.wait(client_address, time.monotonic()):
            when = counted(math.ceil(wait), "second")
            raise InputError(f"you have had your share of the solver; try again in {when}")
        if 0 < self._limits.answers <= self._answers_held[client_address]:
            raise InputError("your rooms hold too many huge boards; leave some of them")

    def _release(self, client_address: str, answers: int) -> None:
        self._answers_held[client_address] -= answers
        if not self._answers_held[client_address]:
            del self._answers_held[client_address]
