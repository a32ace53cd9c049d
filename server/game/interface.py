"""All that a room knows about a game. Players are known by name, and time is passed in."""

from __future__ import annotations

import asyncio
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from ...protocol.framing import Message
from ...protocol.messages import Setting, Solo
from ..errors import InputError
from ..store import Database, Store, history
from ..store.accounts import Account
from ..store.records import Entry, Fact, Outcome, StoredDeal

GHOST = "ghost"  # The level of a bot that replays a person's round.


class Round(ABC):
    """One deal and what has happened to it. Times are in seconds since it began.

    Only `join` and `apply` change how it stands, so repeating them on the same deal restores it.
    """

    client_address: str | None = None  # The address of whoever last came, or asked for a job.

    @property
    @abstractmethod
    def seconds(self) -> float | None:
        """How long it lasts, if it is timed."""

    def seconds_left(self, elapsed: float) -> float | None:
        return self.seconds and round(max(0, self.seconds - elapsed), 3)

    @abstractmethod
    def dealt(self) -> StoredDeal: ...

    @abstractmethod
    def join(self, player: str, entry: Entry) -> None: ...

    @abstractmethod
    def view(self, player: str | None, round_id: int, elapsed: float) -> Message:
        """What a player may see, or with None, a watcher."""

    @abstractmethod
    def judge(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        """The reply, and what to apply, if anything. A malformed move raises ProtocolError.

        A move that comes again with the same `id` gets the same reply, and nothing to apply.
        """

    @abstractmethod
    def apply(self, player: str, fact: Fact) -> None:
        """The fact has gained `at`, its time."""

    @abstractmethod
    def earlier_reply(self, player: str, move: Message) -> Message | None:
        """For a player who can move no more: the reply to this move, if it was made in time."""

    def bot_moves(self, player: str, level: str, elapsed: float) -> list[tuple[float, Message]]:
        """What a bot has thought of by now and has not yet been asked for, each with its time."""
        return []

    @abstractmethod
    def progress(self, player: str) -> int:
        """How far a player has come, as a number that gives nothing away."""

    def note_on(self, player: str) -> str:
        """A word for the roster, if they have come as far as there is to go."""
        return ""

    def headline(self) -> str:
        """A few words on how the round as a whole stands, if there is anything to say."""
        return ""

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

    def answer(self, question: Message) -> Message:
        """Answer one of the game's `question_types`, once the round is over."""
        raise InputError("the last round was of another game")

    async def prepare(self, player: str, move: Message) -> None:  # noqa: B027
        """Do what it takes to judge one of the game's `slow_move_types`."""

    def happenings(
        self, elapsed: float, is_seated: Callable[[str], bool]
    ) -> list[tuple[str, Fact]]:
        """What has come about by itself, and to whom. A player who has left is not seated."""
        return []

    def due_at(self) -> float:
        """When a bot may next move, or something happen, if that cannot wait a second."""
        return math.inf

    def has_withdrawn(self, player: str) -> bool:
        """Whether it goes on without them."""
        return False

    def adjournment(self) -> str:
        """How it stands, if it can be put aside and taken up later. Otherwise, empty."""
        return ""


class Game(ABC):
    """A game with its settings: the source of a room's rounds. It never changes."""

    name: str
    move_types: frozenset[str]
    slow_move_types: frozenset[str] = frozenset()  # Those of them that need preparing.
    question_types: frozenset[str] = frozenset()
    bot_levels: tuple[str, ...] = ()  # Weakest first.
    usual_bot_level = ""
    handicaps: tuple[str, ...] = ()  # The usual ones.
    # How many can play, if they take turns. Then the players are settled at the start, several may
    # share a seat, and everyone in the room is shown each move.
    table_sizes: range | None = None

    @property
    def rules_name(self) -> str:
        """Scores add up only while this stays the same."""
        return self.name

    @property
    def origin(self) -> str:
        """A digest of what the server was started with. Rooms outlast a restart only if it does."""
        return ""

    @property
    def ghosts(self) -> list[str]:
        """The names of those who are replayed in the next round."""
        return []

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
        """What makes these settings of the server's own, secrets included."""

    def with_changes(self, changes: Mapping[str, str]) -> Game:
        """The game that had these `changes`. Raises InputError."""
        return self.configured(changes)

    def read_handicap(self, text: str) -> str:
        """A handicap in its standard form, which is empty for none. Raises InputError."""
        raise InputError(f"{self.name} has no handicaps")

    @abstractmethod
    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        """Prepare a round without holding up the event loop. It may fail with InputError.

        `payer` is the address of whoever chose the settings, unless the server's host did.
        """

    @abstractmethod
    def restore(self, dealt: StoredDeal) -> Round:
        """A stored round, as it was before anyone joined."""

    def following(self) -> Game:
        """The game for the round after: the same, but for anything that was for one round only."""
        return self

    @abstractmethod
    def refuse(self, move: Message, why: str) -> Message:
        """The reply to a move that has no round to go to."""

    async def solo(
        self, request: Solo, account: Account | None, client_address: str, store: Store, day: str
    ) -> Game:
        """The game whose next round is the one asked for. Raises InputError."""
        raise InputError(f"{self.name} has no {request['kind'][:20]} round")

    def daily_name(self, day: str) -> str:
        """What the store calls the daily round of `day`."""
        return history.daily_name(self.name, day, "")

    @staticmethod
    @abstractmethod
    def digest(database: Database, account: Account) -> Message:
        """The game's own fields of a player's statistics."""
