"""Solves a puzzle. The ways of searching that suit its structure take turns until one can tell."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ....protocol.blocks.puzzle import Puzzle
from ..tray import Slide
from .best_first import BestFirst, Explorer
from .in_kernel import MOST_CELLS, KernelSearch
from .inspection import plain_obstacle
from .planner import Planner
from .search import Metric, Search, SearchStatus
from .tidy import as_slides, tidied

__all__ = ["Answer", "GaveUpError", "Limits", "Metric", "solve"]

# Spells in which a small tray's shortest solution may be found before any other is looked for.
_HEAD_START = 60
_TIGHT = 0.2  # With no more of a tray than this empty, greed is little help.


@dataclass(frozen=True)
class SearchLimits:
    seconds: float = math.inf  # Of CPU time.
    megabytes: float = math.inf


@dataclass(frozen=True)
class Answer:
    slides: list[Slide] | None  # None if it is impossible.
    method: str
    states: int
    bytes_held: int
    obstacle: str = "no position that the blocks can reach meets the goal"


class GaveUpError(Exception):
    """It says nothing of whether there is a solution."""

    def __init__(self, limit: str, states: int) -> None:
        super().__init__(f"gave up at the {limit} limit, after {states:,} states")
        self.limit = limit


@dataclass
class _Entrant:
    search: Search
    share: float = 1
    spells: float = 0

    def turn_comes_at(self) -> float:
        return (self.spells + 1) / self.share


def solve(
    puzzle: Puzzle,
    shortest: Metric | None = None,
    limits: SearchLimits = SearchLimits(),
    report: Callable[[int], None] = lambda states: None,
    clock: Callable[[], float] = time.process_time,
) -> Answer:
    """A solution in steps has a slide for each. `report` is told of the states so far."""
    if puzzle.is_solved_by(puzzle.blocks):
        return Answer([], "inspection", 1, 0)
    if obstacle := plain_obstacle(puzzle):
        return Answer(None, "inspection", 1, 0, obstacle)
    deadline, dropped_states = clock() + limits.seconds, 0
    entrants = _entrants(puzzle, shortest)
    while entrants:
        entrant = min(entrants, key=_Entrant.turn_comes_at)
        search, status = entrant.search, _advance(entrant)
        states = dropped_states + sum(each.search.states for each in entrants)
        held = sum(each.search.bytes_held for each in entrants)
        if status is SearchStatus.IMPOSSIBLE:
            return Answer(None, search.name, states, held)
        if status is SearchStatus.SOLVED:
            hops = search.hops()
            hops = hops if shortest else tidied(puzzle, hops, lambda: clock() >= deadline)
            return Answer(as_slides(puzzle, hops), search.name, states, held)
        if clock() >= deadline:
            raise GaveUpError("time", states)
        if held > limits.megabytes * 1e6:
            entrant, status = (
                max(entrants, key=lambda each: each.search.bytes_held),
                SearchStatus.STUCK,
            )
        if status is SearchStatus.STUCK:
            dropped_states += entrant.search.states
            entrants.remove(entrant)
        report(states)
    raise GaveUpError("memory", dropped_states)


def _advance(entrant: _Entrant) -> SearchStatus:
    entrant.spells += 1
    try:
        return entrant.search.advance()
    except MemoryError:
        return SearchStatus.STUCK


def _entrants(puzzle: Puzzle, shortest: Metric | None) -> list[_Entrant]:
    area, in_kernel = puzzle.height * puzzle.width, KernelSearch.suits(puzzle)
    is_tight = sum(math.prod(block.shape) for block in puzzle.blocks) >= area * (1 - _TIGHT)
    entrants = []
    if shortest or area <= MOST_CELLS:
        exact = (KernelSearch if in_kernel else BestFirst)(puzzle, shortest or Metric.SLIDES)
        entrants.append(_Entrant(exact, spells=-_HEAD_START if is_tight else -_HEAD_START / 10))
    if shortest:
        return entrants + [_Entrant(BestFirst(puzzle, shortest))] * (in_kernel and not is_tight)
    return [
        *entrants,
        _Entrant(Planner(puzzle, None), share=math.inf),
        _Entrant(Planner(puzzle, Random(0)), share=0.25 if is_tight and in_kernel else 2),
        _Entrant(BestFirst(puzzle, None), share=0.25 if is_tight else 1),
        _Entrant(KernelSearch(puzzle, None) if in_kernel else Explorer(puzzle)),
    ]
