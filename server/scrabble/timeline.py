"""Keeps the turns of a game in order, with undo and redo."""

from collections.abc import Container
from dataclasses import dataclass

from ...protocol.scrabble.board import Play
from ...protocol.scrabble.messages import Kind
from .rules import Position


@dataclass(frozen=True, slots=True)
class Turn:
    player: int
    kind: Kind
    before: Position
    after: Position
    play: Play | None = None
    swapped: str = ""

    @property
    def score(self) -> int:
        return self.play.score if self.play else 0


class Timeline:
    def __init__(self, start: Position) -> None:
        self.start = start
        self.turns: list[Turn] = []
        self._undone: list[list[Turn]] = []  # Each undo adds its turns to the end of this.

    @property
    def position(self) -> Position:
        return self.turns[-1].after if self.turns else self.start

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def add(self, turn: Turn) -> None:
        self.turns.append(turn)
        self._undone.clear()

    def last_turn_of(self, players: Container[int]) -> int | None:
        """Return the index of the last turn by one of these players, if it can be taken back.

        Nothing before a resignation can be taken back.
        """
        for index in reversed(range(len(self.turns))):
            if self.turns[index].kind is Kind.RESIGN:
                break
            if self.turns[index].player in players:
                return index
        return None

    def undo(self, index: int) -> None:
        """Take back the turn at this index, and those after it."""
        self._undone.append(self.turns[index:])
        del self.turns[index:]

    def redo(self) -> None:
        self.turns += self._undone.pop()
