"""Finds every legal play, by Appel and Jacobson's anchors and cross-checks.

The kernel's plays.c does the same, and gives the same list.
"""

from collections import Counter
from collections.abc import Container, Iterator
from string import ascii_lowercase
from typing import Any, NamedTuple

from ...protocol.scrabble.board import CENTRE, EMPTY, EMPTY_BOARD, Play, run_through, squares_from
from ...protocol.scrabble.layout import SIDE, Layout
from ...protocol.scrabble.tiles import BINGO_POINTS, BLANK, KINDS, RACK_SIZE, VALUES, value_of
from ..dictionary import Dictionary, SearchResult
from ..dictionary.interface import Prefix
from ..dictionary.packed import PackedDictionary

_LETTER_VALUES = bytes(VALUES[letter] for letter in KINDS if letter != BLANK)


def find_plays(words: Dictionary[Any], board: str, layout: Layout, rack: str) -> list[Play]:
    """Each way of laying tiles comes once. A blank may stand for a letter that the rack has."""
    if isinstance(words, PackedDictionary):
        return _ask_kernel(words, board, layout, rack, best_only=False)
    lines = [(squares_from(row * SIDE, False), False) for row in range(SIDE)]
    lines += [(squares_from(column, True), True) for column in range(SIDE)]
    return [
        play for line, down in lines for play in _Line(words, board, layout, line, down).plays(rack)
    ]


def best_plays(words: Dictionary[Any], board: str, layout: Layout, rack: str) -> list[Play]:
    """For each choice of tiles from the rack, the play that scores most with them. Best first."""
    if isinstance(words, PackedDictionary):
        return ranked(_ask_kernel(words, board, layout, rack, best_only=True))
    best: dict[str, Play] = {}
    for play in find_plays(words, board, layout, rack):
        if play.used not in best or play.score > best[play.used].score:
            best[play.used] = play
    return ranked(list(best.values()))


def ranked(plays: list[Play]) -> list[Play]:
    return sorted(plays, key=lambda play: (-play.score, play))


def _ask_kernel(
    words: PackedDictionary, board: str, layout: Layout, rack: str, *, best_only: bool
) -> list[Play]:
    factors = layout.letter_factors, layout.word_factors
    return list(map(Play._make, words.trie.plays(board, *factors, _LETTER_VALUES, rack, best_only)))


class _Square(NamedTuple):
    tile: str
    letters: Container[str]  # Those that make a word with the tiles on either side of the line.
    cross_value: int | None  # Of those tiles, if there are any.
    is_anchor: bool  # A word must cover one.
    letter_factor: int
    word_factor: int


class _Line:
    """A row or a column."""

    def __init__(
        self, words: Dictionary[Any], board: str, layout: Layout, squares: range, down: bool
    ) -> None:
        self._words, self._board, self._layout = words, board, layout
        self._indices, self._down = squares, down
        self._squares = list(map(self._survey, squares))

    def plays(self, rack: str) -> Iterator[Play]:
        for start in range(SIDE):
            if start and self._squares[start - 1].tile != EMPTY:
                continue
            gaps = [square for square in self._squares[start:] if square.tile == EMPTY]
            if any(square.is_anchor for square in gaps[: len(rack)]):
                yield from self._plays_from(start, rack)

    def _survey(self, at: int) -> _Square:
        board, factors = self._board, (self._layout.letter_factors, self._layout.word_factors)
        letter_factor, word_factor = (each[at] for each in factors)
        across = "".join(board[square] for square in run_through(board, at, not self._down))
        if board[at] != EMPTY or across == EMPTY:
            touches = len(run_through(board, at, self._down)) > 1
            is_anchor = touches or (at == CENTRE and board == EMPTY_BOARD)
            return _Square(board[at], ascii_lowercase, None, is_anchor, letter_factor, word_factor)
        letters = {
            letter
            for letter in ascii_lowercase
            if SearchResult.WORD in self._words.search(across.lower().replace(EMPTY, letter))
        }
        value = value_of(across.replace(EMPTY, ""))
        return _Square(EMPTY, letters, value, True, letter_factor, word_factor)

    def _plays_from(self, start: int, rack: str) -> list[Play]:
        squares, branches, left = self._squares, self._words.branches, Counter(rack.lower())
        found: list[Play] = []

        def note(word: str) -> None:
            if play := self._scored(start, word):
                found.append(play)

        def extend(prefix: Prefix, word: str, is_anchored: bool) -> None:
            at = start + len(word)
            if at < SIDE and (tile := squares[at].tile) != EMPTY:
                for longer in branches(prefix, tile.lower()):
                    extend(longer, word + tile, is_anchored)
                return
            if prefix.ends_word and is_anchored and len(word) > 1:
                note(word)
            if at == SIDE:
                return
            square = squares[at]
            is_anchored |= square.is_anchor
            for longer in branches(prefix, square.letters if left[BLANK] else rack.lower()):
                letter = longer.letter
                if letter in square.letters:
                    for taken, shown in ((letter, letter.upper()), (BLANK, letter)):
                        if left[taken]:
                            left[taken] -= 1
                            extend(longer, word + shown, is_anchored)
                            left[taken] += 1

        extend(self._words.root(), "", False)
        return found

    def _scored(self, start: int, word: str) -> Play | None:
        """None for a single tile that also makes a word across, and so is found there."""
        total, factor, crossing, used, crosses = 0, 1, 0, [], False
        for square, tile in zip(self._squares[start:], word, strict=False):
            if square.tile != EMPTY:
                total += VALUES[tile]
                continue
            value = VALUES[tile] * square.letter_factor
            total, factor = total + value, factor * square.word_factor
            used.append(tile if tile.isupper() else BLANK)
            if square.cross_value is not None:
                crossing += (square.cross_value + value) * square.word_factor
                crosses = True
        if self._down and crosses and len(used) == 1:
            return None
        score = total * factor + crossing + BINGO_POINTS * (len(used) == RACK_SIZE)
        return Play(self._indices[start], self._down, word, score, "".join(sorted(used)))
