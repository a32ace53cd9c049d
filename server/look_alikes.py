"""Compares names by how they look, using Unicode's table of confusable characters (UTS #39)."""

import re
import unicodedata
from functools import cache, lru_cache
from string import ascii_uppercase

# The table leaves out the characters that show nothing. These take up space: the Hangul fillers,
# the blank Braille pattern and the null notehead.
BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
# These take none. They are the default ignorable characters that `printable` lets through.
_ZERO_WIDTH = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)

# The full-screen client shows a flag as its two letters, and an emoji without its skin tone.
_AS_ON_SCREEN = {
    **{0x1F1E6 + index: letter for index, letter in enumerate(ascii_uppercase)},
    **dict.fromkeys(range(0x1F3FB, 0x1F400), ""),
}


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
        return text.translate(load_table())
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(load_table()))


@cache
def load_table() -> dict[int, str]:
    """Return, for each confusable character, the one that stands for all that look like it."""
    # This is imported late, because it is slow to load and only a server needs it.
    from confusable_homoglyphs.confusables import confusables_data

    table = {}
    for text, entries in confusables_data.items():
        # The table links each character with a prototype, and each prototype with all of its own.
        group = [text, *(entry["c"] for entry in entries)]
        if len(entries) == 1:
            group += [entry["c"] for entry in confusables_data[entries[0]["c"]]]
        group = [member.strip("\u200e") for member in group]  # The mark wraps right-to-left ones.
        # A terminal gives each letter a cell, so "rn" must not stand for "m".
        if len(group[0]) == 1:
            table[ord(group[0])] = min(group, key=_plainness)
    return table


def _plainness(text: str) -> tuple[int, str]:
    """Order by the cells that text takes up, and then by its characters' numbers."""
    return sum(not unicodedata.combining(char) for char in text), text
