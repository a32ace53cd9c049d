"""Finds the words on a board: in C if the dictionary is packed, and else by backtracking."""

from itertools import product
from typing import Any

from ....protocol.boggle.board import WILDCARD, Board, Cell, Path
from ...dictionary import Dictionary
from ...dictionary.lexicon import Lexicon
from ...dictionary.packed import PackedDictionary
from .backtracking import BudgetError, backtrack

# A few seconds' work, which admits a 20x20 of nothing but wildcards.
_KERNEL_STEPS = 1_500_000_000
_KERNEL_STEPS_FROM_EACH_TILE = 4 * _KERNEL_STEPS
# From here on, backtracking keeps a player waiting.
_MANY_WILDCARDS = 3


def dictionary_for(lexicon: Lexicon, board: Board) -> Dictionary[Any]:
    return lexicon.fastest if board.letter_counts[WILDCARD] >= _MANY_WILDCARDS else lexicon.chosen


def solve(dictionary: Dictionary[Any], board: Board, shortest: int) -> dict[str, Path]:
    """Every word of `shortest` letters or more, in alphabetical order, with a path for each."""
    if isinstance(dictionary, PackedDictionary):
        if found := dictionary.trie.paths(_for_kernel(board), shortest, _KERNEL_STEPS):
            return dict(zip(*found, strict=True))
        _give_up_unless_backtracking_may_do(board, _KERNEL_STEPS)
    return next(backtrack(dictionary, board, shortest, [board.tiles]))


def words_by_start(
    dictionary: Dictionary[Any], board: Board, shortest: int
) -> dict[Cell, list[str]]:
    """For each tile, the words that can start on it, in alphabetical order."""
    if isinstance(dictionary, PackedDictionary):
        steps = _KERNEL_STEPS_FROM_EACH_TILE
        if found := dictionary.trie.starts(_for_kernel(board), shortest, steps):
            words: dict[Cell, list[str]] = {cell: [] for cell in board.tiles}
            for word, cell in zip(*found, strict=True):
                words[cell].append(word)
            return words
        _give_up_unless_backtracking_may_do(board, steps)
    searches = backtrack(dictionary, board, shortest, ([cell] for cell in board.tiles))
    return dict(zip(board.tiles, map(list, searches), strict=True))


def _give_up_unless_backtracking_may_do(board: Board, steps: int) -> None:
    """The kernel searches backward and Python forward, so a maze can stop just one of them."""
    if board.letter_counts[WILDCARD] >= _MANY_WILDCARDS:
        raise BudgetError.after(steps)


def _for_kernel(board: Board) -> tuple[int, int, str, tuple[Cell, ...]]:
    tiles = "".join([tile.ljust(2) for row in board.rows for tile in row])
    cells = tuple(product(range(board.height), range(board.width)))
    return board.height, board.width, tiles, cells
