"""Measures the longest that a player waits for a verdict, beside each nuisance in another room.

The server has its default limits, and the player shares the nuisance's address. Name nuisances to
run only those, as in: stalls.py handicaps loads
"""

import asyncio
import gc
import sys
import time
from pathlib import Path

from measure import at_most
from nuisance import KINDS
from servers import PATIENCE_SECONDS, RunningServer, boggle_server

from netboggle.client import Client

SECONDS = 15
GAP_SECONDS = 0.01
TARGET_MS = 50


async def waits_of(player: Client, seconds: float) -> list[float]:
    """Guess again soon after each verdict, and return the sorted waits in milliseconds."""
    waits = []
    ends_at = time.perf_counter() + seconds
    while (sent_at := time.perf_counter()) < ends_at:
        player.guess("tees")
        await player.receive("verdict")
        waits.append(1000 * (time.perf_counter() - sent_at))
        await asyncio.sleep(GAP_SECONDS)
    return sorted(waits)


async def measure(kind: str, server: RunningServer, player: Client) -> None:
    await server.settle()
    undisturbed = await waits_of(player, 3)
    script = Path(__file__).with_name("nuisance.py")
    nuisance = await asyncio.create_subprocess_exec(
        sys.executable, script, kind, str(server.port), stdout=asyncio.subprocess.PIPE
    )
    try:
        assert await asyncio.wait_for(nuisance.stdout.readline(), PATIENCE_SECONDS)
        reading = asyncio.create_task(nuisance.stdout.read())
        bytes_before, cpu_before = server.stored_bytes(), sum(server.process.cpu_times()[:2])
        waits = await waits_of(player, SECONDS)
        growth = server.stored_bytes() - bytes_before
        share = (sum(server.process.cpu_times()[:2]) - cpu_before) / SECONDS
        assert nuisance.returncode is None, f"{kind} stopped early"
    finally:
        if nuisance.returncode is None:
            nuisance.terminate()
        await nuisance.wait()
    repetitions = (await reading).count(b"\n")
    print(
        f"{kind}: {repetitions:,} repetitions, {share:.0%} of a core, "
        f"{growth / 1e6:.1f} MB stored; 99th percentile {waits[len(waits) * 99 // 100]:.1f} ms, "
        f"longest without it {undisturbed[-1]:.1f} ms"
    )
    at_most(TARGET_MS, waits[-1], "  the longest wait, ms")


async def main() -> None:
    for kind in sys.argv[1:] or KINDS:
        async with (
            boggle_server("-d", "packed", "--time", 0, "--max-per-address", 256) as server,
            await Client.connect("127.0.0.1", server.port, room="quiet") as player,
        ):
            player.ready()
            await player.receive("round")
            await measure(kind, server, player)


if __name__ == "__main__":
    gc.disable()  # A pause in this process would pass for a slow server.
    asyncio.run(main())
