"""Searches a tray of any size, nearest the goal first: greedily, or as A* for a shortest solution.

Blocks of one shape are interchangeable, so a state is a set of corners for each shape. A "kind" is
the index of a shape in the sorted list of the puzzle's shapes.

States are told apart by Zobrist hashing: the key is the exclusive or of a random 128-bit number for
each block's kind and corner. Updating it costs the same for 9,999 blocks as for two. The chance
that two states share a key is negligible.
"""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random

from ....protocol.blocks.puzzle import Puzzle, Shape
from ..grid import Cell, Cells, each_cell
from ..tray import Hop, Tray
from .search import Metric, SearchStatus, Work, guiding_shape, run_for

_HOPS_IN_A_TURN = 500
_KEY_BITS = 128
# With more pairs of an empty goal and a spare block than this, distances are not measured.
_MAX_PAIRS_MEASURED = 400

# These figures estimate the memory that a search holds.
_BYTES_FOR_A_STATE = 520
_BYTES_FOR_A_KEY = 200
_BYTES_FOR_AN_EXPANSION = 100
_BYTES_FOR_A_KIND = 8
_CELLS_IN_A_BYTE = 7


@dataclass(slots=True)
class _State:
    """Holds a node of the search. `corners` and `free` are filled in when it is expanded."""

    parent: _State | None
    kind: int  # A block of this kind made the hop.
    hop: Hop
    key: int
    length: int  # This many hops lead here from the start.
    estimate: int
    corners: tuple[Cells, ...] = ()  # There is one set for each kind.
    free: Cells = 0


class BestFirst:
    """Searches by A* if `shortest` names a metric, and greedily if it is None."""

    def __init__(self, puzzle: Puzzle, shortest: Metric | None) -> None:
        self.name = "A*" if shortest else "greedy search"
        self._metric = shortest
        tray = Tray(puzzle)
        self._grid = grid = tray.grid
        self._shapes = sorted({*tray.shapes.values(), *tray.goal.values()})
        self._goal = self._corners_by_kind(tray.goal)
        self._in_line_with_goal = [
            grid.reach_in_one_slide(corners, grid.all_cells) for corners in self._goal
        ]
        new_key = partial(Random(0).getrandbits, _KEY_BITS)
        self._keys = defaultdict[tuple[int, Cell], int](new_key)

        corners = self._corners_by_kind(tray.shapes)
        start = _State(
            parent=None,
            kind=0,
            hop=(0, 0),
            key=0,
            length=0,
            estimate=sum(self._estimate(kind, cells) for kind, cells in enumerate(corners)),
            corners=corners,
            free=tray.free,
        )
        self._latest = start
        self._shortest_lengths = {start.key: start.length}
        self._tie_breaker = count()  # Of two states with the same priority, the older goes first.
        self._queue = [(0, 0, next(self._tie_breaker), start)]
        self._expansions = 0
        self._is_solved = start.estimate == 0
        self._work = self._search()

    @property
    def states(self) -> int:
        return len(self._shortest_lengths)

    @property
    def bytes_held(self) -> int:
        # An expanded state also holds two new sets of cells, and a tuple of one set per kind.
        for_cells = 2 * self._grid.all_cells.bit_length() // _CELLS_IN_A_BYTE
        for_kinds = _BYTES_FOR_A_KIND * len(self._shapes)
        return (
            self.states * _BYTES_FOR_A_STATE
            + len(self._keys) * _BYTES_FOR_A_KEY
            + self._expansions * (for_cells + for_kinds + _BYTES_FOR_AN_EXPANSION)
        )

    def advance(self) -> SearchStatus:
        has_ended = run_for(self._work, _HOPS_IN_A_TURN)
        if self._is_solved:
            return SearchStatus.SOLVED
        return SearchStatus.IMPOSSIBLE if has_ended else SearchStatus.SEARCHING

    def hops(self) -> list[Hop]:
        hops = []
        state = self._latest
        while state.parent:
            hops.append(state.hop)
            state = state.parent
        return hops[::-1]

    def _corners_by_kind(self, shapes_by_corner: Mapping[Cell, Shape]) -> tuple[Cells, ...]:
        corners = dict.fromkeys(self._shapes, 0)
        for corner, shape in shapes_by_corner.items():
            corners[shape] |= 1 << corner
        return tuple(corners.values())

    def _search(self) -> Work:
        """Run the search, yielding at each hop, because a single state may have millions."""
        while self._queue and not self._is_solved:
            state = heapq.heappop(self._queue)[-1]
            self._latest = state
            if state.estimate == 0:
                self._is_solved = True
            elif state.length == self._shortest_lengths[state.key]:
                yield from self._expand(state)

    def _expand(self, state: _State) -> Work:
        self._expansions += 1
        self._fill_in_cells(state)
        keys = self._keys
        shortest_lengths = self._shortest_lengths
        length = state.length + 1
        for kind, corners in enumerate(state.corners):
            estimate_for_others = state.estimate - self._estimate(kind, corners)
            for start, end in self._hops_of(kind, corners, state.free):
                yield
                key = state.key ^ keys[kind, start] ^ keys[kind, end]
                # Only A* returns to a state, and only by a shorter path.
                if key in shortest_lengths and not (
                    self._metric and length < shortest_lengths[key]
                ):
                    continue
                shortest_lengths[key] = length
                moved = corners ^ ((1 << start) | (1 << end))
                estimate = estimate_for_others + self._estimate(kind, moved)
                child = _State(state, kind, (start, end), key, length, estimate)
                # If the parent's estimate of 1 was exact, A* can stop too: no state in the queue
                # promised a shorter solution than the parent did.
                if estimate == 0 and (state.estimate == 1 or not self._metric):
                    self._latest = child
                    self._is_solved = True
                    return
                heapq.heappush(
                    self._queue, (*self._priority(child), next(self._tie_breaker), child)
                )

    def _priority(self, state: _State) -> tuple[int, int]:
        """Return the state's place in the queue. The lowest is expanded first."""
        if self._metric:
            return state.length + state.estimate, state.estimate
        return 0, state.estimate

    def _fill_in_cells(self, state: _State) -> None:
        parent = state.parent
        if parent is None:
            return
        start, end = state.hop
        shape = self._shapes[state.kind]
        corners = list(parent.corners)
        corners[state.kind] ^= (1 << start) | (1 << end)
        state.corners = tuple(corners)
        state.free = parent.free ^ self._grid.cover(shape, start) ^ self._grid.cover(shape, end)

    def _hops_of(self, kind: int, corners: Cells, free: Cells) -> Iterator[Hop]:
        """Return the hops to try for the blocks of one kind."""
        height, width = self._shapes[kind]
        stride = self._grid.stride
        free_columns = self._grid.fitting_corners((height, 1), free)
        free_rows = self._grid.fitting_corners((1, width), free)
        # These are the corners from which a block of this kind could take a step each way.
        right = free_columns >> width
        left = free_columns << 1
        down = free_rows >> (height * stride)
        up = free_rows << stride
        if self._metric is Metric.MOVES:
            return self._hops_by_any_path(kind, corners & (right | left | down | up), free)
        return self._straight_hops(kind, corners, {1: right, -1: left, stride: down, -stride: up})

    def _hops_by_any_path(self, kind: int, movable: Cells, free: Cells) -> Iterator[Hop]:
        """Yield each block's hops to everywhere it can reach, with those onto a goal first."""
        grid, shape, goal = self._grid, self._shapes[kind], self._goal[kind]
        for start in each_cell(movable):
            fitting = grid.fitting_corners(shape, free | grid.cover(shape, start))
            ends = grid.reach_by_any_path(1 << start, fitting) ^ (1 << start)
            for end in each_cell(ends & goal):
                yield start, end
            for end in each_cell(ends & ~goal):
                yield start, end

    def _straight_hops(
        self, kind: int, corners: Cells, can_step_by: Mapping[int, Cells]
    ) -> Iterator[Hop]:
        for step, can_step in can_step_by.items():
            for start in each_cell(corners & can_step):
                yield start, start + step
                if self._metric is not Metric.STEPS:
                    for end in self._further_stops(kind, start + step, step, can_step):
                        yield start, end

    def _further_stops(self, kind: int, corner: Cell, step: int, can_step: Cells) -> Iterator[Cell]:
        """Yield the places to stop as a slide goes on from `corner`.

        A* tries them all. Greedy search stops only on a goal, on coming into line with a goal, or
        at the end of the slide.
        """
        in_line = self._in_line_with_goal[kind]
        while (can_step >> corner) & 1:
            was_in_line = (in_line >> corner) & 1
            corner += step
            is_on_goal = (self._goal[kind] >> corner) & 1
            came_into_line = not was_in_line and (in_line >> corner) & 1
            if self._metric or is_on_goal or came_into_line or not (can_step >> corner) & 1:
                yield corner

    def _estimate(self, kind: int, corners: Cells) -> int:
        """Return a lower bound on the hops that the blocks of one kind still need.

        Each empty goal must be filled by a spare block, which is one that is not on a goal.
        """
        empty_goals = self._goal[kind] & ~corners
        if not empty_goals:
            return 0
        spare = corners & ~self._goal[kind]
        pairs = empty_goals.bit_count() * spare.bit_count()
        if self._metric is Metric.MOVES or not 0 < pairs <= _MAX_PAIRS_MEASURED:
            return empty_goals.bit_count()
        spare_places = list(map(self._grid.place, each_cell(spare)))
        total = 0
        for goal_row, goal_column in map(self._grid.place, each_cell(empty_goals)):
            if self._metric is Metric.SLIDES:
                is_in_line = any(
                    row == goal_row or column == goal_column for row, column in spare_places
                )
                total += 1 if is_in_line else 2
            else:
                total += min(
                    abs(row - goal_row) + abs(column - goal_column) for row, column in spare_places
                )
        return total


class Explorer(BestFirst):
    """Searches a crowded tray, where greedy search wanders among millions of equally near states.

    A state's situation is where the blocks of the guiding shape are, and what has just moved to
    where. The states whose situations have been seen least go first, so each step of a guiding
    block gives the search a fresh start.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle, None)
        self.name = "exploring"
        self._guiding_kind = self._shapes.index(guiding_shape(puzzle))
        self._times_seen = Counter[int]()

    def _priority(self, state: _State) -> tuple[int, int]:
        assert state.parent
        start, end = state.hop
        guiding_corners = state.parent.corners[self._guiding_kind]
        if state.kind == self._guiding_kind:
            guiding_corners ^= (1 << start) | (1 << end)
        situation = hash((guiding_corners, state.kind, end))
        self._times_seen[situation] += 1
        return self._times_seen[situation], 0
