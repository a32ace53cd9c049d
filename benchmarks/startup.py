"""Measures the time from starting boggle-server until a client holds its first board."""

import asyncio
import time
from statistics import median

from servers import PATIENCE_SECONDS, boggle_server

from netboggle.client import Client
from netboggle.server.dictionary import BACKENDS

RUNS = 5


async def seconds_to_first_board(*flags: str) -> float:
    start = time.perf_counter()
    async with (
        boggle_server(*flags) as server,
        asyncio.timeout(PATIENCE_SECONDS),
        await Client.connect("127.0.0.1", server.port) as client,
    ):
        client.ready()
        await client.receive("round")
        return time.perf_counter() - start


async def main() -> None:
    for backend in BACKENDS:
        for flags in (("-d", backend, "-b", "board2.txt"), ("-d", backend)):
            seconds = median([await seconds_to_first_board(*flags) for _ in range(RUNS)])
            print(f"boggle-server {' '.join(flags):24}{seconds:6.2f} s to the first board")


if __name__ == "__main__":
    asyncio.run(main())
