"""Checks where tiles may go, and scores them. Only the server checks that they make words.

A board is a string, row by row, with `.` for an empty square. A square is an index into it.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from .layout import SIDE, Layout
from .messages import Placed
from .tiles import BINGO_POINTS, RACK_SIZE, VALUES, as_rack

EMPTY = "."
EMPTY_BOARD = EMPTY * SIDE**2
CENTRE = SIDE**2 // 2
COLUMNS = "ABCDEFGHIJKLMNO"
_LONGEST_QUOTED_POSITION = 9
_LONGEST_QUOTED_WORD = 20

Tiles = Mapping[int, str]  # The tiles that a play adds, by square.


class IllegalPlayError(Exception):
    """Raised for a play that the rules forbid. The message tells the player why."""


class Play(NamedTuple):
    start: int
    down: bool
    word: str  # The full word, including the tiles that were already on the board.
    score: int
    used: str  # The tiles that the play takes from the rack, sorted.

    @property
    def position(self) -> str:
        return position_name(self.start, self.down)

    @property
    def squares(self) -> range:
        return squares_from(self.start, self.down)[: len(self.word)]

    def to_message(self) -> Placed:
        return Placed(position=self.position, word=self.word, score=self.score)

    def new_on(self, board: str) -> Tiles:
        """Return the tiles that the play adds to `board`."""
        laid = zip(self.squares, self.word, strict=True)
        return {square: tile for square, tile in laid if board[square] == EMPTY}

    def on(self, board: str) -> str:
        """Return `board` with the play made on it."""
        squares = list(board)
        squares[self.start : self.squares.stop : self.squares.step] = self.word
        return "".join(squares)


def position_name(square: int, down: bool = True) -> str:
    """Return the usual notation for a position: 8H goes across, and H8 goes down."""
    row, column = divmod(square, SIDE)
    return f"{COLUMNS[column]}{row + 1}" if down else f"{row + 1}{COLUMNS[column]}"


def read_position(text: str) -> tuple[int, bool]:
    """Return the square that `text` names, and whether the word goes down."""
    match = re.fullmatch("([A-O]?)(1[0-5]|0?[1-9])([A-O]?)", text.upper())
    # The column's letter must come either before the row's number or after it.
    if not match or bool(match[1]) == bool(match[3]):
        quoted = text[:_LONGEST_QUOTED_POSITION]
        raise IllegalPlayError(f"{quoted} is no square: rows are 1 to 15, and columns A to O")
    letter_before, number, letter_after = match.groups()
    row = int(number) - 1
    column = COLUMNS.index(letter_before or letter_after)
    return row * SIDE + column, bool(letter_before)


def squares_from(start: int, down: bool) -> range:
    """Return the squares from `start` to the edge of the board."""
    if down:
        return range(start, SIDE**2, SIDE)
    return range(start, start - start % SIDE + SIDE)


def run_through(board: str, square: int, down: bool) -> range:
    """Return `square` together with the unbroken run of tiles before and after it."""
    line = squares_from(square % SIDE if down else square - square % SIDE, down)
    first = last = line.index(square)
    while first > 0 and board[line[first - 1]] != EMPTY:
        first -= 1
    while last < SIDE - 1 and board[line[last + 1]] != EMPTY:
        last += 1
    return line[first : last + 1]


def new_tiles(board: str, start: int, down: bool, word: str) -> Tiles:
    """Return the tiles that `word` adds to the board, or raise IllegalPlayError.

    In `word`, a tile that is already on the board may be spelled out or written as `.`.
    """
    if not re.fullmatch("[A-Za-z.]+", word):
        raise IllegalPlayError("a word is spelled with the letters A to Z")
    squares = squares_from(start, down)
    if len(word) > len(squares):
        raise IllegalPlayError(f"{word[:_LONGEST_QUOTED_WORD].upper()} runs off the board")
    tiles = {}
    for square, letter in zip(squares, word, strict=False):
        existing = board[square].upper()
        if existing == letter == EMPTY:
            raise IllegalPlayError(f"there is no tile on {position_name(square)} to play through")
        if existing == EMPTY:
            tiles[square] = letter
        elif letter.upper() not in (existing, EMPTY):
            raise IllegalPlayError(f"{position_name(square)} has {existing}, not {letter.upper()}")
    if not tiles:
        raise IllegalPlayError("that adds no tile to the board")
    return tiles


def check_placing(board: str, tiles: Tiles) -> None:
    """Raise IllegalPlayError unless the tiles make a legal opening or touch an earlier tile."""
    if board == EMPTY_BOARD:
        if CENTRE not in tiles:
            raise IllegalPlayError(f"the first word must cover the centre, {position_name(CENTRE)}")
        if len(tiles) < 2:
            raise IllegalPlayError("the first word needs two letters or more")
    elif not any(_touches_a_tile(board, square) for square in tiles):
        raise IllegalPlayError("a word must touch a tile that is on the board")


def _touches_a_tile(board: str, square: int) -> bool:
    return any(len(run_through(board, square, down)) > 1 for down in (False, True))


def make_play(board: str, layout: Layout, tiles: Tiles, down: bool) -> tuple[Play, list[str]]:
    """Return the scored play and every word that it makes, with its main word first.

    `tiles` must come from `new_tiles`.
    """
    after = "".join(tiles.get(square, tile) for square, tile in enumerate(board))
    first = min(tiles)
    if len(tiles) == 1:
        # One tile may be given in either direction. It counts as across if it makes a word across.
        down = len(run_through(after, first, down=False)) == 1
    main_run = run_through(after, first, down)
    crossing = (run_through(after, square, not down) for square in sorted(tiles))
    runs = [main_run, *(run for run in crossing if len(run) > 1)]

    words = ["".join(after[square] for square in run) for run in runs]
    score = sum(_score_run(after, layout, tiles, run) for run in runs)
    if len(tiles) == RACK_SIZE:
        score += BINGO_POINTS
    return Play(main_run.start, down, words[0], score, as_rack(tiles.values())), words


def _score_run(board: str, layout: Layout, added: Tiles, run: range) -> int:
    """Return the score of one word. A premium square counts only under a tile that was added."""
    total = 0
    word_factor = 1
    for square in run:
        value = VALUES[board[square]]
        if square in added:
            value *= layout.letter_factors[square]
            word_factor *= layout.word_factors[square]
        total += value
    return total * word_factor
