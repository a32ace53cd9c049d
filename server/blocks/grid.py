"""Sets of a tray's cells as the bits of one integer, so that a whole tray is searched at a stroke.

Each row is followed by a bit that is never set, which keeps a shift from wrapping to the next.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

from ...protocol.blocks.puzzle import Place, Shape

Cell = int  # The number of its bit. A block is known by its top-left cell, its corner.
Cells = int


class Grid:
    def __init__(self, height: int, width: int) -> None:
        self.height, self.width, self.stride = height, width, width + 1
        self._rectangle = lru_cache(maxsize=1024)(self._make_rectangle)
        self.everywhere = self._rectangle((height, width))

    def cell(self, row: int, column: int) -> Cell:
        return row * self.stride + column

    def place(self, cell: Cell) -> Place:
        return divmod(cell, self.stride)

    def cover(self, shape: Shape, corner: Cell) -> Cells:
        return self._rectangle(shape) << corner

    def fits(self, shape: Shape, free: Cells) -> Cells:
        """The corners at which a block would lie wholly on `free`."""
        for length, step in zip(shape, (self.stride, 1), strict=True):
            checked = 1
            while checked < length:
                more = min(checked, length - checked)
                free &= free >> more * step
                checked += more
        return free

    def one_step(self, cells: Cells, within: Cells) -> Cells:
        around = cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
        return cells | around & within

    def one_slide(self, cells: Cells, within: Cells) -> Cells:
        """Each pass doubles the distance."""
        reached = cells
        for step in (1, self.stride):
            ahead = behind = cells
            open_ahead = open_behind = within
            while open_ahead:
                ahead |= open_ahead & ahead << step
                behind |= open_behind & behind >> step
                open_ahead &= open_ahead << step
                open_behind &= open_behind >> step
                step *= 2
            reached |= ahead | behind
        return reached

    def anywhere(self, cells: Cells, within: Cells) -> Cells:
        while (reached := self.one_slide(cells, within)) != cells:
            cells = reached
        return cells

    def route(
        self, start: Cell, ends: Cells, within: Cells, spread: Callable[[Cells, Cells], Cells]
    ) -> list[Cell] | None:
        """The stops, from `start` to one of `ends`, in the fewest of `one_step` or `one_slide`."""
        rings = [1 << start]
        while not rings[-1] & ends:
            rings.append(spread(rings[-1], within))
            if rings[-1] == rings[-2]:
                return None
        stops = [last(rings.pop() & ends)]
        while rings:
            stops.append(last(spread(1 << stops[-1], within | 1 << start) & rings.pop()))
        return stops[::-1]

    def line(self, start: Cell, end: Cell) -> range:
        """The cells of a straight slide, with both of its ends."""
        step = 1 if start // self.stride == end // self.stride else self.stride
        return range(start, end + 1, step) if start < end else range(start, end - 1, -step)

    def _make_rectangle(self, shape: Shape) -> Cells:
        height, width = shape
        return sum((1 << width) - 1 << row * self.stride for row in range(height))


def last(cells: Cells) -> Cell:
    return cells.bit_length() - 1


def each(cells: Cells) -> Iterator[Cell]:
    while cells:
        yield (cell := last(cells))
        cells ^= 1 << cell
