"""Tracks one player's progress through a race's puzzle."""

from collections import Counter
from dataclasses import dataclass, field

from ...protocol.blocks.messages import Figures, Standpoint
from ...protocol.blocks.puzzle import Block, Place, Puzzle
from ...protocol.messages import Id
from ..store.records import Fact
from . import solution
from .solution import Shift


@dataclass
class Racer:
    start: Puzzle
    position: Puzzle  # This has the blocks where they are now.
    moves: list[Shift] = field(default_factory=list)
    solved_at: float | None = None
    # Each hint is the position that it was given in, and its block in the place that it advised.
    # The first release did not store that place.
    hints: set[tuple[Puzzle, Block | None]] = field(default_factory=set)
    # No undo takes this back, since the player still knows the move.
    followed_hints: int = 0
    unfollowed_hints: Counter[Block] = field(default_factory=Counter)
    fact_count: int = 0
    accepted_ids: set[Id] = field(default_factory=set)  # The moves with these ids were applied.

    def standpoint(self) -> Standpoint:
        """Return the player's position, as it is sent to them during the race."""
        places = [list(block.place) for block in self.position.blocks]
        return Standpoint(places=places, moves=len(self.moves), solved=self.solved_at is not None)

    def figures(self) -> Figures:
        """Return the player's moves, time and hints, as the results show them."""
        return Figures(
            moves=len(self.moves),
            seconds=self.solved_at,
            hints=len(self.hints),
            hints_followed=self.followed_hints,
        )

    def has_had_hint(self, shift: Shift) -> bool:
        """Return whether the player has been given this hint in this position."""
        return (self.position, self._block_after(shift)) in self.hints

    def after(self, fact: Fact) -> "Racer":
        """Return a racer with the position and moves that the fact would lead to."""
        trial = Racer(self.start, self.position, list(self.moves))
        trial.apply({**fact, "id": None, "at": 0.0})
        return trial

    def apply(self, fact: Fact) -> None:
        """Apply a judged hint, shift or undo. fact["at"] is its time, in seconds into the race."""
        self.fact_count += 1
        if "hint" in fact:
            self._take_hint(Shift(*fact["move"]) if "move" in fact else None)
            return
        if "shift" in fact:
            self._shift(Shift(*fact["shift"]))
        else:
            del self.moves[fact["keep"] :]
            self.position = solution.after(self.start, self.moves)
        if fact["id"] is not None:
            self.accepted_ids.add(fact["id"])
        if self.start.is_solved_by(self.position.blocks):
            self.solved_at = fact["at"]

    def _block_after(self, shift: Shift) -> Block:
        return self.position.blocks[shift.block].at(shift.row, shift.column)

    def _take_hint(self, shift: Shift | None) -> None:
        advised = self._block_after(shift) if shift else None
        self.hints.add((self.position, advised))
        if advised:
            self.unfollowed_hints[advised] += 1

    def _shift(self, shift: Shift) -> None:
        # A hint is followed when a block of its shape reaches its place, by any way and at any
        # time. So it does not help to restart, to move in another order, or to use a twin block.
        arrived = self._block_after(shift)
        if self.unfollowed_hints[arrived]:
            self.unfollowed_hints[arrived] -= 1
            self.followed_hints += 1
        self.position = solution.after(self.position, [shift])
        if self.moves and self.moves[-1].block == shift.block:
            # Going on with the same block is still one move, and bringing it back is no move.
            self.moves.pop()
            if (shift.row, shift.column) == self._place_after_moves(shift.block):
                return
        self.moves.append(shift)

    def _place_after_moves(self, block: int) -> Place:
        """Return where the moves that are recorded so far leave a block."""
        for move in reversed(self.moves):
            if move.block == block:
                return move.row, move.column
        return self.start.blocks[block].place
