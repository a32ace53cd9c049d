"""A player's place in a room. It outlasts a dropped connection, and a restart."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from ...protocol.errors import Code
from ...protocol.framing import Message, encode_frame
from ..store.accounts import Account
from .recorded_round import RecordedRound


class Peer(Protocol):
    """The other end of a seat."""

    def send_frame(self, frame: bytes) -> None: ...

    def dismiss(self, code: Code, message: str) -> None:
        """Send a fatal error, and part."""

    async def is_alive(self) -> bool:
        """Whether it answers a ping."""


@dataclass(frozen=True, slots=True)
class Visitor:
    """A client that has been let in."""

    peer: Peer
    address: str
    name: str  # The one that it asked for.
    account: Account | None  # None for a guest.
    games: Sequence[str]
    reconnects: bool  # Whether it comes back by itself after a drop.


class Status(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    PLAYING = "playing"
    DONE = "done"
    WATCHING = "watching"


def new_token() -> str:
    return secrets.token_urlsafe()


@dataclass(eq=False, slots=True)
class Seat:
    name: str
    token: str = field(default_factory=new_token)
    owner: int | None = None  # The account whose key takes it back.
    counts: bool = False  # Toward the owner's record. Their second seat in a room does not.
    status: Status = Status.WAITING
    bot: str = ""  # Its level, if this is a bot's seat.
    handicap: str = ""
    party: Sequence[str] = ()  # The others who share its terminal, in a game of turns.
    has_played: bool = False  # Or has been waiting to. Someone who only watches is never the host.
    ready_at: float = 0.0

    peer: Peer | None = None
    address: str = ""
    games: Sequence[str] = ()  # Those that its client can show.
    reconnects: bool = False
    # Connected, or so lately dropped that the others should wait for them.
    is_present: bool = False
    dropped_at: float = 0.0

    last_round: RecordedRound | None = None  # The last that they saw the end of.
    is_on_results: bool = False  # They have been in no round since.

    @property
    def is_person_playing(self) -> bool:
        """As against a bot or a watcher."""
        return not self.bot and self.status is not Status.WATCHING

    def send(self, message: Message) -> None:
        if self.peer:
            self.peer.send_frame(encode_frame(message))
