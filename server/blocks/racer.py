"""One player's way through a puzzle."""

from dataclasses import dataclass, field

from ...protocol.blocks.messages import Figures, Standpoint
from ...protocol.blocks.puzzle import Puzzle
from ...protocol.messages import Id
from ..store.records import Fact
from . import solution
from .solution import Shift


@dataclass
class Racer:
    start: Puzzle
    standing: Puzzle  # With the blocks where they are now.
    moves: list[Shift] = field(default_factory=list)
    solved_at: float | None = None
    hinted: set[Puzzle] = field(default_factory=set)
    fact_count: int = 0
    accepted: set[Id] = field(default_factory=set)

    def standpoint(self) -> Standpoint:
        places = [list(block.place) for block in self.standing.blocks]
        return Standpoint(places=places, moves=len(self.moves), solved=self.solved_at is not None)

    def figures(self) -> Figures:
        return Figures(moves=len(self.moves), seconds=self.solved_at, hints=len(self.hinted))

    def after(self, fact: Fact) -> "Racer":
        """How they would stand."""
        trial = Racer(self.start, self.standing, list(self.moves))
        trial.apply({**fact, "id": None, "at": 0.0})
        return trial

    def apply(self, fact: Fact) -> None:
        self.fact_count += 1
        if "hint" in fact:
            self.hinted.add(self.standing)
            return
        if "shift" in fact:
            self._shift(Shift(*fact["shift"]))
        else:
            del self.moves[fact["keep"] :]
            self.standing = solution.after(self.start, self.moves)
        if fact["id"] is not None:
            self.accepted.add(fact["id"])
        if self.start.is_solved_by(self.standing.blocks):
            self.solved_at = fact["at"]

    def _shift(self, shift: Shift) -> None:
        """To go on with the same block is the same move, and to bring it back is none."""
        self.standing = solution.after(self.standing, [shift])
        if not (self.moves and self.moves[-1].block == shift.block):
            self.moves.append(shift)
            return
        self.moves.pop()
        earlier = (move[1:] for move in reversed(self.moves) if move.block == shift.block)
        if shift[1:] != next(earlier, self.start.blocks[shift.block].place):
            self.moves.append(shift)
