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

# Up to this many words are held as a list. To unpickle a longer list from the worker, or to build
# a dictionary from it, would hold up the event loop.
MAX_WORDS_LISTED = 4_000
_ROUTE_SECONDS = 0.3
# Nobody could follow a route through more words than this, and planning it would delay the deal.
_MAX_WORDS_ROUTED = 20_000


class Goal:
    """The words that count for a player. A handicap may leave out the short ones."""

    def __init__(self, words: list[str], common: list[str], rules: Rules) -> None:
        """Both `words` and `common` must be in alphabetical order."""
        self.words = _joined_if_long(words)
        self.common = _joined_if_long(common)
        counts = Counter(map(len, words))
        self.possible_by_length = [counts[length] for length in range(max(counts, default=0) + 1)]
        # These fields of the results message are large, so they are encoded once for all players.
        self.result_fields = {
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
    """The part of a deal whose cost grows with the number of words. The worker computes it."""

    goal: Goal
    route: list[RouteStop]
    record: bytes  # The stored form: two lines of JSON, compressed.
    record_id: str


def make_board(
    lexicon: Lexicon, constraints: BoardConstraints, rules: Rules, seed: int
) -> list[str]:
    """Return the faces of a board that meets the constraints, in reading order."""
    return Generator(lexicon, constraints, rules).make(StableRandom(seed))


def solve_board(lexicon: Lexicon, board: Board, rules: Rules) -> Solution:
    """Find the board's words, plan its route if the rules have one, and build its record."""
    words = list(solve(dictionary_for(lexicon, board), board, rules.shortest))
    route = []
    if rules.has_route and len(words) <= _MAX_WORDS_ROUTED:
        starts = words_by_start(lexicon.fastest, board, rules.shortest)
        stops = plan_route(board, starts, _ROUTE_SECONDS).stops
        route = [RouteStop(cell=list(stop.cell), words=stop.words) for stop in stops]
    common = lexicon.common_among(words)
    # The board and the rules have their own line, so reading them skips megabytes of words.
    first_line = json.dumps({"board": board.rows, "rules": rules.to_stored()})
    second_line = json.dumps({"words": words, "common": common, "route": route})
    record = zlib.compress(f"{first_line}\n{second_line}".encode(), level=1)
    return Solution(Goal(words, common, rules), route, record, _digest(record))


def read_record(record: bytes) -> tuple[Board, Rules, Solution]:
    """Return everything that `solve_board` put in a record."""
    board, rules = read_board_and_rules(record)
    _, _, second_line = zlib.decompress(record).partition(b"\n")
    stored = json.loads(second_line)
    goal = Goal(stored["words"], stored["common"], rules)
    return board, rules, Solution(goal, stored["route"], record, _digest(record))


def read_board_and_rules(record: bytes) -> tuple[Board, Rules]:
    """Return a record's board and rules without parsing its words."""
    first_line, _, _ = zlib.decompress(record).partition(b"\n")
    stored = json.loads(first_line)
    return Board(stored["board"]), Rules.from_stored(stored["rules"])


@dataclass(frozen=True)
class Deal:
    """A board with its rules and its solution. It never changes, so rounds can share one."""

    board: Board
    rules: Rules
    solution: Solution
    answers: Dictionary[Any]  # The solution's words, which guesses are judged against.
    _goals: dict[int, Goal] = field(default_factory=dict)

    @cached_property
    def code(self) -> str:
        return write_code(self.board, self.rules)

    def goal(self, shortest: int) -> Goal:
        """Return the goal of a player whose words must have at least `shortest` letters."""
        full_goal = self.solution.goal
        if shortest <= self.rules.shortest:
            return full_goal
        if shortest not in self._goals:
            words = [word for word in full_goal.words if len(word) >= shortest]
            common = [word for word in full_goal.common if len(word) >= shortest]
            self._goals[shortest] = Goal(words, common, self.rules)
        return self._goals[shortest]


def _joined_if_long(words: list[str]) -> Sequence[str]:
    return JoinedWords(words) if len(words) > MAX_WORDS_LISTED else words


def _is_in(sorted_words: Sequence[str], word: str) -> bool:
    index = bisect_left(sorted_words, word)
    return index < len(sorted_words) and sorted_words[index] == word


def _digest(record: bytes) -> str:
    return hashlib.sha256(record).hexdigest()[:32]
