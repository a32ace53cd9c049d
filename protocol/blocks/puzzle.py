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

    def is_solved_by(self, blocks: Iterable[Block]) -> bool:
        return set(self.goal) <= set(blocks)


def label(block: int) -> str:
    """Return the letter that is shown for the block with this number. After Z, letters repeat."""
    return ascii_uppercase[block % len(ascii_uppercase)]
