"""Solves a roomy tray as a person would, with no search: a block at a time, clearing its way.

Blocks of one cell are all alike, so they count as room: a hole can be brought through them to
wherever it is needed. They are put in their own places last.
"""

from collections.abc import Generator, Iterator
from itertools import pairwise

from .....protocol.blocks.puzzle import Puzzle, Shape
from ..grid import Cell, Cells, each
from ..tray import Hop, Tray
from .search import Status

_UNIT = (1, 1)
_BLOCKS_TRIED = 4  # For each goal, the nearest.
_MOST_SETBACKS = 3  # For each goal: the times that its block is sent for with others in the way.

Work = Iterator[None]  # It yields now and then, for other searches to have a turn.


class _StuckError(Exception):
    pass


class Planner:
    name = "planning"

    def __init__(self, puzzle: Puzzle) -> None:
        self._tray = tray = Tray(puzzle)
        self._grid, self._hops = tray.grid, list[Hop]()
        self._units = _units_of(tray.shapes)
        self._large = {corner for corner, shape in tray.shapes.items() if shape != _UNIT}
        self._goals = sorted((g for g in tray.goal if tray.goal[g] != _UNIT), key=self._depth)
        self._goal_cells = sum(self._grid.cover(tray.goal[goal], goal) for goal in self._goals)
        self._work = self._plan()

    @property
    def states(self) -> int:
        return len(self._hops) + 1

    @property
    def bytes_held(self) -> int:
        return 130 * len(self._hops)

    def advance(self) -> Status:
        try:
            return Status.SOLVED if next(self._work, True) else Status.SEARCHING
        except _StuckError:
            return Status.STUCK

    def hops(self) -> list[Hop]:
        return self._hops

    def _depth(self, goal: Cell) -> tuple[int, int]:
        """Goals at the walls come first, so that none is walled off by those before it."""
        (row, column), (height, width) = self._grid.place(goal), self._tray.goal[goal]
        below, right = self._grid.height - row - height, self._grid.width - column - width
        return min(row, below) + min(column, right), goal

    def _plan(self) -> Work:
        tray, setbacks = self._tray, _MOST_SETBACKS * len(self._goals)
        while unmet := [goal for goal in self._goals if not self._is_met(goal)]:
            for goal in unmet:
                if self._is_met(goal):  # A block was parked there.
                    continue
                if not (stops := self._clear_route(goal)):
                    if (setbacks := setbacks - 1) < 0:
                        raise _StuckError
                    stops = yield from self._force_route(goal)
                yield from self._travel(stops)
        wanted = _units_of(tray.goal)
        for hole in each(wanted & ~self._units):
            self._shove(self._through_units(hole, self._units & ~wanted))
            yield

    def _is_met(self, goal: Cell) -> bool:
        return goal in self._tray.goal and self._tray.shapes.get(goal) == self._tray.goal[goal]

    def _candidates(self, goal: Cell) -> list[Cell]:
        shape, (row, column) = self._tray.goal[goal], self._grid.place(goal)

        def distance(corner: Cell) -> tuple[int, Cell]:
            at_row, at_column = self._grid.place(corner)
            return abs(at_row - row) + abs(at_column - column), corner

        spare = (c for c in self._large if self._tray.shapes[c] == shape and not self._is_met(c))
        return sorted(spare, key=distance)[:_BLOCKS_TRIED]

    def _route(self, start: Cell, ends: Cells, room: Cells) -> list[Cell] | None:
        fits = self._grid.fits(self._tray.shapes[start], room | self._tray.cover(start))
        return self._grid.route(start, ends, fits, self._grid.one_slide)

    def _open_route(self, start: Cell, ends: Cells) -> list[Cell] | None:
        free = self._tray.free
        return self._route(start, ends, free) or self._route(start, ends, free | self._units)

    def _clear_route(self, goal: Cell) -> list[Cell] | None:
        return next(
            filter(None, (self._open_route(c, 1 << goal) for c in self._candidates(goal))), None
        )

    def _force_route(self, goal: Cell) -> Generator[None, None, list[Cell]]:
        """Parks the blocks that are in the way. It disturbs as few as it easily can."""
        tray, grid = self._tray, self._grid
        start, shape = self._candidates(goal)[0], tray.goal[goal]
        target = grid.cover(shape, goal)
        on_target = sum(cover for cover in map(tray.cover, self._large) if cover & target)
        settled = sum(tray.cover(corner) for corner in self._large if self._is_met(corner))
        rooms = (tray.free | self._units | on_target, grid.everywhere ^ settled, grid.everywhere)
        stops = next(filter(None, (self._route(start, 1 << goal, room) for room in rooms)))
        path = 0
        for corner in (cell for leg in pairwise(stops) for cell in grid.line(*leg)):
            path |= grid.cover(shape, corner)
        while in_the_way := [c for c in sorted(self._large) if c != start and tray.cover(c) & path]:
            if not (parking := next(filter(None, (self._park(c, path) for c in in_the_way)), None)):
                raise _StuckError
            yield from self._travel(parking)
        return stops

    def _park(self, corner: Cell, path: Cells) -> list[Cell] | None:
        shape, elsewhere = self._tray.shapes[corner], self._grid.everywhere & ~path
        places = (elsewhere & ~self._goal_cells, elsewhere)
        routes = (self._open_route(corner, self._grid.fits(shape, area)) for area in places)
        return next(filter(None, routes), None)

    def _travel(self, stops: list[Cell]) -> Work:
        tray, grid, shape = self._tray, self._grid, self._tray.shapes[stops[0]]
        for start, end in pairwise(stops):
            line = grid.line(start, end)
            is_clear = not any(grid.cover(shape, cell) & self._units for cell in line)
            for here, there in [(start, end)] if is_clear else pairwise(line):
                needed = grid.cover(shape, there)
                for unit in each(needed & self._units):
                    self._shove(self._through_units(unit, tray.free & ~needed)[::-1])
                self._move(here, there)
                yield

    def _through_units(self, start: Cell, ends: Cells) -> list[Cell]:
        cells = self._grid.route(start, ends, self._tray.free | self._units, self._grid.one_step)
        if cells is None:
            raise _StuckError
        return cells

    def _shove(self, cells: list[Cell]) -> None:
        """Fills the first cell and empties the last. Those between end as they began."""
        hole = cells[0]
        for cell in cells[1:]:
            if cell in self._tray.shapes:
                self._move(cell, hole)
                hole = cell

    def _move(self, start: Cell, end: Cell) -> None:
        if self._tray.shapes[start] == _UNIT:
            self._units ^= 1 << start | 1 << end
        else:
            self._large ^= {start, end}
        self._tray.move(start, end)
        self._hops.append((start, end))


def _units_of(shapes: dict[Cell, Shape]) -> Cells:
    return sum(1 << corner for corner, shape in shapes.items() if shape == _UNIT)
