"""All that a room knows about a game.

A `Game` is a game with its settings, and it deals `Round`s. Every game implements the core of those
two classes. The rest is optional, and a game opts into each part by name:

    Game.seating        Who plays a round, and who sees it. The default is FREE_FOR_ALL.
    Game.bots           The levels of its bots. Its rounds then implement `bot_moves`.
    Game.handicaps      The handicaps that a host can give.
    Game.has_teams      Its rounds read `team` in an entry. A team scores the sum of its players.
    Game.solo           Rounds for one player, such as the daily board.
    Game.read_lesson    A host can send words for its rounds to teach. It then sets `has_lesson`.
    Game.list_puzzles   It has shipped puzzles for a host to choose from.
    Game.has_languages  Its language is a setting. Any other game is in English.
    WordListRound       A round whose results list words.
    TurnBasedRound      A round with timed events, which can be saved.

A game opens no socket, reads no clock and writes no SQL. It knows players by their names.
"""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date

from ...protocol.alphabet import A_TO_Z, Alphabet
from ...protocol.framing import Message
from ...protocol.messages import Setting, Solo
from ..dictionary.censor import Censor
from ..errors import InputError
from ..steps import Steps
from ..store.accounts import Account
from ..store.game_history import GameHistory
from ..store.history import FinishedRound
from ..store.player_record import PlayerRecord
from ..store.records import Entry, Fact, Outcome, PlayerMarks, StoredDeal
from ..store.rounds import StoredRound
from ..workers.pool import WorkerPool
from .awards import Feats

MAX_BOTS = 8  # In one room, ghosts included.
GHOST = "ghost"  # The level of a bot that replays a person's round.

# It makes the `results` message for a player, or for a watcher if it is given None.
ResultsWriter = Callable[[str | None], Steps[Message]]


class Round(ABC):
    """One deal, and what has happened to it. Times are in seconds since the round began.

    Only `join` and `apply` change how a round stands. So a stored round is restored by making
    the same calls on the same deal, and no move is ever judged twice.

    Every method runs on the event loop, so it must be quick however large the round is. Those
    that return `Steps` can yield wherever their work may be paused.

    Where a method takes a `client_address`, it passes that to the worker pool with any job.
    """

    moves_add_time = False  # Whether a person's move can increase `seconds`.

    @property
    def alphabet(self) -> Alphabet:
        return A_TO_Z

    @property
    @abstractmethod
    def seconds(self) -> float | None:
        """How long the round lasts, or None if it has no time limit."""

    @abstractmethod
    def stored_deal(self) -> StoredDeal:
        """Return what `Game.restore_round` needs to set this round up again."""

    @abstractmethod
    def join(self, player: str, entry: Entry) -> None: ...

    @abstractmethod
    def view(self, player: str | None, round_id: int, elapsed: float) -> Message:
        """Return the `round` message: what a player may see, or a watcher if `player` is None."""

    @abstractmethod
    def judge(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        """Return the reply to a move, and the fact to apply if the move changes anything.

        A move that is sent again with the same `id` gets the same reply, and no fact.
        Raises ProtocolError if the move is malformed.
        """

    @abstractmethod
    def apply(self, player: str, fact: Fact) -> None:
        """Apply a judged move. fact["at"] is its time, in seconds into the round."""

    @abstractmethod
    def earlier_reply(self, player: str, move: Message) -> Message | None:
        """Return the reply that this move was given before, or None if it is a new move."""

    @abstractmethod
    def progress(self, player: str) -> int:
        """Return how far a player has come, as a number that everyone may see."""

    @abstractmethod
    def has_finished(self, player: str) -> bool:
        """Return whether the player has nothing left to do."""

    def category(self, player: str) -> Fact | None:
        """Return what a player's personal best is kept under, or None if this round sets none."""
        return None

    @property
    def daily_name(self) -> str | None:
        """The name of the daily board, if the round is played on one."""
        return None

    @abstractmethod
    def outcome(self) -> Steps[Outcome]:
        """Work out what the history should keep of the finished round."""

    @abstractmethod
    def results(self, totals: Mapping[str, int]) -> Steps[ResultsWriter]:
        """Do the work that all players' results share, and return what does the rest.

        `totals` are the players' totals in the match, including this round.
        """

    # A round overrides the methods below only if it needs them.

    def prepare_bot(self, player: str, level: str) -> Steps[None]:
        """Do any long work that a bot needs before it can move. It may be asked for twice."""
        yield from ()

    def bot_moves(
        self, player: str, level: str, elapsed: float, client_address: str | None
    ) -> list[tuple[float, Message]]:
        """Return the moves that a bot has made since the last call, each with its time.

        It may leave some for the next call, unless `elapsed` is infinite because the round is over.
        """
        return []

    async def prepare(self, player: str, move: Message, client_address: str) -> None:  # noqa: B027
        """Do the slow work that `judge` needs for one of the game's `slow_move_types`."""

    def feats(self) -> Steps[Feats]:
        """Return what the players of the finished round did toward the awards of a match."""
        yield from ()
        return {}

    @property
    def is_cooperative(self) -> bool:
        """Whether all the players share one score."""
        return False

    def team_progress(self, team: int) -> int:
        """Return how far a team has come. A game that `has_teams` overrides this."""
        return 0

    @property
    def can_pause(self) -> bool:
        return True

    def headline(self) -> str:
        """Return a few words for the roster on how the whole round stands."""
        return ""

    def roster_note(self, player: str) -> str:
        """Return a word to show beside a player in the roster, such as "solved"."""
        return ""

    def shows_word(self, word: str) -> bool:
        """Return whether players can see that this is a word, so its meaning gives nothing away."""
        return False


class WordListRound(Round):
    """A round whose results list words. Players can look those up even during the next round."""

    @abstractmethod
    def lists_word(self, word: str) -> bool: ...

    @abstractmethod
    def is_disputed(self, word: str) -> bool:
        """Return whether a player tried this word, and only the dictionary refused it."""

    @abstractmethod
    def acceptance(self, word: str) -> Fact | None:
        """Return the fact that makes a word count, or None if it cannot count or does already."""


class TurnBasedRound(Round):
    """A round in which players take turns. It can be saved, and is saved if they all leave."""

    @abstractmethod
    def timed_events(
        self, elapsed: float, is_seated: Callable[[str], bool], client_address: str | None
    ) -> list[tuple[str, Fact]]:
        """Return the facts that are due without a move, such as a timeout, each with its player.

        `is_seated` is false for a player who has left the round.
        """

    @abstractmethod
    def due_at(self) -> float:
        """Return the time at which a bot may next move, or a timed event may next be due."""

    @abstractmethod
    def has_withdrawn(self, player: str) -> bool:
        """Return whether the round is going on without this player."""

    @property
    @abstractmethod
    def can_save(self) -> bool:
        """Whether the round is unfinished, so that it could be continued later."""

    @abstractmethod
    def save_summary(self) -> str:
        """Return how the round stands, in a line for the list of saved games."""

    def fact_for_saving(self) -> Fact | None:
        """Return a fact to end a save with, if the time since the last move must be kept."""
        return None


@dataclass(frozen=True)
class Seating:
    """Who plays a round, and who sees it."""

    min_players: int = 1
    # The players are chosen at the start, and stay to the end. Nobody else can join in.
    has_fixed_players: bool = False
    max_players: int | None = None  # It applies only where the players are fixed.
    # Several people may play from one terminal. It applies only where the players are fixed.
    can_share_seats: bool = False
    # Everyone in the room is shown each move, and the results.
    is_public: bool = False


# Any number play at once, and each may join late or stop early.
FREE_FOR_ALL = Seating()


@dataclass(frozen=True)
class Bots:
    levels: tuple[str, ...]  # The weakest first.
    usual_level: str


@dataclass(frozen=True)
class Handicaps:
    usual: tuple[str, ...]  # The host's form offers these.
    # It returns a typed handicap in its standard form, which is "" for none, or raises InputError.
    normalize: Callable[[str], str]


@dataclass(frozen=True)
class LessonChange:
    """A host's request to start or end a lesson, once its file has been read."""

    apply: Callable[[Game], Game]  # It raises InputError if the game cannot take the change.
    notes: list[str]  # For that host alone.


class SoloModes(ABC):
    """Makes the rounds that one person plays in a private room."""

    @abstractmethod
    async def game_for(
        self,
        request: Solo,
        account: Account | None,
        client_address: str,
        history: GameHistory,
        day: str,
        *,
        is_arriving: bool = False,
    ) -> Game:
        """Return a game whose next round is the one asked for. Raises InputError if it cannot.

        A player `is_arriving` if this is the first place that their client asks for.
        """

    @abstractmethod
    async def check_may_see(
        self, past: FinishedRound, account: Account, history: GameHistory, day: str
    ) -> None:
        """Raise InputError if a past round would give away a daily round that is still to try."""

    @abstractmethod
    def in_language(self, alphabet: Alphabet) -> SoloModes:
        """Return the same modes for a player who comes from a room in this language."""

    @abstractmethod
    async def daily_name(self, day: str) -> str:
        """Return the name under which the store keeps the scores of this day's daily round."""

    @property
    @abstractmethod
    def ghosts(self) -> list[str]:
        """The names of the ghosts who play in the game's next round."""


class Game(ABC):
    """A game with its settings, which deals a room's rounds. A change makes a new `Game`."""

    name: str
    move_types: frozenset[str]  # The types of the messages that its rounds judge.
    slow_move_types: frozenset[str] = frozenset()  # Those moves that need `Round.prepare`.

    seating: Seating = FREE_FOR_ALL
    bots: Bots | None = None
    handicaps: Handicaps | None = None
    has_teams = False
    has_languages = False
    is_english_only = False  # It has words, so players of other languages are told.

    @property
    @abstractmethod
    def workers(self) -> WorkerPool:
        """The processes that do its slow work."""

    @property
    def solo(self) -> SoloModes | None:
        return None

    # Languages

    @property
    def alphabet(self) -> Alphabet:
        """The language of its settings. Statistics and solo rounds go by this."""
        return A_TO_Z

    @property
    def next_alphabet(self) -> Alphabet:
        """The language of its next round, for which a setting may have brought another."""
        return self.alphabet

    @property
    def has_words_to_load(self) -> bool:
        """Whether its next deal has to wait for the words of `next_alphabet`."""
        return False

    # Settings

    @abstractmethod
    def summary(self) -> str:
        """Return the settings in a few words."""

    @abstractmethod
    def form(self) -> list[Setting]:
        """Return the settings as everyone in the room may see them."""

    @abstractmethod
    def configured(self, changes: Mapping[str, str]) -> Game:
        """Return the game with these settings changed. Raises InputError for a bad change."""

    async def read_lesson(
        self, request: Message, censor: Censor, client_address: str
    ) -> LessonChange:
        """Read a `lesson` request, without holding up the event loop. It may raise InputError."""
        raise InputError(f"{self.name} has no lessons")

    @property
    def has_lesson(self) -> bool:
        """Whether its rounds teach a lesson. The room then takes its host to be the teacher."""
        return False

    @property
    @abstractmethod
    def rules_name(self) -> str:
        """The name of the rules. Scores add up from round to round only while it stays the same."""

    # Rounds

    @abstractmethod
    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        """Start to deal a round, without holding up the event loop. It may fail with InputError.

        `client_address` is charged for the work. It is None if the settings are the server's own.
        """

    @property
    def slow_deal_notice(self) -> str:
        """What to tell a host whose settings may take seconds to deal, or "" if they will not."""
        return ""

    @property
    def shown_name(self) -> str:
        """The name that everyone sees of something a host may send, such as a puzzle, or ""."""
        return ""

    def for_next_round(self) -> Game:
        """Return the game without any setting that was for one round only."""
        return self

    @abstractmethod
    def refuse(self, move: Message, why: str) -> Message:
        """Return the reply to a move that no round can take."""

    # The store

    @property
    @abstractmethod
    def stored_settings(self) -> Mapping[str, str]:
        """The settings as a room's snapshot stores them, including any that are secret."""

    @abstractmethod
    def with_stored_settings(self, stored: Mapping[str, str]) -> Game:
        """Return the game that had these `stored_settings`. This one has the server's settings."""

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A digest of any flags of the server that must not change for a stored room to go on."""

    @abstractmethod
    def restore_round(self, deal: StoredDeal) -> Round:
        """Return a stored round as it was before anyone joined."""

    @staticmethod
    @abstractmethod
    def statistics(record: PlayerRecord, today: date) -> Message:
        """Return the game's own fields of a player's `stats`. This runs on the store's thread."""

    def list_puzzles(self, record: PlayerRecord | None) -> Message:
        """Return the `puzzles` message. With a record, this runs on the store's thread."""
        raise InputError(f"{self.name} has no list of puzzles")

    @staticmethod
    @abstractmethod
    def marks(stored: StoredRound) -> Mapping[str, PlayerMarks]:
        """Return how each player did in a finished round. This may run in a worker."""


def seconds_left(seconds: float | None, elapsed: float) -> float | None:
    """Return what is left of a round's time, for its view, or None if it has no time limit."""
    if seconds is None:
        return None
    return round(max(0, seconds - elapsed), 3)
