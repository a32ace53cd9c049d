"""The kernel's two searches, for a tray of up to 64 cells: breadth-first, and exploring."""

from ....protocol.blocks.puzzle import Block, Puzzle
from ... import kernel
from ..grid import Grid
from ..tray import Hop
from .search import Metric, SearchStatus, guiding_shape

MOST_CELLS = 64
_STATES_IN_A_SPELL = 20_000
_STATUSES = (SearchStatus.SEARCHING, SearchStatus.SOLVED, SearchStatus.IMPOSSIBLE)


class KernelSearch:
    def __init__(self, puzzle: Puzzle, shortest: Metric | None) -> None:
        self.name = "breadth-first search" if shortest else "exploring"
        self._grid = Grid(puzzle.height, puzzle.width)
        shapes = sorted({block.shape for block in puzzle.blocks + puzzle.goal})

        def by_cell(blocks: tuple[Block, ...]) -> bytes:
            cells = bytearray(puzzle.height * puzzle.width)
            for block in blocks:
                cells[block.row * puzzle.width + block.column] = shapes.index(block.shape) + 1
            return bytes(cells)

        self._search = kernel.native.TraySearch(
            puzzle.width,
            bytes(side for shape in shapes for side in shape),
            by_cell(puzzle.blocks),
            by_cell(puzzle.goal),
            list(Metric).index(shortest or Metric.STEPS),
            0 if shortest else shapes.index(guiding_shape(puzzle)) + 1,
        )

    @staticmethod
    def suits(puzzle: Puzzle) -> bool:
        return kernel.AVAILABLE and puzzle.height * puzzle.width <= MOST_CELLS

    @property
    def states(self) -> int:
        return self._search.size()[0]

    @property
    def bytes_held(self) -> int:
        return self._search.size()[1]

    def advance(self) -> SearchStatus:
        return _STATUSES[self._search.advance(_STATES_IN_A_SPELL)]

    def hops(self) -> list[Hop]:
        def cell(index: int) -> int:
            return self._grid.cell(*divmod(index, self._grid.width))

        return [(cell(start), cell(end)) for start, end in self._search.hops()[::-1]]
