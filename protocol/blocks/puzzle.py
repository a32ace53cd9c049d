"""Describes a puzzle: a tray, the blocks in it, and where some of them must end up."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

LONGEST_SIDE = 256
WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

Shape = tuple[int, int]  # Height and width.
Place = tuple[int, int]  # Row and column, from 0.
Slide = tuple[Place, Place]  # It takes a block's top-left cell in a straight line.


class PuzzleError(Exception):
    """Raised for a puzzle or a line of moves that cannot be used. The message says why."""


class Block(NamedTuple):
    row: int
    column: int
    height: int
    width: int

    @property
    def place(self) -> Place:
        return self.row, self.column

    @property
    def shape(self) -> Shape:
        return self.height, self.width

    def at(self, row: int, column: int) -> "Block":
        """Return a block of the same shape with its top-left cell at this place."""
        return Block(row, column, self.height, self.width)

    def cells(self) -> list[Place]:
        rows = range(self.row, self.row + self.height)
        columns = range(self.column, self.column + self.width)
        return list(product(rows, columns))

    def covers(self, row: int, column: int) -> bool:
        return 0 <= row - self.row < self.height and 0 <= column - self.column < self.width

    def is_inside(self, height: int, width: int) -> bool:
        """Return whether the block lies inside a tray of this size."""
        return 0 <= self.row <= height - self.height and 0 <= self.column <= width - self.width


@dataclass(frozen=True)
class Puzzle:
    height: int
    width: int
    blocks: tuple[Block, ...]
    goal: tuple[Block, ...]  # Any block of the right shape can fill each of these.
    letters: str = ""  # One for each block, unless they are those that `label` gives.

    def letter(self, number: int) -> str:
        return self.letters[number] if self.letters else label(number)

    def lettered(self, blocks: Iterable[Block]) -> list[tuple[str, Block]]:
        """Pair the puzzle's blocks, wherever they are now, with their letters."""
        return [(self.letter(number), block) for number, block in enumerate(blocks)]

    def is_solved_by(self, blocks: Iterable[Block]) -> bool:
        return set(self.goal) <= set(blocks)


def label(block: int) -> str:
    """Return the usual letter of the block with this number. After Z, letters repeat."""
    return ascii_uppercase[block % len(ascii_uppercase)]
