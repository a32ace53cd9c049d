"""The shapes of boards, the dice that fill them, and random choices that a seed fixes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from random import Random
from typing import TypeVar

from ....protocol.boggle.board import HOLE, MAX_SIDE, Board
from ...errors import InputError
from ...language import Die, Language, english
from ...setting_values import suggest

Item = TypeVar("Item")

_LONGEST_QUOTED = 20
_TILE = "X"
WORD_HUNT_SHAPES = {
    "donut": (".XXX.", "XXXXX", "XX.XX", "XXXXX", ".XXX."),
    "cross": ("XX.XX", "XXXXX", ".XXX.", "XXXXX", "XX.XX"),
}


@dataclass(frozen=True)
class Shape:
    """The layout of a board's tiles and holes. A tile's place is its index in reading order."""

    name: str
    rows: tuple[str, ...]
    has_qu: bool = True  # Whether it has the language's two-letter tiles, such as Qu.
    language: Language = field(default_factory=english)

    @classmethod
    def parse(cls, text: str, language: Language | None = None) -> "Shape":
        """Return the shape for a text such as "4x5", "4" or "donut", or raise InputError."""
        name = text.strip().lower()
        language = language or english()
        if name in WORD_HUNT_SHAPES:
            return cls(name, WORD_HUNT_SHAPES[name], has_qu=False, language=language)
        size = re.fullmatch("([0-9]{1,3})(?: *[x\u00d7] *([0-9]{1,3}))?", name)
        height = width = 0
        if size:
            height = int(size[1])
            width = int(size[2]) if size[2] else height
        if not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
            raise InputError(
                f"'{text[:_LONGEST_QUOTED]}' is not a size; "
                f"give ROWSxCOLS up to {MAX_SIDE}x{MAX_SIDE}, "
                f"or {' or '.join(WORD_HUNT_SHAPES)}{suggest(name, WORD_HUNT_SHAPES)}"
            )
        return cls(f"{height}x{width}", (_TILE * width,) * height, language=language)

    @cached_property
    def size(self) -> int:
        """Return the number of tiles."""
        return "".join(self.rows).count(_TILE)

    @cached_property
    def neighbours(self) -> list[list[int]]:
        """Return, for each place, the places that touch it."""
        board = Board(self.rows)
        places = {cell: place for place, cell in enumerate(board.tiles)}
        return [[places[other] for other in board.neighbours(cell)] for cell in places]

    @cached_property
    def dice(self) -> tuple[Die, ...]:
        """Return the language's dice for this size, or enough complete sets to fill the board."""
        sets = self.language.dice
        if self.name == "6x6" and "6x6" in sets:
            dice = sets["6x6"]
        elif self.size <= len(sets["4x4"]):
            dice = sets["4x4"]
        else:
            one_set = sets.get("5x5", sets["4x4"])  # A user's language may have only 16 dice.
            dice = one_set * ceil(self.size / len(one_set))
        if self.has_qu:
            return dice
        return tuple(tuple(face[0] for face in die) for die in dice)

    @property
    def two_letter_tiles(self) -> tuple[str, ...]:
        """Return the pairs of letters that take one tile when a word is planted."""
        return self.language.two_letter_tiles if self.has_qu else ()

    def tiles_of(self, word: str) -> list[str]:
        """Return the tiles that spell `word`."""
        return self._tile_pattern.findall(word)

    def faces_of(self, word: str) -> list[str]:
        """Return the tiles that spell `word`, as they are printed."""
        return list(map(self.language.alphabet.capitalize, self.tiles_of(word)))

    def has_room_for(self, word: str) -> bool:
        if len(word) <= self.size:
            return True
        # This is asked of whole word lists, and few long words are worth splitting into tiles.
        for pair in self.two_letter_tiles:
            if pair in word:
                return len(self.tiles_of(word)) <= self.size
        return False

    def board(self, faces: Iterable[str]) -> Board:
        """Return the board that has `faces` in reading order. Spare faces are ignored."""
        unused = iter(faces)
        rows = [[HOLE if mark == HOLE else next(unused) for mark in row] for row in self.rows]
        return Board(rows, self.language.alphabet)

    def text(self, faces: Sequence[str]) -> str:
        """Return the board on one line, as `read_board` reads it."""
        return self._template % tuple(faces[: self.size])

    @cached_property
    def _tile_pattern(self) -> re.Pattern[str]:
        return re.compile("|".join([*map(re.escape, self.two_letter_tiles), "."]))

    @cached_property
    def _template(self) -> str:
        layout = "/".join(self.rows)
        if len(self.rows) == 1:
            layout += "/"  # Without a slash, a single row would be read as a square.
        return layout.replace(_TILE, "%s")


class StableRandom:
    """Random choices that are the same for a seed in every version of Python.

    Python promises this for `random()`, but not for `choice` or `shuffle`.
    """

    def __init__(self, seed: int | None) -> None:
        self.fraction = Random(seed).random

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())
