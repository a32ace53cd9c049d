"""Ends a visitor's dead connection when they come back on a new one.

The server gives a seat back only if nobody answers there, and the gateway answers for a visitor
until it has noticed that they have gone.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

# It returns once a visit has ended because its connection is dead, or has proved to be alive.
Probe = Callable[[], Awaitable[None]]


class Claimant(NamedTuple):
    """All that tells one person's visits from another's."""

    proof: bytes | str  # An SSH public key or, for a guest, an IP address.
    name: str
    is_watching: bool


class Probes:
    def __init__(self) -> None:
        self._by_claimant: dict[Claimant, list[Probe]] = {}

    @contextmanager
    def registered(self, claimant: Claimant, probe: Probe) -> Iterator[None]:
        probes = self._by_claimant.setdefault(claimant, [])
        probes.append(probe)
        try:
            yield
        finally:
            probes.remove(probe)
            if not probes:
                del self._by_claimant[claimant]

    async def end_dead_visits(self, claimant: Claimant) -> None:
        probes = self._by_claimant.get(claimant, [])
        if isinstance(claimant.proof, str) and len(probes) > 1:
            # These guests are a class with one address and one login name. A probe would hold up
            # each who arrives, and cut off any whose network is slow for a moment.
            return
        await asyncio.gather(*(probe() for probe in probes))
