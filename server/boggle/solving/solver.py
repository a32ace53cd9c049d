"""Finds the words on a board: in C if the dictionary is packed, and else by backtracking."""

from itertools import product
from typing import Any

from ....protocol.boggle.board import WILDCARD, Board, Cell, Path
from ...dictionary import Dictionary
from ...dictionary.lexicon import Lexicon
from ...dictionary.packed import is_packed_in
from .backtracking import BudgetError, backtrack

# This is a few seconds' work, and is enough for a 20x20 of nothing but wildcards.
_KERNEL_STEPS = 1_500_000_000
_KERNEL_STEPS_FROM_EACH_TILE = 4 * _KERNEL_STEPS
# With this many wildcards or more, backtracking is slow enough to keep a player waiting.
_MANY_WILDCARDS = 3


def dictionary_for(lexicon: Lexicon, board: Board) -> Dictionary[Any]:
    """Return the dictionary that the host chose, or the fastest if there are many wildcards."""
    return lexicon.fastest if board.letter_counts[WILDCARD] >= _MANY_WILDCARDS else lexicon.chosen


def solve(dictionary: Dictionary[Any], board: Board, shortest: int) -> dict[str, Path]:
    """Return every word of `shortest` letters or more, in code-point order, with one path each.

    Raise BudgetError if the board needs too much work.
    """
    if is_packed_in(dictionary, board.alphabet):
        if found := dictionary.trie.paths(_for_kernel(board), shortest, _KERNEL_STEPS):
            return dict(zip(*found, strict=True))
        _check_backtracking_is_worthwhile(board, _KERNEL_STEPS)
    return next(backtrack(dictionary, board, shortest, [board.tiles]))


def words_by_start(
    dictionary: Dictionary[Any], board: Board, shortest: int
) -> dict[Cell, list[str]]:
    """Return, for each tile, the words that can start on it, in code-point order."""
    if is_packed_in(dictionary, board.alphabet):
        steps = _KERNEL_STEPS_FROM_EACH_TILE
        if found := dictionary.trie.starts(_for_kernel(board), shortest, steps):
            words: dict[Cell, list[str]] = {cell: [] for cell in board.tiles}
            for word, cell in zip(*found, strict=True):
                words[cell].append(word)
            return words
        _check_backtracking_is_worthwhile(board, steps)
    searches = backtrack(dictionary, board, shortest, ([cell] for cell in board.tiles))
    return dict(zip(board.tiles, map(list, searches), strict=True))


def _check_backtracking_is_worthwhile(board: Board, steps: int) -> None:
    """Raise BudgetError unless backtracking is worth trying after the kernel has given up.

    The kernel searches backward and Python searches forward, so a board that is too hard for one
    may be easy for the other.
    """
    if board.letter_counts[WILDCARD] >= _MANY_WILDCARDS:
        raise BudgetError.after(steps)


def _for_kernel(board: Board) -> tuple[int, int, str, tuple[Cell, ...]]:
    """Return the board in the form that kernel/native.pyi describes."""
    tiles = "".join([tile.ljust(2) for row in board.rows for tile in row])
    cells = tuple(product(range(board.height), range(board.width)))
    return board.height, board.width, tiles, cells
