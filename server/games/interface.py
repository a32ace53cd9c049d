"""All that a room knows about a game. Players are known by name, and time is passed in."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from ...protocol.framing import Message
from ...protocol.messages import Setting, Solo
from ..records import Dealt, Fact, Outcome
from ..store import Database, Store
from ..store.accounts import Account

GHOST = "ghost"  # The level of a bot that replays a person's round.


class Round(ABC):
    """One deal and what has happened to it. Times are in seconds since it began.

    Only `join` and `apply` change how it stands, so repeating them on the same deal restores it.
    """

    @property
    @abstractmethod
    def seconds(self) -> float | None:
        """How long it lasts, if it is timed."""

    @abstractmethod
    def dealt(self) -> Dealt: ...

    @abstractmethod
    def join(self, player: str, handicap: str) -> None: ...

    @abstractmethod
    def view(self, player: str | None, round_id: int, elapsed: float) -> Message:
        """What a player may see, or with None, a watcher."""

    @abstractmethod
    def judge(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        """The reply, and what to apply, if anything. A malformed move raises ProtocolError.

        A move that comes again with the same `id` gets the same reply, and nothing to apply.
        """

    @abstractmethod
    def apply(self, player: str, fact: Fact) -> None: ...

    @abstractmethod
    def earlier_reply(self, player: str, move: Message) -> Message | None:
        """For a player who can move no more: the reply to this move, if it was made in time."""

    @abstractmethod
    def bot_moves(self, player: str, level: str, elapsed: float) -> list[tuple[float, Message]]:
        """What a bot has thought of by now and has not yet been asked for, each with its time."""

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
    def outcome(self) -> Outcome: ...

    @abstractmethod
    def results(self, totals: Mapping[str, int]) -> Callable[[str | None], Message]:
        """What makes the closing message for a player, or with None, for one who looked on.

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

    @property
    @abstractmethod
    def origin(self) -> str:
        """A digest of what the server was started with. Rooms outlast a restart only if it does."""

    @property
    @abstractmethod
    def ghosts(self) -> list[str]:
        """The names of those who are replayed in the next round."""

    @abstractmethod
    def summary(self) -> str:
        """The settings, in a few words."""

    @abstractmethod
    def form(self) -> list[Setting]:
        """The settings, as anyone in the room may see them."""

    @abstractmethod
    def configured(self, changes: Mapping[str, str]) -> Game:
        """The game with these settings changed. Raises InputError."""

    @property
    @abstractmethod
    def changes(self) -> Mapping[str, str]:
        """How the settings differ from the server's own, secrets included."""

    @abstractmethod
    def with_changes(self, changes: Mapping[str, str]) -> Game:
        """The game that had these `changes`. Raises InputError."""

    @abstractmethod
    def read_handicap(self, text: str) -> str:
        """A handicap in its standard form, which is empty for none. Raises InputError."""

    @abstractmethod
    def deal(self, payer: str | None) -> asyncio.Future[Round]:
        """Prepare a round without holding up the event loop. It may fail with InputError.

        `payer` is the address of whoever chose the settings, unless the server's host did.
        """

    @abstractmethod
    def restore(self, dealt: Dealt) -> Round:
        """A stored round, as it was before anyone joined."""

    @abstractmethod
    def following(self) -> Game:
        """The game for the round after: the same, but for anything that was for one round only."""

    @abstractmethod
    def refuse(self, move: Message, why: str) -> Message:
        """The reply to a move that has no round to go to."""

    @abstractmethod
    async def solo(
        self, request: Solo, account: Account | None, payer: str, store: Store, day: str
    ) -> Game:
        """The game whose next round is the one asked for. Raises InputError."""

    @abstractmethod
    def daily_name(self, day: str) -> str:
        """What the store calls the daily round of `day`."""

    @staticmethod
    @abstractmethod
    def digest(database: Database, account: Account) -> Message:
        """The game's own fields of a player's statistics."""
