"""Looks ahead once the bag is empty and both racks are known: alpha-beta, ever deeper."""

import math
import operator
from contextlib import suppress
from functools import partial
from typing import Any

from ...protocol.scrabble.board import Play
from ...protocol.scrabble.layout import Layout
from ...protocol.scrabble.tiles import value_of, without
from ..dictionary import Dictionary
from ..dictionary.packed import PackedDictionary
from .generator import best_plays, find_plays, ranked

# Positions, not seconds, so that a seed gives the same game on any machine.
_BUDGET, _BUDGET_WITHOUT_KERNEL = 1500, 12
_COST_OF_A_BLANK = 5
_DEEPEST = 6
_WIDTH = 12  # The plays that are followed up from a position, besides a pass.
_EXTRA_FIRST_PLAYS = 30


class _OutOfBudgetError(Exception):
    pass


class Endgame:
    def __init__(self, words: Dictionary[Any], layout: Layout) -> None:
        self._words, self._layout = words, layout
        self._budget = _BUDGET if isinstance(words, PackedDictionary) else _BUDGET_WITHOUT_KERNEL
        self._known: dict[tuple[str, str], list[Play]] = {}

    def best(self, board: str, mine: str, theirs: str) -> Play | None:
        """None is a pass."""
        best, likeliest = None, self._plays(board, mine)
        # A lesser play with the same tiles may block the other's way out.
        others = ranked(find_plays(self._words, board, self._layout, mine))[:_EXTRA_FIRST_PLAYS]
        self._known[board, mine] = list(dict.fromkeys(likeliest + others))
        with suppress(_OutOfBudgetError):
            for depth in range(1, _DEEPEST + 1):
                _, best = self._search(board, mine, theirs, depth, -math.inf, math.inf)
                # Tried first next time, it cuts the search of the others short.
                self._known[board, mine].sort(key=partial(operator.ne, best))
        return best

    def _search(
        self, board: str, mine: str, theirs: str, depth: int, floor: float, ceiling: float
    ) -> tuple[float, Play | None]:
        """What the mover gains on the other from here, if that is between the bounds, and how."""
        if depth == 0:
            return value_of(theirs) - value_of(mine), None
        most, best = -math.inf, None
        plays = self._plays(board, mine)
        for play in [*plays, None] if depth > 1 or not plays else plays:
            score, kept = (play.score, without(mine, play.used)) if play else (0, mine)
            if not kept:
                gain: float = score + 2 * value_of(theirs)
            else:
                after = play.on(board) if play and depth > 1 else board
                bounds = score - ceiling, score - max(floor, most)
                gain = score - self._search(after, theirs, kept, depth - 1, *bounds)[0]
            if gain > most:
                most, best = gain, play
            if most >= ceiling:
                break
        return most, best

    def _plays(self, board: str, rack: str) -> list[Play]:
        """The likeliest first: going out, and then scoring while shedding dear tiles."""
        if (board, rack) not in self._known:
            if self._budget <= 0:
                raise _OutOfBudgetError
            self._budget -= _COST_OF_A_BLANK ** rack.count("?")
            plays = best_plays(self._words, board, self._layout, rack)
            plays.sort(key=lambda play: (play.used != rack, -play.score - value_of(play.used)))
            self._known[board, rack] = plays[:_WIDTH]
        return self._known[board, rack]
