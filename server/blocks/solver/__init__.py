"""Solves a puzzle. The searches that suit it take turns, until one of them has the answer."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ....protocol.blocks.puzzle import Puzzle, Slide
from .best_first import BestFirst, Explorer
from .detours import as_slides, without_detours
from .in_kernel import MAX_CELLS, KernelSearch
from .inspection import find_obstacle
from .planner import Planner
from .search import Metric, Search, SearchStatus

__all__ = ["Answer", "GaveUpError", "Metric", "SearchLimits", "solve"]

# A tray is crowded if no more than this fraction of it is empty. Greedy search is little help then.
_EMPTY_FRACTION_WHEN_CROWDED = 0.2
# The search for a shortest solution gets this many turns before any other search starts.
_HEAD_START_WHEN_CROWDED = 60
_HEAD_START_WHEN_ROOMY = 6
# These are a search's turns for each turn that an ordinary search gets.
_SMALL_SHARE = 0.25
_ORDINARY_SHARE = 1.0
_LARGE_SHARE = 2.0

_BYTES_IN_A_MEGABYTE = 1e6


@dataclass(frozen=True)
class SearchLimits:
    """Says how much CPU time and memory the searches may use between them."""

    seconds: float = math.inf
    megabytes: float = math.inf


@dataclass(frozen=True)
class Answer:
    """Holds a solution. If the puzzle is impossible, `slides` is None and `obstacle` says why."""

    slides: list[Slide] | None
    method: str
    states: int
    bytes_held: int
    obstacle: str = "no position that the blocks can reach meets the goal"


class GaveUpError(Exception):
    """The solver reached a limit. The puzzle may or may not have a solution."""

    def __init__(self, limit: str, states: int) -> None:
        super().__init__(f"gave up at the {limit} limit, after {states:,} states")
        self.limit = limit


@dataclass
class _ScheduledSearch:
    """Counts a search's turns, so that it gets its share of them."""

    search: Search
    share: float = _ORDINARY_SHARE
    head_start: int = 0
    turns_taken: int = 0

    def next_turn_at(self) -> float:
        return (self.turns_taken + 1 - self.head_start) / self.share

    def take_turn(self) -> SearchStatus:
        self.turns_taken += 1
        try:
            return self.search.advance()
        except MemoryError:
            return SearchStatus.STUCK


def solve(
    puzzle: Puzzle,
    shortest: Metric | None = None,
    limits: SearchLimits = SearchLimits(),
    report: Callable[[int], None] = lambda states: None,
    clock: Callable[[], float] = time.process_time,
) -> Answer:
    """Return a solution, or the finding that there is none. Raise GaveUpError at a limit.

    If `shortest` is given, no solution is shorter by that metric. With `Metric.STEPS`, each slide
    is one step long. `report` is called after each turn with the number of states seen so far.
    """
    if puzzle.is_solved_by(puzzle.blocks):
        return Answer([], "inspection", states=1, bytes_held=0)
    if obstacle := find_obstacle(puzzle):
        return Answer(None, "inspection", states=1, bytes_held=0, obstacle=obstacle)

    deadline = clock() + limits.seconds
    schedule = _choose_searches(puzzle, shortest)
    dropped_states = 0
    while schedule:
        current = min(schedule, key=_ScheduledSearch.next_turn_at)
        status = current.take_turn()
        states = dropped_states + sum(each.search.states for each in schedule)
        bytes_held = sum(each.search.bytes_held for each in schedule)
        if status is SearchStatus.IMPOSSIBLE:
            return Answer(None, current.search.name, states, bytes_held)
        if status is SearchStatus.SOLVED:
            hops = current.search.hops()
            if not shortest:
                hops = without_detours(puzzle, hops, is_late=lambda: clock() >= deadline)
            return Answer(as_slides(puzzle, hops), current.search.name, states, bytes_held)
        if clock() >= deadline:
            raise GaveUpError("time", states)
        if bytes_held > limits.megabytes * _BYTES_IN_A_MEGABYTE:
            # The largest search is dropped, so that the others can go on.
            current = max(schedule, key=lambda each: each.search.bytes_held)
            status = SearchStatus.STUCK
        if status is SearchStatus.STUCK:
            dropped_states += current.search.states
            schedule.remove(current)
        report(states)
    raise GaveUpError("memory", dropped_states)


def _choose_searches(puzzle: Puzzle, shortest: Metric | None) -> list[_ScheduledSearch]:
    """Return the searches that suit the puzzle's size and how crowded it is."""
    area = puzzle.height * puzzle.width
    covered = sum(block.height * block.width for block in puzzle.blocks)
    is_crowded = covered >= area * (1 - _EMPTY_FRACTION_WHEN_CROWDED)
    can_use_kernel = KernelSearch.suits(puzzle)

    schedule = []
    if shortest or area <= MAX_CELLS:
        metric = shortest or Metric.SLIDES
        exact = KernelSearch(puzzle, metric) if can_use_kernel else BestFirst(puzzle, metric)
        head_start = _HEAD_START_WHEN_CROWDED if is_crowded else _HEAD_START_WHEN_ROOMY
        schedule.append(_ScheduledSearch(exact, head_start=head_start))
    if shortest:
        # On a roomy tray, A* may finish long before the kernel's breadth-first search.
        if can_use_kernel and not is_crowded:
            schedule.append(_ScheduledSearch(BestFirst(puzzle, shortest)))
        return schedule

    planning_share = _SMALL_SHARE if is_crowded and can_use_kernel else _LARGE_SHARE
    greedy_share = _SMALL_SHARE if is_crowded else _ORDINARY_SHARE
    explorer = KernelSearch(puzzle, None) if can_use_kernel else Explorer(puzzle)
    return [
        *schedule,
        # This planner makes only one plan, so it takes every turn until that works or fails.
        _ScheduledSearch(Planner(puzzle, None), share=math.inf),
        _ScheduledSearch(Planner(puzzle, Random(0)), share=planning_share),
        _ScheduledSearch(BestFirst(puzzle, None), share=greedy_share),
        _ScheduledSearch(explorer),
    ]
