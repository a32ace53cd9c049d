"""Looks ahead once the bag is empty and both racks are known, if there is no kernel.

The search is negamax with alpha-beta pruning and iterative deepening. The kernel has a far deeper
one, in scrabble/ending.c.
"""

import math
from contextlib import suppress
from typing import Any

from ....protocol.scrabble.board import Play
from ....protocol.scrabble.layout import Layout
from ....protocol.scrabble.tiles import BLANK, value_of, without
from ...dictionary import Dictionary
from .generator import best_plays, find_plays, ranked

# The budget counts positions, not seconds, so that a seed gives the same game on any machine.
_BUDGET = 12
_COST_FACTOR_OF_A_BLANK = 5
_MAX_DEPTH = 6
_PLAYS_FOLLOWED = 12  # This many are tried from each position, besides a pass.
_EXTRA_FIRST_PLAYS = 30


class _OutOfBudgetError(Exception):
    """The search has generated the plays of as many positions as it may."""


class Endgame:
    def __init__(self, words: Dictionary[Any], layout: Layout) -> None:
        self._words = words
        self._layout = layout
        self._budget = _BUDGET
        self._candidates_by_position: dict[tuple[str, str], list[Play]] = {}

    def best_play(self, board: str, rack: str, other_rack: str) -> Play | None:
        """Return the best play that the budget allows it to find, or None for a pass."""
        candidates = self._candidates(board, rack)
        # A play that scores less with the same tiles may keep the other player from going out.
        extra = ranked(find_plays(self._words, board, self._layout, rack))[:_EXTRA_FIRST_PLAYS]
        first_plays = list(dict.fromkeys(candidates + extra))
        self._candidates_by_position[board, rack] = first_plays

        best = None
        with suppress(_OutOfBudgetError):
            for depth in range(1, _MAX_DEPTH + 1):
                _, best = self._search(board, rack, other_rack, depth, -math.inf, math.inf)
                if best:
                    # Trying it first at the next depth prunes more of the other plays.
                    first_plays.remove(best)
                    first_plays.insert(0, best)
        return best

    def _search(
        self, board: str, rack: str, other_rack: str, depth: int, alpha: float, beta: float
    ) -> tuple[float, Play | None]:
        """Return how much the player to move gains on the other, and the play that does it.

        The gain is exact only if it lies between `alpha` and `beta`. A play of None is a pass.
        """
        if depth == 0:
            return value_of(other_rack) - value_of(rack), None
        moves: list[Play | None] = [*self._candidates(board, rack)]
        if depth > 1 or not moves:
            moves.append(None)

        best_gain, best = -math.inf, None
        for play in moves:
            score = play.score if play else 0
            leave = without(rack, play.used) if play else rack
            if not leave:
                # Going out ends the game, and earns twice the value of the other rack.
                gain: float = score + 2 * value_of(other_rack)
            else:
                # The board is not looked at when the depth runs out, so it need not be built.
                next_board = play.on(board) if play and depth > 1 else board
                reply_alpha = score - beta
                reply_beta = score - max(alpha, best_gain)
                reply_gain, _ = self._search(
                    next_board, other_rack, leave, depth - 1, reply_alpha, reply_beta
                )
                gain = score - reply_gain
            if gain > best_gain:
                best_gain, best = gain, play
            if best_gain >= beta:
                break
        return best_gain, best

    def _candidates(self, board: str, rack: str) -> list[Play]:
        """Return the plays to try: going out first, then by score plus the value of tiles used."""
        if (board, rack) not in self._candidates_by_position:
            if self._budget <= 0:
                raise _OutOfBudgetError
            self._budget -= _COST_FACTOR_OF_A_BLANK ** rack.count(BLANK)
            plays = best_plays(self._words, board, self._layout, rack)
            plays.sort(key=lambda play: (play.used != rack, -play.score - value_of(play.used)))
            self._candidates_by_position[board, rack] = plays[:_PLAYS_FOLLOWED]
        return self._candidates_by_position[board, rack]
