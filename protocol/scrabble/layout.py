"""Reads layouts of premium squares, in the two forms that docs/scrabble-files.md describes."""

import re
from dataclasses import dataclass
from functools import cached_property
from xml.etree import ElementTree

from ..text import printable

SIDE = 15
PLAIN = "."
# A lower-case mark multiplies a letter's value, and a capital multiplies a word's.
PREMIUMS = {"DL": "d", "TL": "t", "DW": "D", "TW": "T"}
_LONGEST_NAME = 30
_LONGEST_QUOTED = 60


class LayoutError(Exception):
    """Raised for a layout that cannot be read. The message says what is wrong, and where."""


@dataclass(frozen=True)
class Layout:
    name: str
    squares: str  # One mark for each square, row by row.

    @cached_property
    def letter_factors(self) -> bytes:
        return bytes({"d": 2, "t": 3}.get(square, 1) for square in self.squares)

    @cached_property
    def word_factors(self) -> bytes:
        return bytes({"D": 2, "T": 3}.get(square, 1) for square in self.squares)

    def __str__(self) -> str:
        return f"{self.squares} {self.name}"

    @classmethod
    def from_line(cls, text: str) -> "Layout":
        """Read the one-line form that `str` gives, or raise LayoutError."""
        squares, _, name = text.strip().partition(" ")
        if not re.fullmatch(f"[.dtDT]{{{SIDE**2}}}", squares):
            raise LayoutError(f"a layout is {SIDE**2} of the marks . d t D T, and then its name")
        return cls(_clean_name(name) or "Custom", squares)

    @classmethod
    def from_xml(cls, text: str) -> "Layout":
        """Read the XML form, or raise LayoutError."""
        if "<!ENTITY" in text:
            raise LayoutError("<!ENTITY> has no place in a layout")
        try:
            board = ElementTree.fromstring(text.lstrip())
        except ElementTree.ParseError as error:
            raise LayoutError(f"it is not well-formed XML ({error})") from None
        if board.tag != "board":
            raise LayoutError(f"{_quoted(board)} should be <board>")
        squares: dict[int, str] = {}
        for bonus in board.iterfind(".//*"):
            square, mark = _read_bonus(bonus)
            if squares.setdefault(square, mark) != mark:
                raise LayoutError(f"{_quoted(bonus)}: that square has another bonus already")
        marks = "".join(squares.get(square, PLAIN) for square in range(SIDE**2))
        return cls(_clean_name(board.get("name", "")) or "Custom", marks)


def _read_bonus(bonus: ElementTree.Element) -> tuple[int, str]:
    """Return the square and the mark that a <bonus> element describes."""
    if bonus.tag != "bonus":
        raise LayoutError(f"{_quoted(bonus)}: a <board> holds only <bonus> elements")
    kind, row, column = (bonus.get(name, "").strip() for name in ("type", "row", "col"))
    if kind.upper() not in PREMIUMS:
        raise LayoutError(f"{_quoted(bonus)}: type must be one of {', '.join(PREMIUMS)}")
    for name, number in (("row", row), ("col", column)):
        if not re.fullmatch("0?[0-9]|1[0-4]", number):
            raise LayoutError(f"{_quoted(bonus)}: {name} must be a number from 0 to {SIDE - 1}")
    return int(row) * SIDE + int(column), PREMIUMS[kind.upper()]


def _quoted(element: ElementTree.Element) -> str:
    """Return the element's opening tag, shortened for an error message."""
    attributes = "".join(f' {name}="{value}"' for name, value in element.items())
    return f"<{printable(element.tag + attributes)[:_LONGEST_QUOTED]}>"


def _clean_name(name: str) -> str:
    return printable(" ".join(name.split()))[:_LONGEST_NAME].strip()
