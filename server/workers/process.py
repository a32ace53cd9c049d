"""Holds the dictionary in a process of its own, and runs long jobs against it.

A busy Python thread would stall the event loop, because it holds the GIL. A process pool would
not do either: it cannot stop a running job, and its workers outlive a killed parent. This worker
is killed on close, and exits by itself when its pipe closes, even in the middle of a job.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Concatenate, ParamSpec, TypeVar, cast

from ..dictionary import Backend
from ..dictionary.compressed_words import CompressedWords
from ..dictionary.lexicon import Lexicon
from ..dictionary.usual_words import UsualWords
from ..dictionary.wordlist import WordList
from ..errors import InputError
from . import child

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
WordSource = WordList | UsualWords | CompressedWords

_spares: list[asyncio.subprocess.Process] = []


class DictionaryWorker:
    def __init__(
        self, backend: Backend, words: WordSource, time_limit: float | None = None
    ) -> None:
        """The `words` are kept, so that a worker which has stopped can be replaced.

        With a `time_limit`, a job is stopped after that many seconds, and runs at a low priority.
        """
        self._backend = backend
        self._words = words
        self._time_limit = time_limit
        self._process: asyncio.subprocess.Process | None = None
        self._lock = asyncio.Lock()
        self._job: asyncio.Task[object] | None = None
        self._is_starting = False
        self._stopping: set[asyncio.Task[None]] = set()
        self._closed = False

    async def run(
        self,
        job: Callable[Concatenate[Lexicon, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Return `job(lexicon, ...)`, or raise its exception. Jobs run one at a time."""
        return cast(Result, await self._take_turn((job, arguments, keywords), self._time_limit))

    async def start(self) -> None:
        """Have the worker load its words now, so that this is no part of a job's time."""
        if self._process is None or self._is_starting:
            self._is_starting = True
            await self._take_turn((child.build_dictionaries, (), {}), time_limit=None)
            self._is_starting = False

    def stop_until_needed(self) -> None:
        """End the process, along with any job that its caller gave up on."""
        if self._job:
            self._job.cancel()
        if process := self._process:
            self._process = None
            task = asyncio.create_task(_kill(process))
            self._stopping.add(task)
            task.add_done_callback(self._stopping.discard)

    async def aclose(self) -> None:
        self._closed = True
        if self._job:
            self._job.cancel()
            await asyncio.gather(self._job, return_exceptions=True)
        await self._stop()
        await asyncio.gather(*self._stopping)

    async def _take_turn(self, request: object, time_limit: float | None) -> object:
        # A caller who gives up while waiting for their turn costs the worker nothing.
        await self._lock.acquire()
        task = asyncio.create_task(self._exchange(request, time_limit))
        self._job = task
        task.add_done_callback(lambda _: self._lock.release())
        # Shielded, because an answer left in the pipe would go to the next caller.
        answer = await asyncio.shield(task)
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def _exchange(self, request: object, time_limit: float | None) -> object:
        if self._closed:
            raise asyncio.CancelledError
        # A worker that has died is replaced once, in case the cause was outside the job.
        for _attempt in range(2):
            try:
                async with asyncio.timeout(time_limit):
                    return await self._ask(request)
            except TimeoutError:
                await self._stop()
                return InputError(f"that takes the solver more than its {time_limit:g} s")
            except (OSError, asyncio.IncompleteReadError):
                await self._stop()
        return InputError("the solver's process keeps stopping; is memory running out?")

    async def _ask(self, request: object) -> object:
        frames = [child.frame(request)]
        if self._process is None:
            is_low_priority = self._time_limit is not None
            frames.insert(0, child.frame((self._backend, self._words, is_low_priority)))
            self._process = _spares.pop() if _spares else await _spawn()
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        requests.write(b"".join(frames))
        (length,) = child.LENGTH.unpack(await answers.readexactly(child.LENGTH.size))
        return pickle.loads(await answers.readexactly(length))

    async def _stop(self) -> None:
        if process := self._process:
            self._process = None
            await _kill(process)


@contextmanager
def spare_process(runner: asyncio.Runner, jobs_module: str) -> Iterator[None]:
    """Start a process for the first worker that needs one on this runner's loop.

    The process imports `jobs_module` at once, beside the caller's own imports.
    """
    _spares.append(runner.run(_spawn(jobs_module)))
    try:
        yield
    finally:
        if _spares:
            runner.run(_kill(_spares.pop()))


async def _spawn(*modules: str) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        sys.executable,
        "-P",
        "-m",
        child.__name__,
        *modules,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        # Ctrl-C is for the parent, which may still need us. Each system ignores one of these.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


async def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate(b"")
