"""A search of any tray, nearest the goal first: greedily, or as A* for a shortest solution.

A state is known by the exclusive or of a random 128-bit number for each block's shape and place.
That costs the same for 9,999 blocks as for two. The chance that two states share one is negligible.
"""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from random import Random

from ....protocol.blocks.puzzle import Puzzle
from ..grid import Cell, Cells, each
from ..tray import Hop, Tray
from .search import Metric, SearchStatus, guiding_shape

_STATES_IN_A_SPELL = 500
_MOST_PAIRS_MEASURED = 400
_BYTES_FOR_A_STATE, _BYTES_FOR_A_KEY = 520, 200


@dataclass(slots=True)
class _State:
    """Its cells are worked out from its parent's only when its own turn comes."""

    parent: _State | None
    kind: int  # Of the block that moved: an index into the shapes.
    hop: Hop
    key: int
    length: int
    estimate: int
    corners: tuple[Cells, ...] = ()  # By kind.
    free: Cells = 0


class BestFirst:
    def __init__(self, puzzle: Puzzle, shortest: Metric | None) -> None:
        self.name = "A*" if shortest else "greedy search"
        self._metric, tray = shortest, Tray(puzzle)
        self._grid = grid = tray.grid
        self._shapes = sorted({*tray.shapes.values(), *tray.goal.values()})
        kinds = {shape: kind for kind, shape in enumerate(self._shapes)}
        corners, self._goal = [0] * len(kinds), [0] * len(kinds)
        for by_kind, placed in ((corners, tray.shapes), (self._goal, tray.goal)):
            for corner, shape in placed.items():
                by_kind[kinds[shape]] |= 1 << corner
        self._in_line = [grid.one_slide(goal, grid.everywhere) for goal in self._goal]
        self._keys = defaultdict[tuple[int, Cell], int](partial(Random(0).getrandbits, 128))
        estimate = sum(map(self._estimate, range(len(kinds)), corners))
        self._latest = _State(None, 0, (0, 0), 0, 0, estimate, tuple(corners), tray.free)
        self._lengths = {0: 0}
        self._arrivals = count()
        self._waiting = [(0, 0, next(self._arrivals), self._latest)]
        self._expanded = 0
        self._is_solved = estimate == 0
        self._work = self._search()

    @property
    def states(self) -> int:
        return len(self._lengths)

    @property
    def bytes_held(self) -> int:
        cells = 2 * self._grid.everywhere.bit_length() // 7 + 8 * len(self._shapes) + 100
        kept = self.states * _BYTES_FOR_A_STATE + len(self._keys) * _BYTES_FOR_A_KEY
        return kept + self._expanded * cells

    def advance(self) -> SearchStatus:
        work = sum(1 for _ in islice(self._work, _STATES_IN_A_SPELL))
        if self._is_solved:
            return SearchStatus.SOLVED
        return SearchStatus.SEARCHING if work == _STATES_IN_A_SPELL else SearchStatus.IMPOSSIBLE

    def hops(self) -> list[Hop]:
        state, hops = self._latest, []
        while state.parent:
            hops.append(state.hop)
            state = state.parent
        return hops[::-1]

    def _search(self) -> Iterator[None]:
        """It yields for each move that it tries, since one state may have millions."""
        while self._waiting and not self._is_solved:
            state = self._latest = heapq.heappop(self._waiting)[-1]
            self._is_solved = state.estimate == 0
            if not self._is_solved and state.length == self._lengths[state.key]:
                yield from self._expand(state)

    def _expand(self, state: _State) -> Iterator[None]:
        self._fill_in(state)
        keys, lengths, length = self._keys, self._lengths, state.length + 1
        for kind, corners in enumerate(state.corners):
            others = state.estimate - self._estimate(kind, corners)
            for start, end in self._hops_of(kind, corners, state.free):
                yield
                key = state.key ^ keys[kind, start] ^ keys[kind, end]
                if key in lengths and not (self._metric and length < lengths[key]):
                    continue
                lengths[key] = length
                estimate = others + self._estimate(kind, corners ^ (1 << start | 1 << end))
                child = _State(state, kind, (start, end), key, length, estimate)
                # No waiting state promised less than this one, so none can do better.
                if estimate == 0 and (state.estimate == 1 or not self._metric):
                    self._latest, self._is_solved = child, True
                    return
                heapq.heappush(self._waiting, (*self._rank(child), next(self._arrivals), child))

    def _rank(self, state: _State) -> tuple[int, int]:
        return state.length + state.estimate if self._metric else 0, state.estimate

    def _fill_in(self, state: _State) -> None:
        self._expanded += 1
        if parent := state.parent:
            (start, end), shape, cover = state.hop, self._shapes[state.kind], self._grid.cover
            corners = list(parent.corners)
            corners[state.kind] ^= 1 << start | 1 << end
            state.corners = tuple(corners)
            state.free = parent.free ^ cover(shape, start) ^ cover(shape, end)

    def _hops_of(self, kind: int, corners: Cells, free: Cells) -> Iterator[Hop]:
        grid, shape = self._grid, self._shapes[kind]
        (height, width), stride = shape, grid.stride
        beside, over = grid.fits((height, 1), free), grid.fits((1, width), free)
        # For each way, the corners from which a block of this shape can take a step.
        ways = {1: beside >> width, -1: beside << 1, stride: over >> height * stride}
        ways[-stride] = over << stride
        if self._metric is Metric.MOVES:
            for start in each(corners & (ways[1] | ways[-1] | ways[stride] | ways[-stride])):
                room = grid.fits(shape, free | grid.cover(shape, start))
                ends = grid.anywhere(1 << start, room) ^ 1 << start
                for some in (ends & self._goal[kind], ends & ~self._goal[kind]):
                    yield from ((start, end) for end in each(some))
            return
        for step, can_step in ways.items():
            for start in each(corners & can_step):
                yield start, (end := start + step)
                if self._metric is not Metric.STEPS:
                    yield from ((start, stop) for stop in self._stops(kind, end, step, can_step))

    def _stops(self, kind: int, end: Cell, step: int, can_step: Cells) -> Iterator[Cell]:
        """Further along a slide. Greed stops only at its end, or in line with a goal."""
        in_line = self._in_line[kind]
        while can_step >> end & 1:
            was_in_line, end = in_line >> end & 1, end + step
            is_worth_it = self._goal[kind] >> end & 1 or (in_line >> end & 1) > was_in_line
            if self._metric or is_worth_it or not can_step >> end & 1:
                yield end

    def _estimate(self, kind: int, corners: Cells) -> int:
        """Never too high: each empty goal needs a block that is on none."""
        wanted, spare = self._goal[kind] & ~corners, corners & ~self._goal[kind]
        pairs = wanted and wanted.bit_count() * spare.bit_count()
        if self._metric is Metric.MOVES or not 0 < pairs <= _MOST_PAIRS_MEASURED:
            return wanted.bit_count()
        place, total = self._grid.place, 0
        places = list(map(place, each(spare)))
        for row, column in map(place, each(wanted)):
            if self._metric is Metric.SLIDES:
                total += min((row != r) + (column != c) for r, c in places)
            else:
                total += min(abs(row - r) + abs(column - c) for r, c in places)
        return total


class Explorer(BestFirst):
    """For a crowded tray, where greed wanders among millions of states that are equally near.

    A state's situation is where the guiding blocks are, and what has just moved to where. Those
    whose situations have been seen least go first, so each step of a guide gets a fresh start.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle, None)
        self.name = "exploring"
        self._guide = self._shapes.index(guiding_shape(puzzle))
        self._times_seen = Counter[int]()

    def _rank(self, state: _State) -> tuple[int, int]:
        assert state.parent
        guides, (start, end) = state.parent.corners[self._guide], state.hop
        if state.kind == self._guide:
            guides ^= 1 << start | 1 << end
        self._times_seen[situation := hash((guides, state.kind, end))] += 1
        return self._times_seen[situation], 0
