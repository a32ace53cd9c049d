"""A solved board, the jobs that make one in the worker process, and its stored form."""

from __future__ import annotations

import copy
import hashlib
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from ...protocol.alphabet import Alphabet, with_language
from ...protocol.boggle.board import Board
from ...protocol.boggle.messages import RouteStop
from ...protocol.framing import Packed
from ..dictionary import Backend, SearchResult
from ..dictionary.lexicon import Lexicon
from ..steps import run_to_end
from .formats.round_code import write_code
from .generation.constraints import BoardConstraints
from .generation.dice import StableRandom
from .generation.generator import Generator
from .goal import Goal
from .route.plan import plan_route
from .rules import Rules
from .solving.solver import dictionary_for, solve, words_by_start
from .word_set import WordSet

# A board with more words than this is huge. To build a dictionary or a set of its words would hold
# up the event loop.
_MAX_USUAL_WORDS = 4_000
_IS_WORD = (SearchResult.WORD, SearchResult.WORD_AND_PREFIX)
_ROUTE_SECONDS = 0.3
# Nobody could follow a route through more words than this, and planning it would delay the deal.
_MAX_WORDS_ROUTED = 20_000


@dataclass(frozen=True)
class Solution:
    """The part of a deal whose cost grows with the number of words. The worker computes it."""

    words: WordSet
    common: WordSet
    goal: Goal  # The goal of a player with no handicap.
    route: list[RouteStop]
    record: bytes  # The stored form: two lines of JSON, compressed.
    record_id: str

    @property
    def is_huge(self) -> bool:
        return len(self.words) > _MAX_USUAL_WORDS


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
    dealt = {"board": board.rows, "rules": rules.to_stored()}
    first_line = json.dumps(with_language(dealt, board.alphabet))
    second_line = json.dumps({"words": words, "common": common, "route": route})
    record = zlib.compress(f"{first_line}\n{second_line}".encode(), level=1)
    return _solution(board, words, common, rules, route, record)


def read_record(record: bytes) -> tuple[Board, Rules, Solution]:
    """Return everything that `solve_board` put in a record."""
    board, rules = read_board_and_rules(record)
    _, _, second_line = zlib.decompress(record).partition(b"\n")
    stored = json.loads(second_line)
    solution = _solution(board, stored["words"], stored["common"], rules, stored["route"], record)
    return board, rules, solution


def read_board_and_rules(record: bytes) -> tuple[Board, Rules]:
    """Return a record's board and rules without parsing its words."""
    first_line, _, _ = zlib.decompress(record).partition(b"\n")
    stored = json.loads(first_line)
    alphabet = Alphabet.from_info(stored.get("language"))
    return Board(stored["board"], alphabet), Rules.from_stored(stored["rules"])


class Deal:
    """A board with its rules and its solution. It never changes, so rounds can share one."""

    def __init__(
        self, board: Board, rules: Rules, solution: Solution, backend: Backend | None
    ) -> None:
        """A deal that will judge no guesses needs no `backend`."""
        self.board = board
        self.rules = rules
        self.solution = solution
        self.code = write_code(board, rules)
        self.packed_board = Packed(board.labels())  # It is encoded once, for every player.
        # Guesses are judged in the backend that the host chose, unless the board is huge.
        self._answers = None
        if backend and not solution.is_huge:
            self._answers = backend(list(solution.words), board.alphabet)
        self.extra_words: frozenset[str] = frozenset()  # They count, though no dictionary has them.
        self._goals = {rules.shortest: solution.goal}

    def with_words(self, words: Iterable[str]) -> Deal:
        """Return a deal in which these words count too. They must be on the board."""
        lacking = {word for word in words if not self.has_word(word)}
        if not lacking:
            return self
        deal = copy.copy(self)
        deal.extra_words = self.extra_words | lacking
        deal._goals = {}
        return deal

    def has_word(self, word: str) -> bool:
        if word in self.extra_words:
            return True
        if self._answers is None:
            return word in self.solution.words
        return self._answers.search(word) in _IS_WORD

    def goal(self, shortest: int) -> Goal:
        """Return the goal of a player whose words must have at least `shortest` letters."""
        if shortest not in self._goals:
            words, common = self.solution.words, self.solution.common
            self._goals[shortest] = Goal(words, common, self.rules, shortest, self.extra_words)
        return self._goals[shortest]


def _solution(
    board: Board,
    words: list[str],
    common: list[str],
    rules: Rules,
    route: list[RouteStop],
    record: bytes,
) -> Solution:
    word_set, common_set = WordSet(words, board.alphabet), WordSet(common, board.alphabet)
    goal = Goal(word_set, common_set, rules, rules.shortest)
    run_to_end(goal.result_fields())  # Most players need these, so the worker encodes them.
    record_id = hashlib.sha256(record).hexdigest()[:32]
    return Solution(word_set, common_set, goal, route, record, record_id)
