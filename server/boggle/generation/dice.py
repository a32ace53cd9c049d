"""The shapes of boards, the dice that fill them, and random choices that a seed fixes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from random import Random
from typing import TypeVar

from ....protocol.boggle.board import HOLE, MAX_SIDE, Board
from ...errors import InputError

Item = TypeVar("Item")
Die = tuple[str, ...]  # Its faces, as they are printed.


def _dice(text: str) -> tuple[Die, ...]:
    """Parse dice that are separated by spaces. A face is a capital, a pair like Qu, or a dot."""
    return tuple(tuple(re.findall("[A-Z][a-z]?|[.]", die)) for die in text.split())


DICE_1987 = _dice("""
    AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY
    DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQuU HLNNRZ
""")
DICE_MASTER = _dice("""
    AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ CCNSTW CEIILT CEILPT CEIPST
    DDLNOR DHHLOR DHHNOT DHLNOR EIIITT EMOTTT ENSSSU FIPRSY GORRVW HIPRRY NOOTUW OOOTTU
""")
DICE_SUPER_BIG = _dice("""
    AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN AEILMN AEINOU AFIRSY
    BBJKXZ CCENST CDDLNN CEIITT CEIPST CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS EIILST
    EILPST EIO... EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU AnErHeInQuTh
""")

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
    has_qu: bool = True

    @classmethod
    def parse(cls, text: str) -> "Shape":
        """Return the shape for a text such as "4x5", "4" or "donut", or raise InputError."""
        name = text.strip().lower()
        if name in WORD_HUNT_SHAPES:
            return cls(name, WORD_HUNT_SHAPES[name], has_qu=False)
        size = re.fullmatch("([0-9]{1,3})(?: *[x\u00d7] *([0-9]{1,3}))?", name)
        height = width = 0
        if size:
            height = int(size[1])
            width = int(size[2]) if size[2] else height
        if not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
            raise InputError(
                f"'{text[:_LONGEST_QUOTED]}' is not a size; "
                f"give ROWSxCOLS up to {MAX_SIDE}x{MAX_SIDE}, "
                f"or {' or '.join(WORD_HUNT_SHAPES)}"
            )
        return cls(f"{height}x{width}", (_TILE * width,) * height)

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
        """Return the real set of dice for this size, or enough complete sets to fill the board."""
        if self.name == "6x6":
            dice = DICE_SUPER_BIG
        elif self.size <= len(DICE_1987):
            dice = DICE_1987
        else:
            dice = DICE_MASTER * ceil(self.size / len(DICE_MASTER))
        if self.has_qu:
            return dice
        return tuple(tuple(face[0] for face in die) for die in dice)

    def board(self, faces: Iterable[str]) -> Board:
        """Return the board that has `faces` in reading order. Spare faces are ignored."""
        unused = iter(faces)
        return Board([HOLE if mark == HOLE else next(unused) for mark in row] for row in self.rows)

    def text(self, faces: Sequence[str]) -> str:
        """Return the board on one line, as `read_board` reads it."""
        return self._template % tuple(faces[: self.size])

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
