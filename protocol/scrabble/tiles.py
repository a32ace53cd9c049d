"""The standard English tiles, and operations on racks.

A blank is `?` on a rack. On the board it is the lower-case letter that it stands for.
"""

from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase

from ..text import counted

BLANK = "?"
RACK_SIZE = 7
BINGO_POINTS = 50

_BY_VALUE = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
_BY_COUNT = {1: "JKQXZ", 2: "?BCFHMPVWY", 3: "G", 4: "DLSU", 6: "NRT", 8: "O", 9: "AI", 12: "E"}

VALUES = dict.fromkeys(BLANK + ascii_lowercase, 0) | {
    letter: value for value, letters in _BY_VALUE.items() for letter in letters
}
ALL_TILES = "".join(sorted("".join(letters * count for count, letters in _BY_COUNT.items())))
KINDS = BLANK + ascii_uppercase

_RESTORE_BLANKS = str.maketrans(ascii_lowercase, BLANK * len(ascii_lowercase))


def value_of(tiles: Iterable[str]) -> int:
    return sum(map(VALUES.__getitem__, tiles))


def as_rack(tiles: Iterable[str]) -> str:
    """Return the tiles sorted, with each played blank turned back into `?`."""
    return "".join(sorted("".join(tiles).translate(_RESTORE_BLANKS)))


def without(tiles: str, taken: Iterable[str]) -> str:
    """Return `tiles` with each of `taken` removed once. A tile that is not there is ignored."""
    for tile in taken:
        tiles = tiles.replace(tile, "", 1)
    return tiles


def unseen(board: str, rack: str) -> str:
    """Return the tiles that are in the bag or on the other racks."""
    return without(ALL_TILES, as_rack(board) + rack)


def shortage(rack: str, tiles: str) -> str:
    """Return the reason that `rack` cannot supply these tiles, or "" if it can."""
    missing = without(tiles, rack)
    if not missing:
        return ""
    name = "blank" if missing[0] == BLANK else missing[0]
    held = rack.count(missing[0])
    return f"your rack has only {counted(held, name)}" if held else f"your rack has no {name}"
