"""Solves a roomy tray as a person would, with no search: a block at a time, clearing its way.

Blocks of one cell are all alike, so they count as room: a hole can be brought through them to
wherever it is needed. They are put in their own places last.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, filterfalse, islice, pairwise
from operator import or_
from random import Random

from ....protocol.blocks.puzzle import Puzzle, Shape
from ..grid import Cell, Cells, each
from ..tray import Hop, Tray
from .search import SearchStatus

_UNIT = (1, 1)
_BLOCKS_TRIED = 4  # For each goal, the nearest.
_MOST_ROUNDS = 8  # Of the goals, since clearing the way to one may undo another.
_DEEPEST_FORCING = 2
_MOST_PLANS = 1_000
_MOVES_IN_A_SPELL = 50
_BYTES_FOR_A_HOP = 130

Work = Iterator[None]  # It yields after each move or setback, for other searches to have a turn.


class _StuckError(Exception):
    pass


class Planner:
    """With `random`, a plan that fails is followed by another, with the goals in a new order."""

    name = "planning"

    def __init__(self, puzzle: Puzzle, random: Random | None) -> None:
        self._puzzle, self._random = puzzle, random
        self._plan, self._plans_left = _Plan(puzzle, random), _MOST_PLANS if random else 1
        self._earlier_states = 0

    @property
    def states(self) -> int:
        return self._earlier_states + len(self._plan.hops) + 1

    @property
    def bytes_held(self) -> int:
        return _BYTES_FOR_A_HOP * len(self._plan.hops)

    def advance(self) -> SearchStatus:
        try:
            moves_made = sum(1 for _ in islice(self._plan.work, _MOVES_IN_A_SPELL))
        except _StuckError:
            self._earlier_states, self._plans_left = self.states, self._plans_left - 1
            self._plan = _Plan(self._puzzle, self._random)
            return SearchStatus.SEARCHING if self._plans_left else SearchStatus.STUCK
        return SearchStatus.SEARCHING if moves_made == _MOVES_IN_A_SPELL else SearchStatus.SOLVED

    def hops(self) -> list[Hop]:
        return self._plan.hops


class _Plan:
    def __init__(self, puzzle: Puzzle, random: Random | None) -> None:
        self._tray = tray = Tray(puzzle)
        self._grid, self._random, self.hops = tray.grid, random, list[Hop]()
        self._units = _units_of(tray.shapes)
        self._large = {corner for corner, shape in tray.shapes.items() if shape != _UNIT}
        self._goals = sorted((g for g in tray.goal if tray.goal[g] != _UNIT), key=self._urgency)
        self._goal_cells = sum(self._grid.cover(shape, goal) for goal, shape in tray.goal.items())
        self.work = self._carry_out()

    def _urgency(self, goal: Cell) -> float:
        """At first, goals at the walls go first, so that none is walled off. Later, large ones."""
        (row, column), (height, width) = self._grid.place(goal), self._tray.goal[goal]
        below, right = self._grid.height - row - height, self._grid.width - column - width
        if self._random:
            return -height * width * self._random.uniform(1, 3)
        return min(row, below) + min(column, right)

    def _carry_out(self) -> Work:
        grid, wanted = self._grid, _units_of(self._tray.goal)
        for _round in range(_MOST_ROUNDS):
            for corner in sorted(self._large):
                if corner in self._large and self._tray.cover(corner) & wanted:
                    elsewhere = grid.fits(self._tray.shapes[corner], grid.everywhere ^ wanted)
                    yield from self._force(corner, elsewhere, 0, _DEEPEST_FORCING)
            for goal in filterfalse(self._is_met, self._goals):
                if stops := self._clear_route(goal):
                    yield from self._travel(stops)
                else:
                    yield from self._force(
                        self._candidates(goal)[0], 1 << goal, 0, _DEEPEST_FORCING
                    )
                yield
            is_clear = not wanted & ~(self._tray.free | self._units)
            if is_clear and all(map(self._is_met, self._goals)):
                break
        else:
            raise _StuckError
        for hole in each(wanted & ~self._units):
            spare = self._units & ~wanted
            direct = grid.route(hole, spare, self._tray.free | spare, grid.one_step)
            self._shove(direct or self._through_units(hole, spare))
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

    def _force(self, start: Cell, ends: Cells, keep_clear: Cells, depth: int) -> Work:
        """Moves a block, having first parked those in its way, by force too if need be."""
        tray, grid, shape = self._tray, self._grid, self._tray.shapes[start]
        stops, path = self._route_among_others(start, ends), 0
        for corner in (cell for leg in pairwise(stops) for cell in grid.line(*leg)):
            path |= grid.cover(shape, corner)
        for _ in range(2 * len(self._large)):
            if tray.shapes.get(start) != shape:  # It was in the way of one that was in its way.
                return
            in_the_way = [c for c in sorted(self._large) if c != start and tray.cover(c) & path]
            if not in_the_way:
                yield from self._travel(stops)
                return
            parkings = (self._park(corner, path | keep_clear) for corner in in_the_way)
            if parking := next(filter(None, parkings), None):
                yield from self._travel(parking)
                continue
            hop_count, blocker = len(self.hops), in_the_way[0]
            if depth:
                elsewhere = grid.fits(tray.shapes[blocker], grid.everywhere & ~path)
                yield from self._force(blocker, elsewhere, path, depth - 1)
            if len(self.hops) == hop_count:
                return

    def _route_among_others(self, start: Cell, ends: Cells) -> list[Cell]:
        """It goes through as few of them as it easily can."""
        tray, room = self._tray, self._tray.free | self._units
        others = [corner for corner in sorted(self._large) if corner != start]
        if self._random:
            self._random.shuffle(others)
        others.sort(key=lambda corner: (self._is_met(corner), tray.cover(corner).bit_count()))
        covers = list(accumulate(map(tray.cover, others), or_, initial=0))

        def route_without(count: int) -> list[Cell] | None:
            return self._route(start, ends, room | covers[count])

        stops = route_without(
            bisect_left(range(len(others)), True, key=lambda n: bool(route_without(n)))
        )
        if stops is None:
            raise _StuckError
        return stops

    def _park(self, corner: Cell, path: Cells) -> list[Cell] | None:
        shape, elsewhere = self._tray.shapes[corner], self._grid.everywhere & ~path
        areas = (elsewhere & ~self._goal_cells, elsewhere)
        routes = (self._open_route(corner, self._grid.fits(shape, area)) for area in areas)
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
        self.hops.append((start, end))


def _units_of(shapes: dict[Cell, Shape]) -> Cells:
    return sum(1 << corner for corner, shape in shapes.items() if shape == _UNIT)
