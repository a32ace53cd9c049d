"""Compares names by how they look, using Unicode's table of confusable characters (UTS #39)."""

import json
import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_uppercase

# The table leaves out the characters that show nothing. These take up space: the Hangul fillers,
# the blank Braille pattern and the null notehead.
BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
# These take none. They are the default ignorable characters that `printable` lets through.
_ZERO_WIDTH = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
_MARK = "\u200e"  # The left-to-right mark.

# The full-screen client shows a flag as its two letters, and an emoji without its skin tone.
_AS_ON_SCREEN = {
    **{0x1F1E6 + index: letter for index, letter in enumerate(ascii_uppercase)},
    **dict.fromkeys(range(0x1F3FB, 0x1F400), ""),
}

# This is the table's part for ASCII. With it, most solo games start without reading the table.
ASCII_TABLE = str.maketrans("Il|O`.", "1110'\U0001d16d")


@lru_cache(maxsize=1024)
def looks_of(name: str) -> frozenset[str]:
    """Return the ways in which a name may be seen. Two names look alike if they share one.

    Names ignore case, and case changes the look: "Ian" is like both "lan" and "ian".
    """
    if not name.isascii():
        name = _ZERO_WIDTH.sub("", BLANKS.sub(" ", unicodedata.normalize("NFKC", name)))
        name = name.translate(_AS_ON_SCREEN)
    spaced = " ".join(name.split())
    as_written = _skeleton(_skeleton(spaced).casefold())
    return frozenset({as_written, _skeleton(spaced.casefold())})


def _skeleton(text: str) -> str:
    if text.isascii():
        return text.translate(ASCII_TABLE)
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(load_table()))


class _Table(dict[int, str]):
    """A table for `str.translate`, from each character to the one that stands for its look-alikes.

    It works an entry out when it is first needed. Working them all out would slow the start.
    """

    def __init__(self, confusables: dict[str, list[dict[str, str]]]) -> None:
        self._confusables = confusables

    def __missing__(self, code: int) -> str:
        char = chr(code)
        # The data wraps each right-to-left character in marks.
        text = char if char in self._confusables else f"{_MARK}{char}{_MARK}"
        if text not in self._confusables:
            return char
        # The data links each character with a prototype, and each prototype with all of its own.
        linked = [entry["c"] for entry in self._confusables[text]]
        if len(linked) == 1:
            linked += [entry["c"] for entry in self._confusables[linked[0]]]
        # A terminal gives each letter a cell, so "rn" must not stand for "m".
        self[code] = min([char, *(each.strip(_MARK) for each in linked)], key=_plainness)
        return self[code]


@cache
def load_table() -> _Table:
    # Importing the library would load urllib and http too, which takes longer than its data does.
    library = find_spec("confusable_homoglyphs")
    assert library
    assert library.origin
    return _Table(json.loads(Path(library.origin).with_name("confusables.json").read_bytes()))


def _plainness(text: str) -> tuple[int, str]:
    """Order by the cells that text takes up, and then by its characters' numbers."""
    return sum(not unicodedata.combining(char) for char in text), text
