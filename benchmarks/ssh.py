"""Measures the SSH gateway while 100 visitors play one round, each typing two keys a second.

The visitors are real SSH clients on loopback, each with a key and an 80x24 terminal. What they
receive is kept with its time, and goes through a terminal emulator only after the round, so that
the emulator does not compete with the gateway.
"""

import asyncio
import gc
import itertools
import math
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from random import Random
from statistics import median

import asyncssh
import psutil
import pyte
from crowd import lexicon, words_on
from measure import at_most
from servers import PATIENCE_SECONDS, RunningServer, boggle_server

VISITORS = 100
KEYS_PER_SECOND = 2
SECONDS = 30
COLUMNS, ROWS = 80, 24
BOARD = "SERS/PATG/LINE/SERS"
ENTER = "\r"
PROMPT_WIDTH = 3
MEGABYTE = 1e6

random = Random(1)


@dataclass(frozen=True)
class Press:
    sent_at: float
    line_after: str  # What the input line must show once the key has been handled.


class Visitor(asyncssh.SSHClientSession[str]):
    def __init__(self) -> None:
        self.output: list[tuple[float, str]] = []
        self.presses: list[Press] = []
        self._has_received = asyncio.Event()

    def connection_made(self, channel: asyncssh.SSHClientChannel[str]) -> None:
        self.channel = channel

    def data_received(self, data: str, datatype: int | None) -> None:
        self.output.append((time.perf_counter(), data))
        self._has_received.set()

    async def wait_for(self, word: str) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not any(word in data for _, data in self.output):
                self._has_received.clear()
                await self._has_received.wait()

    async def play(self) -> None:
        """Type at an uneven pace, so that the keys meet the clock's tick at every offset."""
        line = ""
        due = time.perf_counter()
        end = due + SECONDS
        for key in keys():
            due += random.uniform(0.5, 1.5) / KEYS_PER_SECOND
            if due > end:
                return
            await asyncio.sleep(due - time.perf_counter())
            line = "" if key == ENTER else line + key
            self.presses.append(Press(time.perf_counter(), line))
            self.channel.write(key)

    def echo_seconds(self) -> Iterator[float]:
        """Yield the time from each key until the input line showed it, or a later key.

        For a key that had not shown by the end, that is infinite.
        """
        screen = pyte.Screen(COLUMNS, ROWS)
        stream = pyte.Stream(screen)
        unseen = deque(self.presses)
        for received_at, data in self.output:
            stream.feed(data)
            row = screen.buffer[screen.cursor.y]
            line = "".join(row[x].data for x in range(PROMPT_WIDTH, screen.cursor.x))
            sent = itertools.takewhile(lambda press, now=received_at: press.sent_at < now, unseen)
            lines_due = [press.line_after for press in sent]
            if line in lines_due:
                for _ in range(lines_due.index(line) + 1):
                    yield received_at - unseen.popleft().sent_at
        for _ in unseen:
            yield math.inf


def keys() -> Iterator[str]:
    """Yield the keys of guesses without end. Half of the guesses are on the board."""
    on_board = words_on(tuple(tuple(row) for row in BOARD.lower().split("/")))
    while True:
        yield from random.choice(random.choice([on_board, lexicon().words])) + ENTER


async def join(stack: AsyncExitStack, port: int, name: str) -> Visitor:
    connecting = asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        client_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        known_hosts=None,
        agent_path=None,
        config=None,
    )
    connection = await stack.enter_async_context(connecting)
    _, visitor = await connection.create_session(
        Visitor, term_type="xterm-256color", term_size=(COLUMNS, ROWS)
    )
    await visitor.wait_for("Enter")
    return visitor


async def gateway_of(server: RunningServer) -> tuple[psutil.Process, int]:
    """Return the gateway's process and its port."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        listening = re.search(rb"ssh on \S+:(\d+)", await server.output.readline())
    assert listening
    children = server.process.children()
    [process] = [child for child in children if "netboggle.cli.ssh_gateway" in child.cmdline()]
    return process, int(listening[1])


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


async def main() -> None:
    next(keys())  # This loads the dictionary.
    flags = ("--ssh-port", 0, "--board", BOARD, "--time", 600, "--players", VISITORS)
    async with boggle_server(*flags) as server, AsyncExitStack() as stack:
        gateway, port = await gateway_of(server)
        empty_bytes = gateway.memory_info().rss
        visitors = [await join(stack, port, f"pupil{number}") for number in range(VISITORS)]
        for visitor in visitors:
            visitor.channel.write(ENTER)
        for visitor in visitors:
            await visitor.wait_for("WORDS")  # Only the play screen has this heading.

        gc.disable()  # A pause of this process would be counted as the gateway's.
        cpu_before, start = cpu_seconds(gateway), time.perf_counter()
        await asyncio.gather(*(visitor.play() for visitor in visitors))
        cores = (cpu_seconds(gateway) - cpu_before) / (time.perf_counter() - start)
        full_bytes = gateway.memory_info().rss
        await asyncio.sleep(2)  # The last keys have yet to be echoed.

    echoes = sorted(seconds * 1000 for visitor in visitors for seconds in visitor.echo_seconds())
    print(
        f"{VISITORS} visitors typed {len(echoes):,} keys in {SECONDS} s. "
        f"Echo: median {median(echoes):.1f} ms, slowest {max(echoes):.0f} ms. "
        f"Gateway: {empty_bytes / MEGABYTE:.0f} MB empty, {full_bytes / MEGABYTE:.0f} MB full."
    )
    at_most(1, cores, "cores that the gateway uses")
    at_most(5, (full_bytes - empty_bytes) / VISITORS / MEGABYTE, "MB for each visitor")
    at_most(100, echoes[len(echoes) * 99 // 100], "ms until a key is echoed, 99th percentile")


if __name__ == "__main__":
    asyncio.run(main())
