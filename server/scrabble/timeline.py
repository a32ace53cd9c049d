"""The turns of a game, and the way back and forth through them."""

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
        self._undone: list[list[Turn]] = []  # The latest last.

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
        """Its index. Nothing before a resignation can be taken back."""
        for index in reversed(range(len(self.turns))):
            if self.turns[index].kind is Kind.RESIGN:
                break
            if self.turns[index].player in players:
                return index
        return None

    def undo(self, index: int) -> None:
        """Take back this turn, and those after it."""
        self._undone.append(self.turns[index:])
        del self.turns[index:]

    def redo(self) -> None:
        self.turns += self._undone.pop()
