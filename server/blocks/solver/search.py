"""Defines what every search provides. Each works a little at a time, so they can take turns."""

import math
from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from itertools import islice
from typing import Protocol

from ....protocol.blocks.puzzle import Puzzle, Shape
from ..tray import Hop

# A generator of this type yields after each small piece of work, so that it can be paused there.
Work = Iterator[None]


class Metric(StrEnum):
    """Says what a solution's length is counted in. The kernel numbers these in this order."""

    STEPS = "steps"  # A step moves a block by one cell.
    SLIDES = "slides"  # A slide moves a block any distance in a straight line.
    MOVES = "moves"  # A move takes a block along any path.


class SearchStatus(Enum):
    SEARCHING = auto()
    SOLVED = auto()
    IMPOSSIBLE = auto()
    STUCK = auto()  # This search can do no more, but another may still succeed.


class Search(Protocol):
    name: str

    @property
    def states(self) -> int: ...

    @property
    def bytes_held(self) -> int: ...

    def advance(self) -> SearchStatus:
        """Work for some milliseconds. The work is counted, not timed, so that runs repeat."""

    def hops(self) -> list[Hop]:
        """Return the solution, once `advance` has found one."""


def run_for(work: Work, pieces: int) -> bool:
    """Do up to this many pieces of the work, and return whether it ended before then."""
    pieces_done = sum(1 for _ in islice(work, pieces))
    return pieces_done < pieces


def guiding_shape(puzzle: Puzzle) -> Shape:
    """Return the largest shape in the goal, which is the hardest to move there."""
    return max((block.shape for block in puzzle.goal), key=lambda shape: (math.prod(shape), shape))
