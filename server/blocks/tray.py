"""A tray whose blocks can be moved, and the rule for moving them."""

from collections.abc import Iterable

from ...protocol.blocks.puzzle import Block, Place, Puzzle, Shape
from .grid import Cell, Cells, Grid

Hop = tuple[Cell, Cell]  # A block's corner before and after it moves, by whatever path.
Slide = tuple[Place, Place]


class IllegalSlideError(Exception):
    """The message says why."""


class Tray:
    def __init__(self, puzzle: Puzzle, blocks: Iterable[Block] | None = None) -> None:
        """By default, the blocks are where the puzzle starts."""
        self.grid = grid = Grid(puzzle.height, puzzle.width)
        placed = puzzle.blocks if blocks is None else blocks
        self.shapes: dict[Cell, Shape] = {grid.cell(*each.place): each.shape for each in placed}
        self.goal: dict[Cell, Shape] = {grid.cell(*each.place): each.shape for each in puzzle.goal}
        self.free = grid.everywhere
        for corner, shape in self.shapes.items():
            self.free ^= grid.cover(shape, corner)

    @property
    def is_solved(self) -> bool:
        return self.goal.items() <= self.shapes.items()

    def cover(self, corner: Cell) -> Cells:
        return self.grid.cover(self.shapes[corner], corner)

    def room_for(self, corner: Cell) -> Cells:
        """The corners at which that block would fit, whether or not it could get there."""
        return self.grid.fits(self.shapes[corner], self.free | self.cover(corner))

    def route(self, start: Cell, end: Cell) -> list[Cell] | None:
        """The stops of the fewest slides."""
        grid = self.grid
        if abs(start - end) in (1, grid.stride):  # Most are, and need no search.
            is_clear = not grid.cover(self.shapes[start], end) & ~(self.free | self.cover(start))
            return [start, end] if is_clear else None
        return grid.route(start, 1 << end, self.room_for(start), grid.one_slide)

    def move(self, start: Cell, end: Cell) -> None:
        """It does not check the move."""
        self.free ^= self.cover(start)
        self.shapes[end] = self.shapes.pop(start)
        self.free ^= self.cover(end)

    def slide(self, start: Place, end: Place) -> None:
        grid, (row, column), (to_row, to_column) = self.grid, start, end
        is_inside = 0 <= row < grid.height and 0 <= column < grid.width
        if not (is_inside and (shape := self.shapes.get(corner := grid.cell(*start)))):
            raise IllegalSlideError(f"no block has its top-left cell at {row} {column}")
        if (row == to_row) == (column == to_column):
            raise IllegalSlideError("it goes nowhere" if start == end else "it is not straight")
        if not Block(*end, *shape).is_inside(grid.height, grid.width):
            raise IllegalSlideError("the block would leave the tray")
        swept = shape[0] + abs(row - to_row), shape[1] + abs(column - to_column)
        if grid.cover(swept, grid.cell(*min(start, end))) & ~(self.free | self.cover(corner)):
            raise IllegalSlideError("another block is in the way")
        self.move(corner, grid.cell(*end))
