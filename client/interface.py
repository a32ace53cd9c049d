"""All that the view, line mode and the room's screen know about a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ..protocol.framing import Message
from ..protocol.history import Stats
from .round_view import RoundView

if TYPE_CHECKING:
    from .commands import Command
    from .view import View


class ClientGame(ABC):
    name: str
    how_to_play: tuple[str, ...]
    how_to_type: tuple[str, ...]  # In line mode.
    commands: tuple[Command, ...]
    bare_commands: tuple[str, ...] = ()  # Those that need no slash, as no move looks like them.
    move_noun: str
    progress_noun: str  # What the roster's `progress` counts.
    percent_of: str  # What the percentages of the statistics are of.
    takes_turns = False
    moves_build_up = False  # Each starts from where the last left off.
    has_solo_rounds = False

    @abstractmethod
    def read_round(self, message: Message, now: float) -> RoundView:
        """Raises ClientError if it cannot be shown."""

    def as_command(self, line: str) -> str:
        """The line, or the command that it is another way to type."""
        word = line.strip().lower()
        word = {"exit": "quit", "?": "hint"}.get(word, word)
        is_bare = self.bare_commands and word in (*self.bare_commands, "help", "quit")
        return f"/{word}" if is_bare else line

    @abstractmethod
    def moves(self, view: View, line: str) -> list[Message]:
        """Those in a typed line. Raises UsageError."""

    def last_move(self) -> Message | None:
        """What a player who is finished sends, if `done` will not do."""
        return None

    @abstractmethod
    def tell(self, view: View, message: Message, now: float) -> Iterable[str]:
        """For line mode, one of the game's own messages, which the view has taken in."""

    @abstractmethod
    def summary(self, view: View, shown: RoundView) -> list[str]:
        """How the player did, or was doing, to stay in the terminal."""

    @abstractmethod
    def highlights(self, stats: Stats) -> Mapping[str, list[str]]:
        """The game's own lists in the statistics, by title."""
