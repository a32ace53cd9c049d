"""Solves a roomy tray as a person would, with no search: one block at a time, clearing its way.

Blocks of one cell, called units, are all alike, so they count as free space: an empty cell can be
brought through them to wherever it is needed. They are put in their own places last.
"""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate, pairwise
from operator import or_
from random import Random

from ....protocol.blocks.puzzle import Puzzle, Shape
from ..grid import Cell, Cells, each_cell
from ..tray import Hop, Tray
from .search import SearchStatus, Work, run_for

_UNIT = (1, 1)
_NEAREST_BLOCKS_TRIED = 4  # This many are tried for each goal.
_MAX_PASSES = 8  # The goals need several, because clearing the way to one may undo another.
_DEEPEST_FORCING = 2
_CLEARINGS_FOR_EACH_BLOCK = 2
_SIZE_NOISE = (1, 3)  # A random plan multiplies each goal's size by a number in this range.
_MAX_PLANS = 1_000
_MOVES_IN_A_TURN = 50
_BYTES_FOR_A_HOP = 130


class _StuckError(Exception):
    """The plan cannot go on."""


class Planner:
    """Makes one plan. Given `random`, it follows a failed plan with one in a new order."""

    name = "planning"

    def __init__(self, puzzle: Puzzle, random: Random | None) -> None:
        self._puzzle = puzzle
        self._random = random
        self._plan = _Plan(puzzle, random)
        self._plans_left = _MAX_PLANS if random else 1
        self._earlier_states = 0

    @property
    def states(self) -> int:
        return self._earlier_states + len(self._plan.hops) + 1

    @property
    def bytes_held(self) -> int:
        return _BYTES_FOR_A_HOP * len(self._plan.hops)

    def advance(self) -> SearchStatus:
        try:
            has_ended = run_for(self._plan.work, _MOVES_IN_A_TURN)
        except _StuckError:
            self._earlier_states = self.states
            self._plans_left -= 1
            self._plan = _Plan(self._puzzle, self._random)
            return SearchStatus.SEARCHING if self._plans_left else SearchStatus.STUCK
        return SearchStatus.SOLVED if has_ended else SearchStatus.SEARCHING

    def hops(self) -> list[Hop]:
        return self._plan.hops


class _Plan:
    """Makes one attempt. `work` yields after each move or setback, and may raise _StuckError."""

    def __init__(self, puzzle: Puzzle, random: Random | None) -> None:
        self._tray = tray = Tray(puzzle)
        self._grid = tray.grid
        self._random = random
        self._units = _units_of(tray.shapes)
        self._unit_goals = _units_of(tray.goal)
        self._large_blocks = {corner for corner, shape in tray.shapes.items() if shape != _UNIT}
        large_goals = [corner for corner, shape in tray.goal.items() if shape != _UNIT]
        self._large_goals = sorted(large_goals, key=self._goal_order)
        self._goal_cells = sum(tray.grid.cover(shape, goal) for goal, shape in tray.goal.items())
        self.hops: list[Hop] = []
        self.work = self._place_all_blocks()

    def _goal_order(self, goal: Cell) -> float:
        """Return a key that sorts the goals into the order in which they are filled.

        A random plan tends to fill the large ones first. Otherwise the ones nearest the walls go
        first, so that none is shut in by the others.
        """
        height, width = self._tray.goal[goal]
        if self._random:
            return -height * width * self._random.uniform(*_SIZE_NOISE)
        row, column = self._grid.place(goal)
        rows_below = self._grid.height - row - height
        columns_to_the_right = self._grid.width - column - width
        return min(row, rows_below) + min(column, columns_to_the_right)

    def _place_all_blocks(self) -> Work:
        for _ in range(_MAX_PASSES):
            yield from self._clear_unit_goals()
            yield from self._fill_large_goals()
            blocked_unit_goals = self._unit_goals & ~(self._tray.free | self._units)
            if not blocked_unit_goals and all(map(self._is_filled_goal, self._large_goals)):
                yield from self._fill_unit_goals()
                return
        raise _StuckError

    def _clear_unit_goals(self) -> Work:
        """Move the large blocks off the cells where units must end up."""
        other_cells = self._grid.all_cells ^ self._unit_goals
        for corner in sorted(self._large_blocks):
            # The block may have been moved already, to clear the way for an earlier one.
            if corner in self._large_blocks and self._tray.cover(corner) & self._unit_goals:
                ends = self._grid.fitting_corners(self._tray.shapes[corner], other_cells)
                yield from self._force(corner, ends)

    def _fill_large_goals(self) -> Work:
        for goal in self._large_goals:
            if self._is_filled_goal(goal):
                continue
            candidates = self._nearest_spare_blocks(goal)
            stops = _first_route(self._open_route(corner, 1 << goal) for corner in candidates)
            if stops:
                yield from self._follow(stops)
            else:
                yield from self._force(candidates[0], 1 << goal)
            yield

    def _fill_unit_goals(self) -> Work:
        grid = self._grid
        for goal in each_cell(self._unit_goals & ~self._units):
            spare = self._units & ~self._unit_goals
            # A route that disturbs no unit which is already on its goal is preferred.
            direct = grid.route(goal, spare, self._tray.free | spare, grid.reach_in_one_step)
            self._shift_units_along(direct or self._route_through_units(goal, spare))
            yield

    def _is_filled_goal(self, corner: Cell) -> bool:
        tray = self._tray
        return corner in tray.goal and tray.shapes.get(corner) == tray.goal[corner]

    def _nearest_spare_blocks(self, goal: Cell) -> list[Cell]:
        """Return the nearest blocks that have the goal's shape and are not on a goal themselves."""
        shape = self._tray.goal[goal]
        goal_row, goal_column = self._grid.place(goal)

        def distance(corner: Cell) -> tuple[int, Cell]:
            row, column = self._grid.place(corner)
            return abs(row - goal_row) + abs(column - goal_column), corner

        spare = (
            corner
            for corner in self._large_blocks
            if self._tray.shapes[corner] == shape and not self._is_filled_goal(corner)
        )
        return sorted(spare, key=distance)[:_NEAREST_BLOCKS_TRIED]

    def _route(self, start: Cell, ends: Cells, space: Cells) -> list[Cell] | None:
        """Return the stops of the fewest slides that take a block to `ends` through `space`."""
        shape = self._tray.shapes[start]
        corners = self._grid.fitting_corners(shape, space | self._tray.cover(start))
        return self._grid.route(start, ends, corners, self._grid.reach_in_one_slide)

    def _open_route(self, start: Cell, ends: Cells) -> list[Cell] | None:
        """Return a route that no large block is on. One with no units on it either is preferred."""
        free = self._tray.free
        return self._route(start, ends, free) or self._route(start, ends, free | self._units)

    def _force(
        self, start: Cell, ends: Cells, keep_clear: Cells = 0, depth: int = _DEEPEST_FORCING
    ) -> Work:
        """Try to move a block to one of `ends`, after moving aside the blocks that are in its way.

        Those are forced in their turn if they have to be, down to `depth` levels.
        """
        tray, grid = self._tray, self._grid
        shape = tray.shapes[start]
        stops = self._route_through_large_blocks(start, ends)
        path = self._cells_swept(shape, stops)
        for _ in range(_CLEARINGS_FOR_EACH_BLOCK * len(self._large_blocks)):
            if tray.shapes.get(start) != shape:
                # The block has itself been moved aside, to free one that was in its way.
                return
            blockers = [
                corner
                for corner in sorted(self._large_blocks)
                if corner != start and tray.cover(corner) & path
            ]
            if not blockers:
                yield from self._follow(stops)
                return
            aside = _first_route(self._route_aside(each, path | keep_clear) for each in blockers)
            if aside:
                yield from self._follow(aside)
                continue
            if depth == 0:
                return
            hops_before = len(self.hops)
            off_the_path = grid.fitting_corners(tray.shapes[blockers[0]], grid.all_cells & ~path)
            yield from self._force(blockers[0], off_the_path, keep_clear=path, depth=depth - 1)
            if len(self.hops) == hops_before:
                return

    def _cells_swept(self, shape: Shape, stops: list[Cell]) -> Cells:
        swept = 0
        for start, end in pairwise(stops):
            for corner in self._grid.line(start, end):
                swept |= self._grid.cover(shape, corner)
        return swept

    def _route_through_large_blocks(self, start: Cell, ends: Cells) -> list[Cell]:
        """Return a route that crosses few other large blocks, though not always the fewest."""
        tray = self._tray
        space = tray.free | self._units
        others = [corner for corner in sorted(self._large_blocks) if corner != start]
        if self._random:
            self._random.shuffle(others)
        # The easiest to move aside come first: those not on a goal, and then the smallest.
        others.sort(key=lambda other: (self._is_filled_goal(other), tray.cover(other).bit_count()))
        cells_of_first = list(accumulate(map(tray.cover, others), or_, initial=0))

        def route_ignoring(count: int) -> list[Cell] | None:
            return self._route(start, ends, space | cells_of_first[count])

        # Ignoring more blocks never closes a route, so a binary search finds how few will do.
        fewest = bisect_left(
            range(len(others)), True, key=lambda count: route_ignoring(count) is not None
        )
        stops = route_ignoring(fewest)
        if stops is None:
            raise _StuckError
        return stops

    def _route_aside(self, corner: Cell, path: Cells) -> list[Cell] | None:
        """Return an open route that takes a block off `path`, and off the goals too if it can."""
        shape = self._tray.shapes[corner]
        off_the_path = self._grid.all_cells & ~path
        return _first_route(
            self._open_route(corner, self._grid.fitting_corners(shape, area))
            for area in (off_the_path & ~self._goal_cells, off_the_path)
        )

    def _follow(self, stops: list[Cell]) -> Work:
        """Move a block along a route, shifting any units out of its way one step at a time."""
        tray, grid = self._tray, self._grid
        shape = tray.shapes[stops[0]]
        for start, end in pairwise(stops):
            line = grid.line(start, end)
            meets_units = any(grid.cover(shape, corner) & self._units for corner in line)
            hops = pairwise(line) if meets_units else [(start, end)]
            for here, there in hops:
                needed = grid.cover(shape, there)
                for unit in each_cell(needed & self._units):
                    to_a_free_cell = self._route_through_units(unit, tray.free & ~needed)
                    self._shift_units_along(to_a_free_cell[::-1])
                self._move(here, there)
                yield

    def _route_through_units(self, start: Cell, ends: Cells) -> list[Cell]:
        """Return every cell of a shortest route over units and free cells."""
        space = self._tray.free | self._units
        cells = self._grid.route(start, ends, space, self._grid.reach_in_one_step)
        if cells is None:
            raise _StuckError
        return cells

    def _shift_units_along(self, cells: list[Cell]) -> None:
        """Fill the first cell and empty the last. The cells between them end as they began."""
        hole = cells[0]
        for cell in cells[1:]:
            if cell in self._tray.shapes:
                self._move(cell, hole)
                hole = cell

    def _move(self, start: Cell, end: Cell) -> None:
        if self._tray.shapes[start] == _UNIT:
            self._units ^= (1 << start) | (1 << end)
        else:
            self._large_blocks.remove(start)
            self._large_blocks.add(end)
        self._tray.move(start, end)
        self.hops.append((start, end))


def _units_of(shapes: dict[Cell, Shape]) -> Cells:
    return sum(1 << corner for corner, shape in shapes.items() if shape == _UNIT)


def _first_route(routes: Iterable[list[Cell] | None]) -> list[Cell] | None:
    """Return the first route that exists, without working out the later ones."""
    return next((route for route in routes if route), None)
