"""Where tiles may go, and what they score. Whether they make words is for the server to say.

A board is a string, row by row, with `.` for an empty square. A square is an index into it.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from .layout import SIDE, Layout
from .tiles import BINGO_POINTS, RACK_SIZE, VALUES, as_rack

EMPTY = "."
EMPTY_BOARD = EMPTY * SIDE**2
CENTRE = SIDE**2 // 2
COLUMNS = "ABCDEFGHIJKLMNO"

Tiles = Mapping[int, str]  # New ones, by square.


class IllegalPlayError(Exception):
    """The message says why, to the player."""


class Play(NamedTuple):
    start: int
    down: bool
    word: str  # In full, with the tiles that it runs through.
    score: int
    used: str  # What it takes from the rack, in order.

    @property
    def position(self) -> str:
        return position_name(self.start, self.down)

    @property
    def squares(self) -> range:
        return squares_from(self.start, self.down)[: len(self.word)]

    def new_on(self, board: str) -> Tiles:
        laid = zip(self.squares, self.word, strict=True)
        return {square: tile for square, tile in laid if board[square] == EMPTY}

    def on(self, board: str) -> str:
        squares = list(board)
        squares[self.start : self.squares.stop : self.squares.step] = self.word
        return "".join(squares)


def position_name(square: int, down: bool = True) -> str:
    """8H is across, and H8 is down."""
    row, column = divmod(square, SIDE)
    return f"{COLUMNS[column]}{row + 1}" if down else f"{row + 1}{COLUMNS[column]}"


def read_position(text: str) -> tuple[int, bool]:
    """The square, and whether the word goes down."""
    parts = re.fullmatch("([A-O]?)(1[0-5]|0?[1-9])([A-O]?)", text.upper())
    if not parts or bool(parts[1]) == bool(parts[3]):
        raise IllegalPlayError(f"{text[:9]} is no square: rows are 1 to 15, and columns A to O")
    return (int(parts[2]) - 1) * SIDE + COLUMNS.index(parts[1] or parts[3]), bool(parts[1])


def squares_from(start: int, down: bool) -> range:
    """As far as the edge."""
    return range(start, SIDE**2, SIDE) if down else range(start, start - start % SIDE + SIDE)


def run_through(board: str, square: int, down: bool) -> range:
    """`square`, and the unbroken tiles before and after it."""
    line = squares_from(square % SIDE if down else square - square % SIDE, down)
    first = last = line.index(square)
    while first > 0 and board[line[first - 1]] != EMPTY:
        first -= 1
    while last < SIDE - 1 and board[line[last + 1]] != EMPTY:
        last += 1
    return line[first : last + 1]


def new_tiles(board: str, start: int, down: bool, word: str) -> Tiles:
    """In `word`, a tile that is on the board already may be spelled out, or be a `.`."""
    if not re.fullmatch("[A-Za-z.]+", word):
        raise IllegalPlayError("a word is spelled with the letters A to Z")
    squares, tiles = squares_from(start, down), {}
    if len(word) > len(squares):
        raise IllegalPlayError(f"{word[:20].upper()} runs off the board")
    for square, letter in zip(squares, word, strict=False):
        there = board[square].upper()
        if there == letter == EMPTY:
            raise IllegalPlayError(f"there is no tile on {position_name(square)} to play through")
        if there == EMPTY:
            tiles[square] = letter
        elif letter.upper() not in (there, EMPTY):
            raise IllegalPlayError(f"{position_name(square)} has {there}, not {letter.upper()}")
    if not tiles:
        raise IllegalPlayError("that adds no tile to the board")
    return tiles


def check_placing(board: str, tiles: Tiles) -> None:
    if board == EMPTY_BOARD:
        if CENTRE not in tiles:
            raise IllegalPlayError(f"the first word must cover the centre, {position_name(CENTRE)}")
        if len(tiles) < 2:
            raise IllegalPlayError("the first word needs two letters or more")
    elif all(len(run_through(board, at, down)) == 1 for at in tiles for down in (False, True)):
        raise IllegalPlayError("a word must touch a tile that is on the board")


def make_play(board: str, layout: Layout, tiles: Tiles, down: bool) -> tuple[Play, list[str]]:
    """The play, and every word that it makes, its own first. `tiles` are from `new_tiles`."""
    after, first = "".join(tiles.get(at, tile) for at, tile in enumerate(board)), min(tiles)
    if len(tiles) == 1:  # It may be given either way, and is named across if it can be.
        down = len(run_through(after, first, False)) == 1
    crossing = (run_through(after, square, not down) for square in sorted(tiles))
    runs = [run_through(after, first, down), *(run for run in crossing if len(run) > 1)]

    def score(run: range) -> int:
        total, factor = 0, 1
        for square in run:
            is_new = square in tiles
            total += VALUES[after[square]] * (layout.letter_factors[square] if is_new else 1)
            factor *= layout.word_factors[square] if is_new else 1
        return total * factor

    words = ["".join(after[square] for square in run) for run in runs]
    points = sum(map(score, runs)) + BINGO_POINTS * (len(tiles) == RACK_SIZE)
    return Play(runs[0].start, down, words[0], points, as_rack(tiles.values())), words
