"""All that a room knows about a game. Players are known by name, and time is passed in."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Mapping

from ...protocol.framing import Message


class Round(ABC):
    """One deal and what has happened to it. Opens no socket and reads no clock."""

    @abstractmethod
    def start(self, round_id: int, number: int, now: float) -> None: ...

    @abstractmethod
    def join(self, player: str, now: float) -> Message:
        """Let a player in, or back in, and return what they may see."""

    @abstractmethod
    def play(self, player: str, move: Message) -> Message:
        """Judge and apply a move, and return the reply. A malformed move raises ProtocolError."""

    @abstractmethod
    def progress(self, player: str) -> int:
        """How far a player has come, as a number that gives nothing away."""

    @abstractmethod
    def is_over(self, now: float) -> bool: ...

    @abstractmethod
    def scores(self) -> dict[str, int]:
        """The score of everyone who has joined."""

    @abstractmethod
    def results(self, totals: Mapping[str, int]) -> dict[str, Message]:
        """The closing message for everyone who has joined. `totals` include this round."""


class Game(ABC):
    """A game with its settings: the source of a room's rounds."""

    name: str
    move_types: frozenset[str]

    @abstractmethod
    def deal(self, *, first: bool) -> asyncio.Future[Round]:
        """Prepare a round without holding up the event loop. It may fail with InputError."""

    @abstractmethod
    def refuse(self, move: Message, why: str) -> Message:
        """The reply to a move that has no round to go to."""
