"""What every way of searching provides. Each works in short spells, so that they can take turns."""

import math
from enum import Enum, StrEnum, auto
from typing import Protocol

from ....protocol.blocks.puzzle import Puzzle, Shape
from ..tray import Hop


class Metric(StrEnum):
    """What a solution's length is counted in."""

    STEPS = "steps"  # Of one cell.
    SLIDES = "slides"  # In a straight line.
    MOVES = "moves"  # Of one block, along any path.


class SearchStatus(Enum):
    SEARCHING = auto()
    SOLVED = auto()
    IMPOSSIBLE = auto()
    STUCK = auto()  # This way of searching can tell no more.


class Search(Protocol):
    name: str

    @property
    def states(self) -> int: ...

    @property
    def bytes_held(self) -> int: ...

    def advance(self) -> SearchStatus:
        """Some milliseconds' work. It is measured in states, so that runs repeat."""

    def hops(self) -> list[Hop]:
        """The solution, once there is one."""


def guiding_shape(puzzle: Puzzle) -> Shape:
    """The largest that has somewhere to go, which is the hardest to move."""
    return max((block.shape for block in puzzle.goal), key=lambda shape: (math.prod(shape), shape))
