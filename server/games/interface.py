"""All that a room knows about a game. Players are known by name, and time is passed in."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Mapping

from ...protocol.framing import Message
from ...protocol.messages import Setting


class Round(ABC):
    """One deal and what has happened to it. Opens no socket and reads no clock."""

    @abstractmethod
    def start(self, round_id: int, now: float) -> None: ...

    @abstractmethod
    def join(self, player: str, handicap: str) -> None:
        """Let a player in. Letting them in again changes nothing."""

    @abstractmethod
    def view(self, player: str | None, now: float) -> Message:
        """What a player may see, or with None, a watcher."""

    @abstractmethod
    def play(self, player: str, move: Message) -> Message:
        """Judge and apply a move, and return the reply. A malformed move raises ProtocolError."""

    @abstractmethod
    def bot_moves(self, player: str, level: str, now: float) -> list[Message]:
        """What a bot has thought of by `now`, and has not yet been asked for."""

    @abstractmethod
    def progress(self, player: str) -> int:
        """How far a player has come, as a number that gives nothing away."""

    @abstractmethod
    def headline(self) -> str:
        """A few words on how the round as a whole stands, if there is anything to say."""

    @abstractmethod
    def has_finished(self, player: str) -> bool:
        """Whether the player has nothing left to do."""

    @abstractmethod
    def is_over(self, now: float) -> bool: ...

    @abstractmethod
    def scores(self) -> dict[str, int]:
        """The score of everyone who has joined."""

    @abstractmethod
    def results(self, totals: Mapping[str, int]) -> dict[str | None, Message]:
        """The closing message for each player, and under None, for those who only looked on.

        `totals` include this round.
        """

    @abstractmethod
    def answer(self, question: Message) -> Message:
        """Answer a question about the round, once it is over."""


class Game(ABC):
    """A game with its settings: the source of a room's rounds. It never changes."""

    name: str
    move_types: frozenset[str]
    question_types: frozenset[str]
    bot_levels: tuple[str, ...]  # Weakest first.
    usual_bot_level: str
    handicaps: tuple[str, ...]  # The usual ones.

    @property
    @abstractmethod
    def rules_name(self) -> str:
        """Scores add up only while this stays the same."""

    @abstractmethod
    def summary(self) -> str:
        """The settings, in a few words."""

    @abstractmethod
    def form(self) -> list[Setting]:
        """The settings, as anyone in the room may see them."""

    @abstractmethod
    def configured(self, changes: Mapping[str, str]) -> Game:
        """The game with these settings changed. Raises InputError."""

    @abstractmethod
    def read_handicap(self, text: str) -> str:
        """A handicap in its standard form, which is empty for none. Raises InputError."""

    @abstractmethod
    def deal(self) -> asyncio.Future[Round]:
        """Prepare a round without holding up the event loop. It may fail with InputError."""

    @abstractmethod
    def following(self) -> Game:
        """The game for the round after: the same, but for anything that was for one round only."""

    @abstractmethod
    def refuse(self, move: Message, why: str) -> Message:
        """The reply to a move that has no round to go to."""
