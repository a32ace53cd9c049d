"""What each game provides to the client, apart from its screens."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from ..protocol.framing import Message
from ..protocol.history import Stats
from .commands import Command
from .round_view import RoundView
from .state import ClientState

_BARE_ALIASES = {"exit": "quit", "?": "hint"}


def expand_room_command(line: str) -> str:
    """Return the command for "help", "quit" or "exit" alone, and any other line unchanged."""
    word = line.strip().lower()
    if word in ("help", "quit", "exit"):
        return f"/{_BARE_ALIASES.get(word, word)}"
    return line


class ClientGame(ABC):
    """All that the view, line mode and the room's screen know about a game."""

    name: str
    how_to_play: tuple[str, ...]  # Lines for the room's screen.
    how_to_type: tuple[str, ...]  # Lines for the help in line mode.
    commands: tuple[Command, ...]
    bare_commands: tuple[str, ...] = ()  # These need no slash, because no move looks like them.
    move_noun: str
    progress_noun: str  # What the roster's `progress` counts.
    percent_of: str  # What 100% means in the statistics, such as "the words".
    takes_turns = False
    has_dependent_moves = False  # How a typed move is read depends on the moves before it.
    has_solo_rounds = False
    done_question = ""  # If being done is giving up, a person is asked this first.

    @abstractmethod
    def read_round(self, message: Message, now: float) -> RoundView:
        """Return the view of a new round. Raise ClientError if it cannot be shown."""

    def expand_bare_command(self, line: str) -> str:
        """Return "/undo" for "undo", if the game allows that. Return any other line unchanged."""
        if not self.bare_commands:
            return line
        word = line.strip().lower()
        word = _BARE_ALIASES.get(word, word)
        if word in (*self.bare_commands, "help", "quit"):
            return f"/{word}"
        return line

    @abstractmethod
    def moves(self, state: ClientState, line: str) -> list[Message]:
        """Return the moves in a typed line. Raise UsageError if it cannot be read."""

    def finishing_move(self) -> Message | None:
        """Return the move that ends a player's round, or None if the `done` message does that."""
        return None

    @abstractmethod
    def narrate(self, state: ClientState, message: Message, now: float) -> Iterable[str]:
        """Return line mode's text for one of the game's messages, which is already applied."""

    @abstractmethod
    def summary(self, state: ClientState, round_view: RoundView) -> list[str]:
        """Return how the player did, or was doing, as lines to leave in the terminal."""

    def daily_lines(self, state: ClientState) -> list[str]:
        """Return the result of the daily round that the player has finished, to paste."""
        return []

    @abstractmethod
    def highlights(self, stats: Stats) -> Mapping[str, list[str]]:
        """Return the game's own lists in the statistics, by title."""
