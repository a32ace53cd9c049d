"""Defines what the player to move can see, and what they can choose."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ....protocol.scrabble.board import Play
from ....protocol.scrabble.layout import Layout
from ....protocol.scrabble.tiles import unseen
from ..rules import MIN_BAG_TO_SWAP, Position

# A choice is a play, or the tiles to swap. Swapping no tiles is a pass.
Choice = Play | str
PASS = ""


class LastPlay(NamedTuple):
    play: Play
    board_before: str


@dataclass(frozen=True)
class PlayerView:
    """Holds the part of a position that the player to move can see."""

    board: str
    layout: Layout
    rack: str
    bag_size: int
    player_count: int
    lead: int = 0  # This player's score, less the best of the others'.
    last_play: LastPlay | None = None  # It is None if the turn before this one laid no tiles.

    @classmethod
    def of(
        cls, position: Position, layout: Layout, last_play: LastPlay | None = None
    ) -> PlayerView:
        others = list(position.scores)
        score = others.pop(position.mover)
        return cls(
            position.board,
            layout,
            position.rack,
            bag_size=len(position.bag),
            player_count=len(position.racks),
            lead=score - max(others),
            last_play=last_play,
        )

    @property
    def may_swap(self) -> bool:
        return self.bag_size >= MIN_BAG_TO_SWAP

    @property
    def unseen(self) -> str:
        """Return the tiles that are in the bag or on the other racks."""
        return unseen(self.board, self.rack)

    @property
    def knows_other_rack(self) -> bool:
        """Return whether all the unseen tiles must be on the rack of a single opponent."""
        return self.bag_size == 0 and self.player_count == 2
