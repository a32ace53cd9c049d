"""Holds the dictionary in a process of its own, and runs long jobs against it.

A busy Python thread would stall the event loop, because it holds the GIL. A process pool would
not do either: it cannot stop a running job, and its workers outlive a killed parent. This worker
is killed on close, and exits by itself when its pipe closes, even in the middle of a job.
"""

import asyncio
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar, cast

from ..dictionary import Backend
from ..dictionary.lexicon import Lexicon
from ..errors import InputError
from . import child

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class DictionaryWorker:
    def __init__(self, backend: Backend, words: str, time_limit: float | None = None) -> None:
        """Take the words, one on each line. They are kept so that a dead worker can be replaced.

        With a `time_limit`, a job is stopped after that many seconds, and runs at a low priority.
        """
        self._backend = backend
        self._words = words
        self._time_limit = time_limit
        self._process: asyncio.subprocess.Process | None = None
        self._lock = asyncio.Lock()
        self._job: asyncio.Task[object] | None = None
        self._closed = False

    async def run(
        self,
        job: Callable[Concatenate[Lexicon, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Return `job(lexicon, ...)`, or raise its exception. Jobs run one at a time."""
        # A caller who gives up while waiting for their turn costs the worker nothing.
        await self._lock.acquire()
        task = asyncio.create_task(self._exchange((job, arguments, keywords)))
        self._job = task
        task.add_done_callback(lambda _: self._lock.release())
        # Shielded, because an answer left in the pipe would go to the next caller.
        answer = await asyncio.shield(task)
        if isinstance(answer, Exception):
            raise answer
        return cast(Result, answer)

    async def aclose(self) -> None:
        self._closed = True
        if self._job:
            self._job.cancel()
            await asyncio.gather(self._job, return_exceptions=True)
        await self._stop()

    async def _exchange(self, request: object) -> object:
        if self._closed:
            raise asyncio.CancelledError
        # A worker that has died is replaced once, in case the cause was outside the job.
        for _attempt in range(2):
            try:
                async with asyncio.timeout(self._time_limit):
                    return await self._ask(request)
            except TimeoutError:
                await self._stop()
                return InputError(f"that takes the solver more than its {self._time_limit:g} s")
            except (OSError, asyncio.IncompleteReadError):
                await self._stop()
        return InputError("the solver's process keeps stopping; is memory running out?")

    async def _ask(self, request: object) -> object:
        frames = [child.frame(request)]
        if self._process is None:
            is_low_priority = self._time_limit is not None
            frames.insert(0, child.frame((self._backend, self._words, is_low_priority)))
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-P",
                "-m",
                child.__name__,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the parent, which may still need us.
            )
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        requests.write(b"".join(frames))
        (length,) = child.LENGTH.unpack(await answers.readexactly(child.LENGTH.size))
        return pickle.loads(await answers.readexactly(length))

    async def _stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")
