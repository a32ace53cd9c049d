"""Keeps the turns of a game in order, with undo and redo."""

from collections.abc import Container
from dataclasses import dataclass, replace

from ...protocol.scrabble.board import Play
from ...protocol.scrabble.messages import Kind, Ruling
from .rules import Position


@dataclass(frozen=True, slots=True)
class Challenge:
    by: int
    play: Play
    ruling: Ruling


@dataclass(frozen=True, slots=True)
class Turn:
    """One turn. A play that was challenged off is a pass, so it earns nothing anywhere."""

    player: int
    kind: Kind
    before: Position
    after: Position
    play: Play | None = None
    swapped: str = ""
    phonies: tuple[str, ...] = ()  # These are secret until a challenge, or the end of the game.
    challenge: Challenge | None = None  # That of this turn's play, or one that lost this turn.
    seconds_used: tuple[float, ...] = ()  # By each player, when the next turn began.

    @property
    def score(self) -> int:
        return self.play.score if self.play else 0

    @property
    def ruling(self) -> Ruling | None:
        return self.challenge.ruling if self.challenge else None

    @property
    def valid_play(self) -> Play | None:
        """Return the play, unless it made a phony."""
        return None if self.phonies else self.play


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

    @property
    def seconds_used(self) -> tuple[float, ...]:
        """Return each player's time so far. It is kept with the turns, so an undo gives it back."""
        return self.turns[-1].seconds_used if self.turns else (0.0,) * len(self.start.racks)

    @property
    def latest_move(self) -> Turn | None:
        """Return the latest turn that is not a resignation."""
        return next((turn for turn in reversed(self.turns) if turn.kind is not Kind.RESIGN), None)

    def add(self, turn: Turn) -> None:
        self.turns.append(turn)
        self._undone.clear()

    def revise_latest_move(self, revised: Turn) -> None:
        """Replace the latest move. Anyone who has resigned since then stays resigned."""
        resigned: list[int] = []
        while (turn := self.turns.pop()).kind is Kind.RESIGN:
            resigned.insert(0, turn.player)
        self.add(revised)
        for player in resigned:
            self.add_resignation(player)

    def add_resignation(self, player: int) -> None:
        self.add(Turn(player, Kind.RESIGN, self.position, self.position.after_resigning(player)))

    def set_seconds_used(self, seconds_used: tuple[float, ...]) -> None:
        self.turns[-1] = replace(self.turns[-1], seconds_used=seconds_used)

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
