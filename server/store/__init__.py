"""The store: one SQLite file, which any number of servers on a machine may share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from .database import Database, StoreError, connect, create_file, explained, prepare, transaction

__all__ = ["Database", "Store", "StoreError"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Job = Callable[Concatenate[Database, Arguments], Result]


class Store:
    """Runs jobs against the database. Each raises StoreError if the file lets it down.

    Writes have a thread and a connection, and so have reads, so that neither waits for the other.
    SQLite does its work without the GIL.
    """

    def __init__(self, folder: Path) -> None:
        self.path = create_file(folder)
        with explained(self.path), ExitStack() as stack:
            self._writing, self._reading, self._direct = (
                stack.enter_context(closing(connect(self.path))) for _ in range(3)
            )
            prepare(self._writing, self.path)
            identity = self._direct.execute("SELECT * FROM identity").fetchone()
            if identity is None:
                raise StoreError(f"{self.path} has lost its server id; restore it from a backup")
            self._writer = stack.enter_context(ThreadPoolExecutor(1))
            self._reader = stack.enter_context(ThreadPoolExecutor(1))
            self._resources = stack.pop_all()
        self.server_id: str = identity["server_id"]
        self.daily_secret: str = identity["daily_secret"]

    def now(
        self, job: Job[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> Result:
        """Run a job on this thread. On an event loop, it should look up a single row."""
        with explained(self.path):
            return job(self._direct, *arguments, **keywords)

    def read(
        self, job: Job[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> asyncio.Future[Result]:
        def run() -> Result:
            with explained(self.path):
                return job(self._reading, *arguments, **keywords)

        return asyncio.wrap_future(self._reader.submit(run))

    def write(
        self, job: Job[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> asyncio.Future[Result]:
        """All of the job is committed, or none of it."""

        def run() -> Result:
            with explained(self.path), transaction(self._writing):
                return job(self._writing, *arguments, **keywords)

        return asyncio.wrap_future(self._writer.submit(run))

    def close(self) -> None:
        self._resources.close()
