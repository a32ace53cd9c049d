"""Holds a set of a tray's cells as the bits of one integer, so one operation covers the whole tray.

The cells are numbered row by row. Each row is followed by a bit that is never set, which keeps a
shift from wrapping to the next row. A block is identified by its top-left cell, called its corner.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

from ...protocol.blocks.puzzle import Place, Shape

Cell = int  # This is the number of the cell's bit.
Cells = int  # This has one bit set for each cell in the set.


class Grid:
    """Does the geometry for a tray of one size."""

    def __init__(self, height: int, width: int) -> None:
        self.height = height
        self.width = width
        self.stride = width + 1
        self._rectangle = lru_cache(maxsize=1024)(self._make_rectangle)
        self.all_cells = self._rectangle((height, width))

    def cell(self, row: int, column: int) -> Cell:
        return row * self.stride + column

    def place(self, cell: Cell) -> Place:
        return divmod(cell, self.stride)

    def cover(self, shape: Shape, corner: Cell) -> Cells:
        """Return the cells that a block of this shape covers when it is at `corner`."""
        return self._rectangle(shape) << corner

    def fitting_corners(self, shape: Shape, free: Cells) -> Cells:
        """Return the corners at which a block of this shape would cover only `free` cells."""
        corners = free
        for length, step in zip(shape, (self.stride, 1), strict=True):
            # Each pass doubles the length of the side that is known to be free.
            checked = 1
            while checked < length:
                more = min(checked, length - checked)
                corners &= corners >> (more * step)
                checked += more
        return corners

    def reach_in_one_step(self, cells: Cells, within: Cells) -> Cells:
        """Return `cells` together with their neighbours in `within`."""
        neighbours = (cells << 1) | (cells >> 1) | (cells << self.stride) | (cells >> self.stride)
        return cells | (neighbours & within)

    def reach_in_one_slide(self, cells: Cells, within: Cells) -> Cells:
        """Return `cells` together with all that one straight slide through `within` can reach."""
        reached = cells
        for step in (1, self.stride):
            ahead = behind = cells
            open_ahead = open_behind = within
            # Each pass doubles the distance that has been covered.
            while open_ahead:
                ahead |= open_ahead & (ahead << step)
                behind |= open_behind & (behind >> step)
                open_ahead &= open_ahead << step
                open_behind &= open_behind >> step
                step *= 2
            reached |= ahead | behind
        return reached

    def reach_by_any_path(self, cells: Cells, within: Cells) -> Cells:
        """Return `cells` together with all that any path through `within` can reach."""
        while (reached := self.reach_in_one_slide(cells, within)) != cells:
            cells = reached
        return cells

    def route(
        self, start: Cell, ends: Cells, within: Cells, reach: Callable[[Cells, Cells], Cells]
    ) -> list[Cell] | None:
        """Return the stops of a shortest route from `start` to one of `ends`, or None.

        `reach` is `reach_in_one_step` or `reach_in_one_slide`. It says how far apart two stops
        may be.
        """
        layers = [1 << start]
        while not layers[-1] & ends:
            layers.append(reach(layers[-1], within))
            if layers[-1] == layers[-2]:
                return None
        # The route is traced backward, with one stop from each layer.
        stops = [_last_cell(layers.pop() & ends)]
        while layers:
            one_back = reach(1 << stops[-1], within | (1 << start))
            stops.append(_last_cell(one_back & layers.pop()))
        return stops[::-1]

    def line(self, start: Cell, end: Cell) -> range:
        """Return the cells of a straight slide, including both of its ends."""
        step = 1 if start // self.stride == end // self.stride else self.stride
        return range(start, end + 1, step) if start < end else range(start, end - 1, -step)

    def _make_rectangle(self, shape: Shape) -> Cells:
        height, width = shape
        top_row = (1 << width) - 1
        return sum(top_row << (row * self.stride) for row in range(height))


def each_cell(cells: Cells) -> Iterator[Cell]:
    """Yield the cells of a set, from the last to the first."""
    while cells:
        cell = _last_cell(cells)
        yield cell
        cells ^= 1 << cell


def _last_cell(cells: Cells) -> Cell:
    return cells.bit_length() - 1
