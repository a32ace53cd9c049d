"""Searches for the highest-scoring board.

It keeps a pool of good boards, scores every board one change away from them, and keeps the best
again, until the pool stops changing. Then it starts over, with a larger pool.
"""

import heapq
from collections.abc import Callable, Iterator
from itertools import chain, combinations, repeat
from operator import itemgetter
from string import ascii_uppercase
from typing import Any, NamedTuple

from ....protocol.boggle.board import HOLE
from ...dictionary import Dictionary
from ..rules import Rules
from ..solving.bulk_scoring import score_boards
from .dice import Shape, StableRandom

# Small pools give a fair board at once. Large ones get past the boards that trap small ones.
_POOL_SIZES = (1, 8, 64)
_LARGEST_POOL = 256
# Up to this many tiles, every change is tried. Beyond it, some are picked at random.
_EXHAUSTIVE_TILES = 36
_TILES_PER_BATCH = 2_048


class Best(NamedTuple):
    board: str
    points: int
    tried: int  # How many boards have been scored.


def search_best(
    dictionary: Dictionary[Any], shape: Shape, rules: Rules, chance: StableRandom
) -> Iterator[Best]:
    """Yields the best so far, often and for ever."""
    best_board, most_points, tried = "", -1, 0
    search = _Search(dictionary, shape, rules, chance)
    for pool_size in chain(_POOL_SIZES, repeat(_LARGEST_POOL)):
        for scored in search.climb(pool_size):
            tried += len(scored)
            points, board = max(scored)
            if points > most_points:
                best_board = board.replace("Q", "Qu") if shape.has_qu else board
                most_points = points
            yield Best(best_board, most_points, tried)


class _Search:
    """A board is its line of text, with one capital for each tile."""

    def __init__(
        self, dictionary: Dictionary[Any], shape: Shape, rules: Rules, chance: StableRandom
    ) -> None:
        self._dictionary, self._shape, self._rules, self._chance = dictionary, shape, rules, chance
        blank = shape.text("?" * shape.size)
        self._offsets = [offset for offset, mark in enumerate(blank) if mark == "?"]
        self._symmetries = _symmetries(blank)
        self._batch = max(1, _TILES_PER_BATCH // shape.size)

    def climb(self, pool_size: int) -> Iterator[list[tuple[int, str]]]:
        """Yields each batch of boards with their points."""
        pool: dict[str, int] = {}
        spent: set[str] = set()
        candidates = [self._roll() for _ in range(pool_size)]
        while candidates:
            floor = min(pool.values()) if len(pool) == pool_size else -1
            contenders = [(points, board) for board, points in pool.items()]
            for start in range(0, len(candidates), self._batch):
                scored = self._score(candidates[start : start + self._batch])
                contenders += [entry for entry in scored if entry[0] > floor]
                yield scored
            pool = self._best_of(contenders, pool_size)
            fresh = [board for board in pool if board not in spent]
            spent.update(fresh)
            candidates = list(dict.fromkeys(chain.from_iterable(map(self._changes, fresh))))

    def _roll(self) -> str:
        dice = self._chance.shuffled(self._shape.dice)
        return self._shape.text([self._chance.pick(die)[0].replace(HOLE, "E") for die in dice])

    def _score(self, boards: list[str]) -> list[tuple[int, str]]:
        tallies = score_boards(self._dictionary, boards, self._rules, qu=self._shape.has_qu)
        return list(zip(map(itemgetter(0), tallies), boards, strict=True))

    def _best_of(self, contenders: list[tuple[int, str]], count: int) -> dict[str, int]:
        """A board and its mirror images take one place between them."""
        pool: dict[str, int] = {}
        for points, board in heapq.nlargest(count * len(self._symmetries), contenders):
            if len(pool) < count:
                pool[min("".join(image(board)) for image in self._symmetries)] = points
        return pool

    def _changes(self, board: str) -> list[str]:
        """The boards with one letter replaced, or two swapped."""
        offsets, pick = self._offsets, self._chance.pick
        if len(offsets) > _EXHAUSTIVE_TILES:
            places = [pick(offsets) for _ in range(8)]
            pairs = [sorted((place, pick(offsets))) for place in places * 8]
        else:
            places, pairs = offsets, list(map(list, combinations(offsets, 2)))
        ends = [(board[:place], board[place + 1 :]) for place in places]
        return [head + letter + tail for head, tail in ends for letter in ascii_uppercase] + [
            f"{board[:a]}{board[b]}{board[a + 1 : b]}{board[a]}{board[b + 1 :]}"
            for a, b in pairs
            if board[a] != board[b]
        ]


def _symmetries(blank: str) -> list[Callable[[str], tuple[str, ...]]]:
    """Functions that give a board's characters as turned and mirrored, where its shape allows."""
    width = blank.index("/")
    grid = [list(range(start, start + width)) for start in range(0, len(blank), width + 1)]
    grids = [grid, [list(column) for column in zip(*grid, strict=True)]][: 1 + (len(grid) == width)]
    grids += [each[::-1] for each in grids]
    grids += [[row[::-1] for row in each] for each in grids]
    # Each row is followed by a slash, and the first slash will do for all.
    orders = [[offset for row in each for offset in (*row, width)][: len(blank)] for each in grids]
    return [itemgetter(*order) for order in orders]
