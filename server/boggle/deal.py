"""A solved board, the jobs that make one in the worker process, and its stored form."""

from __future__ import annotations

import hashlib
import json
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...protocol.boggle.board import Board
from ...protocol.boggle.messages import RouteStop
from ...protocol.framing import Packed
from ..dictionary import Dictionary
from ..dictionary.joined import JoinedWords
from ..dictionary.lexicon import Lexicon
from .formats.round_code import write_code
from .generation.constraints import BoardConstraints
from .generation.dice import StableRandom
from .generation.generator import Generator
from .route.plan import plan_route
from .rules import Rules
from .solving.solver import dictionary_for, solve, words_by_start

# To unpack more from the worker, or to build a dictionary of them, would hold up the event loop.
MOST_WORDS_LISTED = 4_000
_ROUTE_SECONDS = 0.3
# Nobody could follow a route through more, and finding it would hold up the deal.
_MOST_WORDS_ROUTED = 20_000


class Goal:
    """The words that count for a player. A handicap may leave out the short ones."""

    def __init__(self, words: list[str], common: list[str], rules: Rules) -> None:
        """Both lists are in alphabetical order."""
        self.words, self.common = (
            JoinedWords(each) if len(each) > MOST_WORDS_LISTED else each for each in (words, common)
        )
        counts = Counter(map(len, words))
        self.possible_by_length = [counts[length] for length in range(max(counts, default=0) + 1)]
        self.for_results = {
            "words": Packed(words),
            "word_points": Packed([rules.point_table[len(word)] for word in words]),
            "common": Packed(common),
        }

    def has(self, word: str) -> bool:
        return _is_in(self.words, word)

    def is_common(self, word: str) -> bool:
        return _is_in(self.common, word)


@dataclass(frozen=True)
class Solution:
    """All that takes time in proportion to a board's words, so that the worker can do it."""

    goal: Goal
    route: list[RouteStop]
    record: bytes
    record_id: str


def make_board(lexicon: Lexicon, order: BoardConstraints, rules: Rules, seed: int) -> list[str]:
    return Generator(lexicon, order, rules).make(StableRandom(seed))


def solve_board(lexicon: Lexicon, board: Board, rules: Rules) -> Solution:
    dictionary, route = dictionary_for(lexicon, board), []
    words = list(solve(dictionary, board, rules.shortest))
    if rules.has_route and len(words) <= _MOST_WORDS_ROUTED:
        starts = words_by_start(lexicon.fastest, board, rules.shortest)
        stops = plan_route(board, starts, _ROUTE_SECONDS).stops
        route = [RouteStop(cell=list(stop.cell), words=stop.words) for stop in stops]
    common = lexicon.common_among(words)
    lines = (
        {"board": board.rows, "rules": rules.to_stored()},
        {"words": words, "common": common, "route": route},
    )
    record = zlib.compress("\n".join(map(json.dumps, lines)).encode(), level=1)
    return Solution(Goal(words, common, rules), route, record, _digest(record))


def read_record(record: bytes) -> tuple[Board, Rules, Solution]:
    board, rules = read_board_and_rules(record)
    facts = json.loads(zlib.decompress(record).partition(b"\n")[2])
    goal = Goal(facts["words"], facts["common"], rules)
    return board, rules, Solution(goal, facts["route"], record, _digest(record))


def read_board_and_rules(record: bytes) -> tuple[Board, Rules]:
    """They have a line of their own, so that megabytes of words need not be parsed to get them."""
    facts = json.loads(zlib.decompress(record).partition(b"\n")[0])
    return Board(facts["board"]), Rules.from_stored(facts["rules"])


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

    def goal(self, shortest: int) -> Goal:
        whole = self.solution.goal
        if shortest <= self.rules.shortest:
            return whole
        if shortest not in self._goals:
            lists = (whole.words, whole.common)
            words, common = ([word for word in each if len(word) >= shortest] for each in lists)
            self._goals[shortest] = Goal(words, common, self.rules)
        return self._goals[shortest]


def _is_in(words: Sequence[str], word: str) -> bool:
    index = bisect_left(words, word)
    return index < len(words) and words[index] == word


def _digest(record: bytes) -> str:
    return hashlib.sha256(record).hexdigest()[:32]
