"""Searches for the highest-scoring board.

It keeps a pool of good boards, scores every board one change away from them, and keeps the best
again, until the pool stops changing. Then it starts over, with a larger pool.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, combinations, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from ....protocol.boggle.board import HOLE
from ...dictionary import Dictionary
from ..rules import Rules
from ..solving.bulk_scoring import score_boards
from .dice import Shape, StableRandom

# Small pools give a fair board at once. Large ones escape the local optima that trap small ones.
_POOL_SIZES = (1, 8, 64)
_LARGEST_POOL = 256
# Up to this many tiles, every change is tried. On a larger board, changes are sampled.
_EXHAUSTIVE_TILES = 36
_SAMPLED_TILES = 8
_SWAPS_PER_SAMPLED_TILE = 8
_TILES_PER_BATCH = 2_048

_PLACEHOLDER = "?"
_FIRST_SPARE_MARK = 0xE000  # Unicode leaves the characters from here on for private use.


class Best(NamedTuple):
    board: str
    points: int
    tried: int  # How many boards have been scored.


def search_best(
    dictionary: Dictionary[Any], shape: Shape, rules: Rules, random: StableRandom
) -> Iterator[Best]:
    """Yield the best board so far after each batch of boards. The search never ends."""
    best_board, most_points, tried = "", -1, 0
    search = _Search(dictionary, shape, rules, random)
    for pool_size in chain(_POOL_SIZES, repeat(_LARGEST_POOL)):
        for scored in search.climb(pool_size):
            tried += len(scored)
            points, board = max(scored)
            if points > most_points:
                best_board = search.printed(board)
                most_points = points
            yield Best(best_board, most_points, tried)


class _Search:
    """Hill climbing over boards. Each is held as a line of text, with one mark for each tile."""

    def __init__(
        self, dictionary: Dictionary[Any], shape: Shape, rules: Rules, random: StableRandom
    ) -> None:
        self._dictionary = dictionary
        self._shape = shape
        self._rules = rules
        self._random = random
        template = shape.text(_PLACEHOLDER * shape.size)
        self._tile_offsets = [i for i, mark in enumerate(template) if mark == _PLACEHOLDER]
        self._symmetries = _symmetries(template)
        self._batch_size = max(1, _TILES_PER_BATCH // shape.size)
        self._pairs = _marks_for_pairs(shape)
        alphabet = shape.language.alphabet
        self._marks = list(
            dict.fromkeys([*map(alphabet.capitalize, alphabet.letters), *self._pairs])
        )
        letters = Counter(face[0] for die in shape.dice for face in die if face != HOLE)
        [(self._commonest_letter, _)] = letters.most_common(1)

    def printed(self, board: str) -> str:
        """Return the board with its two-letter tiles written out."""
        for mark, pair in self._pairs.items():
            board = board.replace(mark, pair)
        return board

    def climb(self, pool_size: int) -> Iterator[list[tuple[int, str]]]:
        """Improve a random pool until it settles, and yield each batch of (points, board)."""
        pool: dict[str, int] = {}
        expanded: set[str] = set()
        candidates = [self._roll() for _ in range(pool_size)]
        while candidates:
            points_to_beat = min(pool.values()) if len(pool) == pool_size else -1
            contenders = [(points, board) for board, points in pool.items()]
            for start in range(0, len(candidates), self._batch_size):
                scored = self._score(candidates[start : start + self._batch_size])
                contenders += [entry for entry in scored if entry[0] > points_to_beat]
                yield scored
            pool = self._best_of(contenders, pool_size)
            new_boards = [board for board in pool if board not in expanded]
            expanded.update(new_boards)
            changed_boards = chain.from_iterable(map(self._changes, new_boards))
            candidates = list(dict.fromkeys(changed_boards))

    def _roll(self) -> str:
        """Return a random board. Two-letter faces are cut to one letter, and blanks are filled."""
        faces = [self._random.pick(die) for die in self._random.shuffled(self._shape.dice)]
        return self._shape.text([face[0].replace(HOLE, self._commonest_letter) for face in faces])

    def _score(self, boards: list[str]) -> list[tuple[int, str]]:
        lines = self.printed("\n".join(boards)).split("\n")
        tallies = score_boards(self._dictionary, lines, self._rules, language=self._shape.language)
        return [(tally.points, board) for tally, board in zip(tallies, boards, strict=True)]

    def _best_of(self, contenders: list[tuple[int, str]], count: int) -> dict[str, int]:
        """Return the best `count` boards with their points. Mirror images count as one board."""
        pool: dict[str, int] = {}
        for points, board in heapq.nlargest(count * len(self._symmetries), contenders):
            if len(pool) < count:
                canonical = min("".join(symmetry(board)) for symmetry in self._symmetries)
                pool[canonical] = points
        return pool

    def _changes(self, board: str) -> list[str]:
        """Return the boards that have one letter replaced, or two letters swapped."""
        offsets, pick = self._tile_offsets, self._random.pick
        if len(offsets) > _EXHAUSTIVE_TILES:
            chosen = [pick(offsets) for _ in range(_SAMPLED_TILES)]
            pairs = [sorted((offset, pick(offsets))) for offset in chosen * _SWAPS_PER_SAMPLED_TILE]
        else:
            chosen = offsets
            pairs = list(map(list, combinations(offsets, 2)))
        splits = [(board[:offset], board[offset + 1 :]) for offset in chosen]
        replaced = [head + mark + tail for head, tail in splits for mark in self._marks]
        swapped = [
            f"{board[:a]}{board[b]}{board[a + 1 : b]}{board[a]}{board[b + 1 :]}"
            for a, b in pairs
            if board[a] != board[b]
        ]
        return replaced + swapped


def _marks_for_pairs(shape: Shape) -> dict[str, str]:
    """Return the shape's two-letter tiles, each under the one character that stands for it.

    A pair takes the place of its first letter if no die has that letter alone, as with Qu.
    """
    faces = {face for die in shape.dice for face in die}
    pairs: dict[str, str] = {}
    for number, tile in enumerate(shape.two_letter_tiles):
        pair = shape.language.alphabet.capitalize(tile)
        is_taken = pair[0] in faces or pair[0] in pairs
        pairs[chr(_FIRST_SPARE_MARK + number) if is_taken else pair[0]] = pair
    # A pair that starts with another's mark comes later, so that it is not written out twice.
    return dict(sorted(pairs.items()))


def _symmetries(template: str) -> list[Callable[[str], tuple[str, ...]]]:
    """Return a function for each way to turn or mirror a board that is laid out like `template`.

    Each function takes a board's text and returns its characters in the new order.
    """
    width = template.index("/")
    grid = [list(range(start, start + width)) for start in range(0, len(template), width + 1)]
    grids = [grid]
    if len(grid) == width:
        grids.append([list(column) for column in zip(*grid, strict=True)])
    grids += [rows[::-1] for rows in grids]
    grids += [[row[::-1] for row in rows] for rows in grids]

    first_slash = width  # Slashes are all alike, so this one is copied to the end of every row.
    symmetries: list[Callable[[str], tuple[str, ...]]] = []
    for rows in grids:
        offsets = [offset for row in rows for offset in (*row, first_slash)]
        symmetries.append(itemgetter(*offsets[: len(template)]))
    return symmetries
