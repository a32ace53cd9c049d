"""Runs steps on the event loop for a *slice* of time, after which clients have their turns."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .steps import Steps, log_if_slow

Result = TypeVar("Result")

SLICE_SECONDS = 0.002


class Job(Generic[Result]):
    """Some steps that are under way. `name` describes them for the log."""

    _result: Result

    def __init__(self, name: str, steps: Steps[Result]) -> None:
        self.name = name
        self._steps = steps
        self._is_done = asyncio.Event()
        self._fault: Exception | None = None

    @property
    def is_done(self) -> bool:
        return self._is_done.is_set()

    def take_step(self) -> None:
        try:
            next(self._steps)
        except StopIteration as stop:
            self._result = stop.value
            self._is_done.set()
        except Exception as fault:
            self._fault = fault
            self._is_done.set()

    def run_to_end(self) -> None:
        while not self.is_done:
            self.take_step()

    def cancel(self) -> None:
        """Take no more steps. Nobody may be waiting for the result."""
        self._is_done.set()

    async def result(self) -> Result:
        """Wait for the steps to end, and return their result or raise their exception."""
        await self._is_done.wait()
        if self._fault:
            raise self._fault
        return self._result


class Backlog:
    """The jobs that are unfinished. They take turns, a slice each."""

    def __init__(self, stopwatch: Callable[[], float]) -> None:
        """`stopwatch` gives a time in seconds, which is used only to measure slices."""
        self._stopwatch = stopwatch
        self._jobs: deque[Job[Any]] = deque()
        self.has_jobs = asyncio.Event()

    def start(self, job: Job[Result]) -> Job[Result]:
        """Run a job for one slice now, which is enough for most. Any rest is left for later."""
        self._run(job, self.new_slice())
        return job

    def add(self, job: Job[Result]) -> Job[Result]:
        """Leave all of a job for later."""
        self._jobs.append(job)
        self.has_jobs.set()
        return job

    async def run(self, job: Job[Result]) -> Result:
        """Start a job and wait for its result. It is dropped if the caller stops waiting."""
        try:
            return await self.start(job).result()
        finally:
            job.cancel()

    def run_slice(self) -> None:
        is_over = self.new_slice()
        while self._jobs:
            self._run(self._jobs.popleft(), is_over)
            if is_over():
                break
        if not self._jobs:
            self.has_jobs.clear()

    def run_to_end(self) -> None:
        """Finish every job, however long that takes."""
        while self._jobs:
            self._jobs.popleft().run_to_end()

    def new_slice(self) -> Callable[[], bool]:
        """Start a slice, and return a function that tells whether it is over."""
        ends_at = self._stopwatch() + SLICE_SECONDS
        return lambda: self._stopwatch() > ends_at

    def _run(self, job: Job[Any], is_over: Callable[[], bool]) -> None:
        started = self._stopwatch()
        while not job.is_done:
            job.take_step()
            if is_over():
                break
        log_if_slow(self._stopwatch() - started, job.name)
        if not job.is_done:
            self.add(job)
