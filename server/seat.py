"""A player's place in a room. It outlasts a dropped connection."""

import itertools
import secrets
import unicodedata
from collections.abc import Container
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.messages import Id, Move
from ..protocol.text import printable
from .games.interface import Round

MAX_NAME_LENGTH = 20
# Enough for a pasted list to be sent again in full.
_MAX_REPLIES = 4096


class Peer(Protocol):
    """The other end of a seat."""

    def send(self, message: Message) -> None: ...

    def dismiss(self, code: Code, message: str) -> None:
        """Send a fatal error, and part."""


class Status(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    PLAYING = "playing"
    DONE = "done"
    WATCHING = "watching"


@dataclass(eq=False)
class Seat:
    name: str
    peer: Peer | None = None
    dropped_at: float = 0.0
    status: Status = Status.WAITING
    bot: str = ""  # Its level, if this is a bot's seat.
    handicap: str = ""
    has_played: bool = False  # Or has been waiting to. Someone who only watches is never the host.
    ready_at: float = 0.0
    token: str = field(default_factory=secrets.token_urlsafe)
    # The last round's results, for a player who resumes after it.
    results: Message | None = None
    finished_round: Round | None = None  # The one that they were last shown the results of.
    # Replies by round and then by move, so that a move sent twice counts once.
    replies: dict[Id, dict[int, Message]] = field(default_factory=dict)

    @property
    def is_person_playing(self) -> bool:
        """As against a bot or a watcher."""
        return not self.bot and self.status is not Status.WATCHING

    def send(self, message: Message) -> None:
        if self.peer:
            self.peer.send(message)

    def earlier_reply(self, round_id: Id, move: Move) -> Message | None:
        if move.get("id") is None:
            return None
        return self.replies.get(round_id, {}).get(_fingerprint(move))

    def remember(self, round_id: Id, move: Move, reply: Message) -> None:
        if move.get("id") is not None:
            replies = self.replies[round_id]
            if len(replies) >= _MAX_REPLIES:
                del replies[next(iter(replies))]
            replies[_fingerprint(move)] = reply

    def enter_round(self, round_id: int) -> None:
        """Start playing, and forget the replies of all but the round before."""
        self.status, self.results = Status.PLAYING, None
        self.replies = {**dict(list(self.replies.items())[-1:]), round_id: {}}


def _fingerprint(move: Move) -> int:
    """Covers more than the id, because a restarted client may count from 1 again."""
    fields = (item for item in move.items() if item[0] != "round" and isinstance(item[1], Id))
    return hash(frozenset(fields))


def clean_text(text: str, longest: int) -> str:
    """Text that is safe to show: printable, on one line and short. It may be empty."""
    visible = printable(" ".join(unicodedata.normalize("NFC", text).split()))
    return " ".join(visible.split())[:longest].rstrip()


def clean_name(text: str) -> str:
    return clean_text(text, MAX_NAME_LENGTH)


def unique_name(wanted: str, taken: Container[str]) -> str:
    """`wanted`, with a suffix if its case-folded form is `taken`."""
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (wanted[: MAX_NAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(name for name in names if name.casefold() not in taken)
