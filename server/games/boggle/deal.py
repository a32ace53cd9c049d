"""A solved board, and the jobs that make one in the worker process."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ....protocol.boggle.board import Board
from ....protocol.boggle.messages import RouteStop
from ...dictionary import Dictionary
from ...dictionary.lexicon import Lexicon
from .dice import Chance
from .generator import Generator
from .order import Order
from .round_code import write_code
from .route import plan_route
from .rules import Rules
from .solver import dictionary_for, solve, words_by_start

_ROUTE_SECONDS = 0.3
# Nobody could follow a route through more, and finding it would hold up the deal.
_MOST_WORDS_ROUTED = 20_000


@dataclass(frozen=True)
class Solution:
    words: list[str]  # In alphabetical order.
    common: list[str]  # Likewise.
    route: list[RouteStop]


def make_board(lexicon: Lexicon, order: Order, rules: Rules, seed: int) -> list[str]:
    return Generator(lexicon, order, rules).make(Chance(seed))


def solve_board(lexicon: Lexicon, board: Board, rules: Rules) -> Solution:
    dictionary, route = dictionary_for(lexicon, board), []
    words = list(solve(dictionary, board, rules.shortest))
    if rules.has_route and len(words) <= _MOST_WORDS_ROUTED:
        starts = words_by_start(lexicon.fastest, board, rules.shortest)
        stops = plan_route(board, starts, _ROUTE_SECONDS).stops
        route = [RouteStop(cell=list(stop.cell), words=stop.words) for stop in stops]
    return Solution(words, lexicon.common_among(words), route)


@dataclass(frozen=True)
class Goal:
    """The words that count for a player. A handicap may leave out the short ones."""

    words: list[str]
    common: list[str]
    rules: Rules

    @cached_property
    def word_points(self) -> list[int]:
        return list(map(self.rules.points, self.words))

    @cached_property
    def possible_by_length(self) -> list[int]:
        counts = Counter(map(len, self.words))
        return [counts[length] for length in range(max(counts, default=0) + 1)]


@dataclass(frozen=True)
class Deal:
    """It never changes, so rounds can share one."""

    board: Board
    rules: Rules
    solution: Solution
    answers: Dictionary[Any]  # The solution's words, which guesses are judged against.
    _goals: dict[int, Goal] = field(default_factory=dict)

    @cached_property
    def code(self) -> str:
        return write_code(self.board, self.rules)

    @cached_property
    def word_set(self) -> frozenset[str]:
        return frozenset(self.solution.words)

    @cached_property
    def common_set(self) -> frozenset[str]:
        return frozenset(self.solution.common)

    def goal(self, shortest: int) -> Goal:
        if shortest not in self._goals:
            lists = (self.solution.words, self.solution.common)
            words, common = ([word for word in each if len(word) >= shortest] for each in lists)
            self._goals[shortest] = Goal(words, common, self.rules)
        return self._goals[shortest]
