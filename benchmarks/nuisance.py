"""A client that asks as much of a server as it can, until it is stopped or the time is up."""

import asyncio
import sys
from contextlib import suppress

from netboggle.client import Client
from netboggle.protocol.framing import encode_frame

_LONGEST_SECONDS = 120


async def flood(port: int) -> None:
    """Send guesses as fast as the server reads them, and discard its answers."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def discard() -> None:
        while await reader.read(1 << 20):
            pass

    reading = asyncio.create_task(discard())
    hello = {"type": "hello", "version": 1, "name": "flood", "room": "flood"}
    writer.write(encode_frame(hello) + encode_frame({"type": "start"}))
    print("started", flush=True)
    while not reading.done():
        writer.write(encode_frame({"type": "guess", "word": "tees"}) * 2000)
        await writer.drain()
        await asyncio.sleep(0.01)


async def wildcards(port: int) -> None:
    """Play rounds on boards of wildcards. Each is solved anew, and has megabytes of results."""
    async with await Client.connect("127.0.0.1", port, room="wild") as client:
        client.send({"type": "configure", "settings": {"wildcards": 16}})
        await client.receive("configured")
        while True:
            client.send({"type": "start"})
            await client.receive("round")
            client.guess("friend")
            client.done()
            print((await client.receive("results"))["possible_count"], flush=True)


async def main(kind: str, port: str) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_LONGEST_SECONDS):
            await {"flood": flood, "wildcards": wildcards}[kind](int(port))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
