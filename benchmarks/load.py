"""Measures the server under load, against a bare one.

Name parts to run only those, as in: load.py cost scale
"""

import asyncio
import gc
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from crowd import crowd_of, lexicon
from measure import at_least, at_most
from servers import PATIENCE_SECONDS, bare_server, boggle_server

from netboggle.client import Client
from netboggle.server.net.sockets import raise_descriptor_limit

CLIENTS = 1_000
BATCHES = 10
GUESSES_PER_BATCH = 50
MANY_CLIENTS = 10_000
ROUND_SECONDS = 100
ROUNDS = 10_000
ROOMS = 20


async def cost() -> None:
    """Measure the CPU time that a guess costs."""
    for near_misses in (False, True):
        print(
            "Wrong guesses are",
            "near_misses misses:" if near_misses else "other words of the dictionary:",
        )
        await compare_costs(near_misses)


async def compare_costs(near_misses: bool) -> None:
    """Compare the servers' CPU time. They take turns, so that noise slows them all alike."""
    rich_boards = ("--time", 0, "--min-words", 200)
    contenders = {
        "bare server": (bare_server(), 4),
        "rooms of four": (boggle_server(*rich_boards, "--players", 4), 4),
        "one room": (boggle_server(*rich_boards, "--players", CLIENTS), CLIENTS),
    }
    async with AsyncExitStack() as stack:
        crowds, seconds = {}, dict.fromkeys(contenders, 0.0)
        for name, (starting, room_size) in contenders.items():
            server = await stack.enter_async_context(starting)
            crowd = await stack.enter_async_context(
                crowd_of(CLIENTS, server.port, room_size, near_misses)
            )
            await server.settle()
            crowds[name] = server, crowd
        for _ in range(BATCHES):
            for name, (server, crowd) in crowds.items():
                before = server.cpu_seconds()
                await crowd.guess_at_full_speed(GUESSES_PER_BATCH)
                await server.settle()  # The last roster is part of the cost.
                seconds[name] += server.cpu_seconds() - before
    for name, (_, crowd) in crowds.items():
        print(f"{name:14}{crowd.sent / seconds[name]:8,.0f} guesses a CPU-second")
        assert name == "bare server" or round(crowd.valid / crowd.sent, 2) == 0.2
    at_least(0.4, seconds["bare server"] / seconds["rooms of four"], "rooms of four / bare server")
    at_most(2, seconds["one room"] / seconds["rooms of four"], "a guess in one room / in fours")


async def scale() -> None:
    """Measure delays and memory with many clients, until every room is in its second round."""
    async with bare_server() as server, crowd_of(MANY_CLIENTS, server.port, 4) as crowd:
        report("bare server", await crowd.guess_on_schedule(every=2, seconds=30))
    async with boggle_server("--time", ROUND_SECONDS, "--players", 4) as server:
        empty = server.resident_bytes()
        async with crowd_of(MANY_CLIENTS, server.port, 4) as crowd:
            await server.settle()
            report("in mid-round", await crowd.guess_on_schedule(every=2, seconds=20))
            report(
                "as rounds turn over",
                await crowd.guess_on_schedule(every=2, seconds=ROUND_SECONDS - 20),
            )
            kilobytes_each = (server.resident_bytes() - empty) / MANY_CLIENTS / 1000
            verdicts, rounds = len(crowd.delays), crowd.dealt / MANY_CLIENTS
            print(f"{verdicts:,} verdicts on {crowd.sent:,} guesses; {rounds:.1f} rounds each")
            at_most(50, kilobytes_each, "KB of memory a client")


async def neighbours() -> None:
    """Measure how much one demanding client delays the others."""
    for kind, flags in (("flood", ()), ("flood", ("--max-rate", 0)), ("wildcards", ())):
        async with (
            boggle_server("--time", 0, "--players", 4, *flags) as server,
            crowd_of(CLIENTS, server.port, 4) as crowd,
        ):
            await server.settle()
            undisturbed = report("undisturbed", await crowd.guess_on_schedule(every=1, seconds=15))
            script = Path(__file__).with_name("nuisance.py")
            nuisance = await asyncio.create_subprocess_exec(
                sys.executable, script, kind, str(server.port), stdout=asyncio.subprocess.PIPE
            )
            try:
                assert await asyncio.wait_for(nuisance.stdout.readline(), PATIENCE_SECONDS)
                name = " ".join(map(str, (kind, *flags)))
                disturbed = report(name, await crowd.guess_on_schedule(every=1, seconds=15))
            finally:
                nuisance.terminate()
                word_counts = (await nuisance.communicate())[0].split()
            if word_counts:
                print(f"  {len(word_counts)} rounds of {int(word_counts[0]):,} words meanwhile")
            at_most(
                round(max(3 * undisturbed, undisturbed + 20), 1), disturbed, "  99th percentile, ms"
            )


async def endurance() -> None:
    """Look for a memory leak over many rounds, each with a new room and two new connections."""

    async def play(room_number: int, count: int) -> None:
        for number in range(count):
            where = {"room": f"{room_number} {number}", "key_folder": keys}
            async with (
                await Client.connect(
                    "127.0.0.1", server.port, name=f"a{room_number}", **where
                ) as first,
                await Client.connect(
                    "127.0.0.1", server.port, name=f"b{room_number}", **where
                ) as second,
            ):
                first.ready()
                second.ready()
                for client in (first, second):
                    await client.receive("round")
                    client.guess("tee")
                    client.guess("set")
                    client.done()
                await first.receive("results")

    with TemporaryDirectory() as keys:
        async with boggle_server() as server:
            sizes = []
            for _ in range(5):
                rounds_each = ROUNDS // 5 // ROOMS
                await asyncio.gather(*(play(number, rounds_each) for number in range(ROOMS)))
                await server.settle()
                sizes.append(server.resident_bytes() / 1e6)
    print(f"MB after each {ROUNDS // 5:,} rounds:", *(f"{size:.1f}" for size in sizes))
    at_most(1.05, sizes[-1] / sizes[0], "memory at the end / after the first fifth")


def report(name: str, delays: list[float]) -> float:
    """Print the median and 99th percentile of the sorted delays, and return the latter in ms."""
    median, high = (1000 * delays[int(share * len(delays))] for share in (0.5, 0.99))
    print(f"{name:22} median {median:6.2f} ms, 99th percentile {high:7.2f} ms")
    return high


def main() -> None:
    parts = {part.__name__: part for part in (cost, scale, neighbours, endurance)}
    raise_descriptor_limit()
    lexicon().fastest  # noqa: B018 (This builds the dictionary before anything is timed.)
    for part in sys.argv[1:] or parts:
        gc.collect()
        gc.disable()  # A pause in the load generator would pass for a slow server.
        asyncio.run(parts[part]())


if __name__ == "__main__":
    main()
