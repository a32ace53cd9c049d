"""What one client, or all of them together, may ask of the server."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..protocol.framing import FrameLimits
from ..protocol.gateway import GatewayLimits


def _limit(default: int, flag: str, meaning: str, least: int = 0) -> Any:
    """Return a field that `boggle-server` sets with a flag. If it can be 0, that is no limit."""
    return field(default=default, metadata={"flag": flag, "meaning": meaning, "least": least})


@dataclass(frozen=True)
class Limits:
    connections: int = _limit(20_000, "--max-connections", "connections in all")
    per_address: int = _limit(256, "--max-per-address", "connections from one address")
    names: int = _limit(500, "--max-new-names", "names that one address may claim in an hour")
    rooms: int = _limit(5_000, "--max-rooms", "rooms")
    rate: int = _limit(500, "--max-rate", "messages a second from a client, after a burst")
    frame: int = _limit(64 * 1024, "--max-frame", "bytes in a client's frame", 1024)
    hello: int = _limit(4 * 1024, "--max-hello", "bytes in a frame before the welcome", 512)
    nesting: int = _limit(64, "--max-nesting", "levels of arrays and maps in a message", 2)
    name: int = _limit(20, "--max-name", "characters in a player's or a room's name", 8)
    chat: int = _limit(200, "--max-chat", "characters in a line of chat", 1)
    queue: int = _limit(16 * 1024 * 1024, "--max-queue", "bytes waiting for a client", 64 * 1024)
    solver_seconds: int = _limit(
        20, "--max-solver-seconds", "seconds of solving that one address may use in a minute"
    )
    answers: int = _limit(
        2_000_000, "--max-answers", "words on the hard boards that one address has asked for"
    )
    hello_seconds: int = _limit(10, "--hello-seconds", "seconds in which to say hello", 1)
    ping_seconds: int = _limit(
        20, "--ping-seconds", "seconds of silence before a ping, and to answer it or read on", 1
    )
    visitors: int = _limit(200, "--max-visitors", "visitors over SSH")
    visitors_per_address: int = _limit(
        100, "--max-visitors-per-address", "visitors over SSH from one address"
    )
    handshakes: int = _limit(100, "--max-handshakes", "unfinished SSH handshakes")
    handshakes_per_address: int = _limit(
        40, "--max-handshakes-per-address", "unfinished SSH handshakes from one address"
    )
    # A first visit includes the time that a child takes to read and accept the host key.
    handshake_seconds: int = _limit(
        120, "--handshake-seconds", "seconds in which to finish an SSH handshake", 1
    )

    @property
    def for_gateway(self) -> GatewayLimits:
        return GatewayLimits(
            visitors=self.visitors,
            visitors_per_address=self.visitors_per_address,
            handshakes=self.handshakes,
            handshakes_per_address=self.handshakes_per_address,
            handshake_seconds=self.handshake_seconds,
        )

    @cached_property
    def frames_before_welcome(self) -> FrameLimits:
        return FrameLimits(self.hello, array_length=256, nesting=self.nesting)

    @cached_property
    def frames(self) -> FrameLimits:
        return FrameLimits(self.frame, array_length=1024, nesting=self.nesting)
