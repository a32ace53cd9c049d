"""Runs the C kernel's two searches, breadth-first and exploring, on a tray of up to 64 cells."""

from ....protocol.blocks.puzzle import Block, Puzzle
from ... import kernel
from ..grid import Cell, Grid
from ..tray import Hop
from .search import Metric, SearchStatus, guiding_shape

MAX_CELLS = 64
_STATES_IN_A_TURN = 20_000
_STATUS_BY_CODE = {0: SearchStatus.SEARCHING, 1: SearchStatus.SOLVED, 2: SearchStatus.IMPOSSIBLE}
_NO_SHAPE = 0  # The kernel numbers the shapes from 1.


class KernelSearch:
    """Searches breadth-first if `shortest` names a metric, and explores if it is None."""

    def __init__(self, puzzle: Puzzle, shortest: Metric | None) -> None:
        self.name = "breadth-first search" if shortest else "exploring"
        self._grid = Grid(puzzle.height, puzzle.width)
        shapes = sorted({block.shape for block in puzzle.blocks + puzzle.goal})
        shape_numbers = {shape: number for number, shape in enumerate(shapes, start=1)}

        def encode(blocks: tuple[Block, ...]) -> bytes:
            """Return a byte for each cell, with the number of each block's shape at its corner."""
            cells = bytearray(puzzle.height * puzzle.width)
            for block in blocks:
                cells[block.row * puzzle.width + block.column] = shape_numbers[block.shape]
            return bytes(cells)

        sides = bytes(side for shape in shapes for side in shape)
        metric = list(Metric).index(shortest or Metric.STEPS)
        guide = _NO_SHAPE if shortest else shape_numbers[guiding_shape(puzzle)]
        self._search = kernel.native.TraySearch(
            puzzle.width, sides, encode(puzzle.blocks), encode(puzzle.goal), metric, guide
        )

    @staticmethod
    def suits(puzzle: Puzzle) -> bool:
        """Return whether the kernel is built and the tray is small enough for it."""
        return kernel.AVAILABLE and puzzle.height * puzzle.width <= MAX_CELLS

    @property
    def states(self) -> int:
        states, _ = self._search.size()
        return states

    @property
    def bytes_held(self) -> int:
        _, bytes_held = self._search.size()
        return bytes_held

    def advance(self) -> SearchStatus:
        return _STATUS_BY_CODE[self._search.advance(_STATES_IN_A_TURN)]

    def hops(self) -> list[Hop]:
        last_first = self._search.hops()
        return [(self._cell(start), self._cell(end)) for start, end in reversed(last_first)]

    def _cell(self, index: int) -> Cell:
        """Return the grid's number for a cell. The kernel's numbers have no gap between rows."""
        return self._grid.cell(*divmod(index, self._grid.width))
