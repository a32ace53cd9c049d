"""The store: one SQLite file, which the servers on a machine may share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from .database import (
    Database,
    StoreError,
    as_store_errors,
    check_sqlite,
    connect,
    create_file,
    prepare,
    transaction,
)
from .file_watch import FileWatch

__all__ = ["Database", "Store", "StoreError"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Job = Callable[Concatenate[Database, Arguments], Result]


class Store:
    """Runs jobs, which are functions of the database. A job raises StoreError if the file fails.

    Writes, long reads and short look-ups each have a thread and a connection of their own, so that
    no kind waits for another. SQLite does its work without the GIL.
    """

    def __init__(self, folder: Path, *, will_write: bool = True) -> None:
        check_sqlite()
        self.path = create_file(folder)
        with as_store_errors(self.path), ExitStack() as stack:
            self._watch = stack.enter_context(closing(FileWatch(self.path)))
            self._direct_connection = stack.enter_context(closing(connect(self.path)))
            self._write_connection = stack.enter_context(closing(connect(self.path)))
            self._read_connection = stack.enter_context(closing(connect(self.path)))
            self._look_up_connection = stack.enter_context(closing(connect(self.path)))
            prepare(self._write_connection, self.path, will_write=will_write)
            identity = self._direct_connection.execute("SELECT * FROM identity").fetchone()
            if identity is None:
                raise StoreError(f"{self.path} has lost its server id; restore it from a backup")
            self._watch.start()
            self._write_thread = stack.enter_context(ThreadPoolExecutor(1))
            self._read_thread = stack.enter_context(ThreadPoolExecutor(1))
            self._look_up_thread = stack.enter_context(ThreadPoolExecutor(1))
            self._resources = stack.pop_all()
        self.server_id: str = identity["server_id"]
        self.daily_secret: str = identity["daily_secret"]

    def run_blocking(
        self, job: Job[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> Result:
        """Run a job on this thread. This is for commands, and for a server that is starting."""
        with as_store_errors(self.path):
            return job(self._direct_connection, *arguments, **keywords)

    def look_up(
        self, job: Job[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> asyncio.Future[Result]:
        """Run a job that reads a few rows by their keys. It never waits for a long read."""

        def run() -> Result:
            with as_store_errors(self.path):
                return job(self._look_up_connection, *arguments, **keywords)

        return asyncio.wrap_future(self._look_up_thread.submit(run))

    def read(
        self, job: Job[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> asyncio.Future[Result]:
        """Run a job that only reads, and may take a while."""

        def run() -> Result:
            with as_store_errors(self.path):
                return job(self._read_connection, *arguments, **keywords)

        return asyncio.wrap_future(self._read_thread.submit(run))

    def write(
        self, job: Job[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> asyncio.Future[Result]:
        """Run a job in a transaction, so that all of it is committed or none of it."""

        def run() -> Result:
            self._watch.check(self._write_connection)
            with as_store_errors(self.path), transaction(self._write_connection):
                return job(self._write_connection, *arguments, **keywords)

        return asyncio.wrap_future(self._write_thread.submit(run))

    def has_lost_file(self) -> bool:
        """Return whether the database was deleted or replaced. This takes a few microseconds.

        If so, the next `write` rescues what it can, and raises a StoreError that says where to.
        """
        return self._watch.is_lost()

    def close(self) -> None:
        self._resources.close()
