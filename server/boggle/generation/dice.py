"""The shapes of boards, the dice that fill them, and chance that is the same everywhere."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TypeVar

from ....protocol.boggle.board import HOLE, MAX_SIDE, Board
from ...errors import InputError

Item = TypeVar("Item")
Die = tuple[str, ...]  # Its faces, as they are printed.


def _dice(text: str) -> tuple[Die, ...]:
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

_TILE = "X"
WORD_HUNT_SHAPES = {
    "donut": (".XXX.", "XXXXX", "XX.XX", "XXXXX", ".XXX."),
    "cross": ("XX.XX", "XXXXX", ".XXX.", "XXXXX", "XX.XX"),
}


@dataclass(frozen=True)
class Shape:
    """Where a board's tiles go. A tile's place is its number in reading order."""

    name: str
    rows: tuple[str, ...]
    has_qu: bool = True

    @classmethod
    def parse(cls, text: str) -> "Shape":
        name = text.strip().lower()
        if name in WORD_HUNT_SHAPES:
            return cls(name, WORD_HUNT_SHAPES[name], has_qu=False)
        size = re.fullmatch("([0-9]{1,3})(?: *[x\u00d7] *([0-9]{1,3}))?", name)
        height, width = (int(size[1]), int(size[2] or size[1])) if size else (0, 0)
        if not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
            raise InputError(
                f"'{text[:20]}' is not a size; give ROWSxCOLS up to {MAX_SIDE}x{MAX_SIDE}, "
                f"or {' or '.join(WORD_HUNT_SHAPES)}"
            )
        return cls(f"{height}x{width}", (_TILE * width,) * height)

    @cached_property
    def size(self) -> int:
        return "".join(self.rows).count(_TILE)

    @cached_property
    def neighbours(self) -> list[list[int]]:
        board = Board(self.rows)
        places = {cell: place for place, cell in enumerate(board.tiles)}
        return [[places[other] for other in board.neighbours(cell)] for cell in places]

    @cached_property
    def dice(self) -> tuple[Die, ...]:
        """The real set for this size, or else whole sets enough to fill it."""
        if self.name == "6x6":
            dice = DICE_SUPER_BIG
        elif self.size <= len(DICE_1987):
            dice = DICE_1987
        else:
            dice = DICE_MASTER * -(-self.size // len(DICE_MASTER))
        return dice if self.has_qu else tuple(tuple(face[0] for face in die) for die in dice)

    def board(self, faces: Iterable[str]) -> Board:
        face = iter(faces)
        return Board([HOLE if mark == HOLE else next(face) for mark in row] for row in self.rows)

    def text(self, faces: Sequence[str]) -> str:
        """The board on one line, as `read_board` reads it."""
        return self._template % tuple(faces[: self.size])

    @cached_property
    def _template(self) -> str:
        # Without a slash, one row would be read as a square.
        return ("/".join(self.rows) + "/" * (len(self.rows) == 1)).replace(_TILE, "%s")


class StableRandom:
    """Python promises that `random()` stays the same for a seed, but not `choice` or `shuffle`."""

    def __init__(self, seed: int | None) -> None:
        self.fraction = Random(seed).random

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())
