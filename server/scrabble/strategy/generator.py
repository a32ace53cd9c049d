"""Finds every legal play, by Appel and Jacobson's method of anchors and cross-checks.

An anchor is an empty square that touches a tile, or the centre of an empty board. Every play covers
one. A square's cross-check is the set of letters that make a word with the tiles on either side of
the row or column that is being searched.

The kernel's scrabble/plays.c does the same, and gives the same list.
"""

from collections import Counter
from collections.abc import Container, Iterator
from string import ascii_lowercase
from typing import Any, NamedTuple

from ....protocol.scrabble.board import CENTRE, EMPTY, EMPTY_BOARD, Play, run_through, squares_from
from ....protocol.scrabble.layout import SIDE, Layout
from ....protocol.scrabble.tiles import BINGO_POINTS, BLANK, KINDS, RACK_SIZE, VALUES, value_of
from ...dictionary import Dictionary, SearchResult
from ...dictionary.interface import Prefix
from ...dictionary.packed import PackedDictionary

_LETTER_VALUES = bytes(VALUES[letter] for letter in KINDS if letter != BLANK)


def find_plays(words: Dictionary[Any], board: str, layout: Layout, rack: str) -> list[Play]:
    """Return each legal way to lay tiles, once. A blank may stand for a letter on the rack."""
    if isinstance(words, PackedDictionary):
        return _find_in_kernel(words, board, layout, rack, best_only=False)
    plays: list[Play] = []
    for row in range(SIDE):
        plays += _Line(words, board, layout, row * SIDE, down=False).plays(rack)
    for column in range(SIDE):
        plays += _Line(words, board, layout, column, down=True).plays(rack)
    return plays


def best_plays(words: Dictionary[Any], board: str, layout: Layout, rack: str) -> list[Play]:
    """Return the highest-scoring play for each choice of tiles from the rack, the best first."""
    if isinstance(words, PackedDictionary):
        return ranked(_find_in_kernel(words, board, layout, rack, best_only=True))
    best: dict[str, Play] = {}
    for play in find_plays(words, board, layout, rack):
        if play.used not in best or play.score > best[play.used].score:
            best[play.used] = play
    return ranked(list(best.values()))


def ranked(plays: list[Play]) -> list[Play]:
    """Return the plays from the highest score to the lowest, with ties in a fixed order."""
    return sorted(plays, key=lambda play: (-play.score, play))


def kernel_board(board: str, layout: Layout) -> tuple[str, bytes, bytes, bytes]:
    """Return the board in the form that kernel/native.pyi describes."""
    return board, layout.letter_factors, layout.word_factors, _LETTER_VALUES


def _find_in_kernel(
    words: PackedDictionary, board: str, layout: Layout, rack: str, *, best_only: bool
) -> list[Play]:
    return list(map(Play._make, words.trie.plays(kernel_board(board, layout), rack, best_only)))


class _Square(NamedTuple):
    tile: str
    cross_check: Container[str]
    cross_value: int | None  # This is the value of the tiles on either side, if there are any.
    is_anchor: bool
    letter_factor: int
    word_factor: int


class _Line:
    """Finds the plays along one row or column. `start` and `offset` count from its first square."""

    def __init__(
        self, words: Dictionary[Any], board: str, layout: Layout, first_square: int, *, down: bool
    ) -> None:
        self._words = words
        self._board = board
        self._layout = layout
        self._down = down
        self._indices = squares_from(first_square, down)
        self._squares = [self._describe_square(index) for index in self._indices]

    def plays(self, rack: str) -> Iterator[Play]:
        for start in range(SIDE):
            # A word cannot start right after a tile.
            if start > 0 and self._squares[start - 1].tile != EMPTY:
                continue
            gaps = [square for square in self._squares[start:] if square.tile == EMPTY]
            if any(square.is_anchor for square in gaps[: len(rack)]):
                yield from self._plays_from(start, rack)

    def _describe_square(self, index: int) -> _Square:
        board = self._board
        tile = board[index]
        letter_factor = self._layout.letter_factors[index]
        word_factor = self._layout.word_factors[index]
        cross_word = "".join(board[square] for square in run_through(board, index, not self._down))
        if tile != EMPTY or len(cross_word) == 1:
            touches_a_tile = len(run_through(board, index, self._down)) > 1
            is_anchor = touches_a_tile or (index == CENTRE and board == EMPTY_BOARD)
            return _Square(tile, ascii_lowercase, None, is_anchor, letter_factor, word_factor)
        cross_check = {
            letter
            for letter in ascii_lowercase
            if SearchResult.WORD in self._words.search(cross_word.lower().replace(EMPTY, letter))
        }
        cross_value = value_of(cross_word.replace(EMPTY, ""))
        return _Square(tile, cross_check, cross_value, True, letter_factor, word_factor)

    def _plays_from(self, start: int, rack: str) -> list[Play]:
        squares = self._squares
        branches = self._words.branches
        rack_letters = rack.lower()
        tiles_left = Counter(rack_letters)
        found: list[Play] = []

        def extend(prefix: Prefix, word: str, covers_an_anchor: bool) -> None:
            """Find the plays that start with `word`, in which a small letter is a blank."""
            offset = start + len(word)
            if offset < SIDE and (tile := squares[offset].tile) != EMPTY:
                for longer in branches(prefix, tile.lower()):
                    extend(longer, word + tile, covers_an_anchor)
                return
            if prefix.ends_word and covers_an_anchor and len(word) > 1:
                play = self._score(start, word)
                if play:
                    found.append(play)
            if offset == SIDE:
                return
            square = squares[offset]
            covers_an_anchor = covers_an_anchor or square.is_anchor
            letters = square.cross_check if tiles_left[BLANK] else rack_letters
            for longer in branches(prefix, letters):
                letter = longer.letter
                if letter not in square.cross_check:
                    continue
                for from_rack, on_board in ((letter, letter.upper()), (BLANK, letter)):
                    if tiles_left[from_rack]:
                        tiles_left[from_rack] -= 1
                        extend(longer, word + on_board, covers_an_anchor)
                        tiles_left[from_rack] += 1

        extend(self._words.root(), "", False)
        return found

    def _score(self, start: int, word: str) -> Play | None:
        """Return the play with its score, or None if it was already found along its row."""
        word_value = 0
        word_factor = 1
        cross_score = 0
        makes_a_cross_word = False
        used = []
        for square, tile in zip(self._squares[start:], word, strict=False):
            if square.tile != EMPTY:
                word_value += VALUES[tile]
                continue
            tile_value = VALUES[tile] * square.letter_factor
            word_value += tile_value
            word_factor *= square.word_factor
            used.append(tile if tile.isupper() else BLANK)
            if square.cross_value is not None:
                cross_score += (square.cross_value + tile_value) * square.word_factor
                makes_a_cross_word = True
        # A single tile that makes a word each way is one play, which counts as going across.
        if self._down and makes_a_cross_word and len(used) == 1:
            return None
        score = word_value * word_factor + cross_score
        if len(used) == RACK_SIZE:
            score += BINGO_POINTS
        return Play(self._indices[start], self._down, word, score, "".join(sorted(used)))
