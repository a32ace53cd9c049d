"""Models a tray whose blocks can be moved, and checks the rule for moving them."""

from collections.abc import Iterable

from ...protocol.blocks.puzzle import Block, Place, Puzzle, Shape
from .grid import Cell, Cells, Grid

Hop = tuple[Cell, Cell]  # A hop takes a block from one corner to another, along any path.


class IllegalSlideError(Exception):
    """A slide breaks the rule. The message says how."""


class Tray:
    """Holds where the blocks are now. `shapes` and `goal` give each block's shape by its corner."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.grid = Grid(puzzle.height, puzzle.width)
        self.shapes = self._shapes_by_corner(puzzle.blocks)
        self.goal = self._shapes_by_corner(puzzle.goal)
        self.free = self.grid.all_cells
        for corner, shape in self.shapes.items():
            self.free ^= self.grid.cover(shape, corner)

    @property
    def is_solved(self) -> bool:
        return self.goal.items() <= self.shapes.items()

    def cover(self, corner: Cell) -> Cells:
        """Return the cells that the block at `corner` covers."""
        return self.grid.cover(self.shapes[corner], corner)

    def route(self, start: Cell, end: Cell) -> list[Cell] | None:
        """Return the stops of the fewest slides that take a block to `end`, or None if none can."""
        grid = self.grid
        shape = self.shapes[start]
        space = self.free | self.cover(start)
        # Most hops are a single step, which needs no search.
        if abs(start - end) in (1, grid.stride):
            is_blocked = grid.cover(shape, end) & ~space
            return None if is_blocked else [start, end]
        corners = grid.fitting_corners(shape, space)
        return grid.route(start, 1 << end, corners, grid.reach_in_one_slide)

    def move(self, start: Cell, end: Cell) -> None:
        """Move a block without checking that it can get there."""
        self.free ^= self.cover(start)
        self.shapes[end] = self.shapes.pop(start)
        self.free ^= self.cover(end)

    def slide(self, start: Place, end: Place) -> None:
        """Slide a block in a straight line, or raise IllegalSlideError."""
        grid = self.grid
        row, column = start
        to_row, to_column = end
        corner = grid.cell(row, column)
        is_inside = 0 <= row < grid.height and 0 <= column < grid.width
        if not is_inside or corner not in self.shapes:
            raise IllegalSlideError(f"no block has its top-left cell at {row} {column}")
        if start == end:
            raise IllegalSlideError("it goes nowhere")
        if row != to_row and column != to_column:
            raise IllegalSlideError("it is not straight")
        height, width = self.shapes[corner]
        if not Block(to_row, to_column, height, width).is_inside(grid.height, grid.width):
            raise IllegalSlideError("the block would leave the tray")
        swept_shape = (height + abs(row - to_row), width + abs(column - to_column))
        swept_cells = grid.cover(swept_shape, grid.cell(*min(start, end)))
        if swept_cells & ~(self.free | self.cover(corner)):
            raise IllegalSlideError("another block is in the way")
        self.move(corner, grid.cell(to_row, to_column))

    def _shapes_by_corner(self, blocks: Iterable[Block]) -> dict[Cell, Shape]:
        return {self.grid.cell(*block.place): block.shape for block in blocks}
