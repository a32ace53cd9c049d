"""The time from starting boggle-server until a client holds its first board."""

import asyncio
import re
import sys
import time
from pathlib import Path
from statistics import median

from netboggle.client import Client
from netboggle.server.dictionary import BACKENDS

LAPS = 5
PATIENCE_SECONDS = 60


async def seconds_to_first_board(*flags: str) -> float:
    start = time.perf_counter()
    server = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("boggle-server"),
        *("--host", "127.0.0.1", "--port", "0", *flags),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            assert server.stdout
            listening = re.search(rb"listening on \S+:(\d+)", await server.stdout.readline())
            assert listening
            async with await Client.connect("127.0.0.1", int(listening[1])) as client:
                client.ready()
                await client.receive("round")
                return time.perf_counter() - start
    finally:
        server.terminate()
        await server.communicate()


async def main() -> None:
    for backend in BACKENDS:
        for flags in (("-d", backend, "-b", "board2.txt"), ("-d", backend)):
            seconds = median([await seconds_to_first_board(*flags) for _ in range(LAPS)])
            print(f"boggle-server {' '.join(flags):24}{seconds:6.2f} s to the first board")


if __name__ == "__main__":
    asyncio.run(main())
