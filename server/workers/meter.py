"""What each address has used of the solver, in all languages together."""

import asyncio
import math
import time
import weakref
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ...protocol.text import counted
from ..errors import InputError
from ..limits import Limits
from ..rate_limiter import RateLimiter

Result = TypeVar("Result")


class Meter:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._lock = asyncio.Lock()
        self._job: asyncio.Task[object] | None = None
        self._solver_seconds = RateLimiter(limits.solver_seconds, per_seconds=60)
        self._answers_held = Counter[str]()

    def check_allowance(self, client_address: str) -> None:
        """Raise InputError if the address has had its share."""
        if wait := self._solver_seconds.seconds_until_allowed(client_address, time.monotonic()):
            when = counted(math.ceil(wait), "second")
            raise InputError(f"you have had your share of the solver; try again in {when}")
        if 0 < self.limits.answers <= self._answers_held[client_address]:
            raise InputError("your rooms hold too many huge boards; leave some of them")

    async def run(self, client_address: str, job: Callable[[], Awaitable[Result]]) -> Result:
        """Run a job in its turn, and charge its time to the address."""
        await self._lock.acquire()
        started = time.monotonic()

        async def run_and_charge() -> Result:
            try:
                # The address's other jobs may have run while this one waited.
                self.check_allowance(client_address)
                return await job()
            finally:
                now = time.monotonic()
                self._solver_seconds.spend(client_address, now - started, now)
                self._lock.release()

        task = asyncio.create_task(run_and_charge())
        self._job = task
        # It is shielded because a job goes on, and must be charged, when its caller gives up.
        return await asyncio.shield(task)

    def count_against(self, client_address: str, holder: object, answers: int) -> None:
        """Count a solved board's words against an address's limit, while `holder` lives."""
        self._answers_held[client_address] += answers
        weakref.finalize(holder, self._release_answers, client_address, answers)

    async def wait_for_job(self) -> None:
        """Wait until the last job has ended. Close the workers first, to cut it short."""
        if self._job:
            await asyncio.gather(self._job, return_exceptions=True)

    def _release_answers(self, client_address: str, answers: int) -> None:
        self._answers_held[client_address] -= answers
        if not self._answers_held[client_address]:
            del self._answers_held[client_address]
