"""Asks the kernel for the best moves of a position, and for where they lead."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from ....protocol.scrabble.board import Play
from ... import kernel
from ...dictionary import Dictionary
from ...dictionary.packed import PackedDictionary
from .generator import kernel_board
from .player_view import Choice, PlayerView


class Effort(NamedTuple):
    """Limits the search of an ending. It counts no seconds, so every machine plays alike."""

    depth: int  # The most turns in which a choice is searched.
    first_width: int  # The plays that are tried in the first of those turns.
    width: int  # The plays that are tried in each of the rest.
    budget: int  # The most positions to search for plays.


class Engine:
    def __init__(self, words: PackedDictionary, view: PlayerView) -> None:
        self.words = words
        self.view = view
        board = kernel_board(view.board, view.layout)
        self._grid = kernel.native.Grid(anagrams_of(words.trie), board)

    @classmethod
    def of(cls, words: Dictionary[Any], view: PlayerView) -> Engine | None:
        """Return an engine for this position, or None if the kernel does not hold the words."""
        return cls(words, view) if isinstance(words, PackedDictionary) else None

    def best_moves(self, leaves: kernel.native.Leaves, count: int) -> dict[Choice, float]:
        """Return the plays and swaps of most worth, each with its worth, the best first."""
        moves = self._grid.best_moves(self.view.rack, leaves, self.view.may_swap, count)
        return {_choice_of(move): worth for move, worth in moves}

    def best_worth(self, rack: str, leaves: kernel.native.Leaves, *, may_swap: bool) -> float:
        """Return the worth of a rack's best move on this board, or 0 if it has none."""
        moves = self._grid.best_moves(rack, leaves, may_swap, 1)
        return moves[0][1] if moves else 0.0

    def best_ending(self, effort: Effort) -> Choice:
        """Return the best move against one opponent, who must hold all the unseen tiles."""
        move, _gain = self._grid.best_ending(self.view.rack, self.view.unseen, effort)
        return _choice_of(move)

    def play_out(
        self, leaves: kernel.native.Leaves, choice: Choice, deals: tuple[str, ...]
    ) -> list[tuple[float, int, int]]:
        """Play on from a choice, once for each order of the unseen tiles.

        Return for each the points gained on the opponent, the tiles left in the bag, and the
        positions searched. An empty bag means that the game was played to its end.
        """
        move = choice if isinstance(choice, Play) else Play(0, False, "", 0, used=choice)
        return self._grid.play_out(self.view.rack, leaves, move, deals)


@lru_cache(maxsize=1)
def anagrams_of(trie: kernel.native.Trie) -> kernel.native.Anagrams:
    return kernel.native.Anagrams(trie)


def _choice_of(move: tuple[int, bool, str, int, str]) -> Choice:
    play = Play._make(move)
    return play if play.word else play.used
