"""Starts the servers that are measured, on loopback and with a scratch history."""

import asyncio
import re
import sqlite3
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from netboggle.server.store.database import FILE_NAME

PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class RunningServer:
    port: int
    process: psutil.Process
    output: asyncio.StreamReader  # What it prints after its first line.
    data: Path | None = None

    def cpu_seconds(self) -> float:
        """Return the CPU time of all the server's threads and worker processes."""
        all_times = [process.cpu_times() for process in self._processes()]
        return sum(times.user + times.system for times in all_times)

    def resident_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self._processes())

    def stored_bytes(self) -> int:
        """Return the size of the database, with the changes that are still in its log."""
        with closing(sqlite3.connect(self.data / FILE_NAME)) as database:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return database.execute(query).fetchone()[0]

    async def settle(self) -> None:
        """Wait until the server has finished its background work, such as dealing rounds."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                before = self.cpu_seconds()
                await asyncio.sleep(0.5)
                if self.cpu_seconds() - before < 0.1:
                    return

    def _processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children()]


@asynccontextmanager
async def boggle_server(*flags: object) -> AsyncIterator[RunningServer]:
    program = Path(sys.executable).with_name("boggle-server")
    with TemporaryDirectory() as data:
        common_flags = ("--host", "127.0.0.1", "--port", 0, "--data", data, "--max-per-address", 0)
        async with _started(program, *common_flags, *flags) as running:
            yield replace(running, data=Path(data))


def bare_server() -> AbstractAsyncContextManager[RunningServer]:
    return _started(sys.executable, Path(__file__).with_name("bare_server.py"))


@asynccontextmanager
async def _started(*command: object) -> AsyncIterator[RunningServer]:
    server = await asyncio.create_subprocess_exec(
        *map(str, command), stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        assert server.stdout
        async with asyncio.timeout(PATIENCE_SECONDS):
            listening = re.search(rb"listening on \S+:(\d+)", await server.stdout.readline())
        assert listening
        yield RunningServer(int(listening[1]), psutil.Process(server.pid), server.stdout)
    finally:
        server.terminate()
        await server.communicate()
