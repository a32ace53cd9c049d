"""Helps a visitor who was dropped back to their seat.

The server gives a seat back to its key, but only if nobody answers there, and the gateway answers
for a visitor until it has noticed that they have gone. A guest has no key, so the gateway keeps
their seat's token, for the same name from the same address.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...protocol.messages import SEAT_HOLD_SECONDS

_MAX_TOKENS = 10_000

# It returns once a visit has ended because its connection is dead, or has proved to be alive.
Probe = Callable[[], Awaitable[None]]


class Claimant(NamedTuple):
    """All that tells one person's visits from another's."""

    proof: bytes | str  # An SSH public key or, for a guest, an IP address.
    name: str
    is_watching: bool


class _Held(NamedTuple):
    token: str
    room: str
    until: float


class Seats:
    def __init__(self) -> None:
        self._probes: dict[Claimant, list[Probe]] = {}
        self._held: dict[Claimant, _Held] = {}  # The oldest is first.

    @contextmanager
    def occupied(self, claimant: Claimant, probe: Probe) -> Iterator[None]:
        probes = self._probes.setdefault(claimant, [])
        probes.append(probe)
        try:
            yield
        finally:
            probes.remove(probe)
            if not probes:
                del self._probes[claimant]

    async def end_dead_visits(self, claimant: Claimant) -> None:
        probes = self._probes.get(claimant, [])
        if isinstance(claimant.proof, str) and len(probes) > 1:
            # These guests are a class with one address and one login name. A probe would hold up
            # each who arrives, and cut off any whose network is slow for a moment.
            return
        await asyncio.gather(*(probe() for probe in probes))

    def hold(self, claimant: Claimant, token: str, room: str, now: float) -> None:
        self._held.pop(claimant, None)
        self._held[claimant] = _Held(token, room, now + SEAT_HOLD_SECONDS)
        if len(self._held) > _MAX_TOKENS:
            del self._held[next(iter(self._held))]

    def token_for(self, claimant: Claimant, room: str, now: float) -> str | None:
        """Return the token of a seat that is held in this room, or in any if `room` is empty."""
        held = self._held.get(claimant)
        if held and now < held.until and room in ("", held.room):
            return held.token
        return None

    def release(self, claimant: Claimant, token: str) -> None:
        """Forget a token that is in use again, so that nobody can take a seat that is occupied."""
        if claimant in self._held and self._held[claimant].token == token:
            del self._held[claimant]
