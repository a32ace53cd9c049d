"""Reduces text to the characters on whose width terminals agree.

prompt_toolkit redraws only the cells that have changed, and counts columns to reach them. If the
terminal gives one character another width, the rest of that row is drawn in the wrong place, and
stays there. So the screens measure and draw only what `displayable` returns. The text that is
sent, stored or printed by line mode is not changed.
"""

import re
import unicodedata
from functools import lru_cache
from string import ascii_uppercase

from wcwidth import iter_graphemes, wcwidth

from ....protocol.text import printable

_UNKNOWN = "?"
_MAX_MARKS = 3  # A terminal's cell holds only a few combining marks.
_VIRAMA_CLASS = 9  # Such a mark joins two letters, which some terminals then draw in one cell.
_WIDE_SPACE = "\u3000"
_LEFT_TO_RIGHT_MARK = "\u200e"
_RIGHT_TO_LEFT_CLASSES = ("R", "AL", "AN")

# A flag is a country's code, written in the 26 regional indicators.
_FLAG_LETTERS = {0x1F1E6 + index: letter for index, letter in enumerate(ascii_uppercase)}
# These change only the look of the character before them, and in some terminals its width.
_MODIFIERS = re.compile(
    r"(?<=[#*0-9])\ufe0f?\u20e3"  # A keycap.
    r"|(?<=[\u2600-\u27bf\U0001f300-\U0001faff])[\U0001f3fb-\U0001f3ff]"  # A skin tone.
    r"|[\ufe00-\ufe0f\U000e0100-\U000e01ef]"  # A variation selector.
)
# These look ordinary in Unicode's tables, but terminals are known to differ over them.
_DISPUTED = re.compile(
    r"[\u2630-\u2637\u268a-\u268f\u4dc0-\u4dff\U0001d300-\U0001d376]"  # Unicode 16 widened these.
    r"|[\u261d\u26f9\u270c\u270d\U0001f3cb\U0001f3cc\U0001f574\U0001f575\U0001f590]"  # Some emoji.
    r"|[\u17a4\u17d8\u3248-\u324f]"  # Two Khmer signs, and numbers on black squares.
)


@lru_cache(maxsize=1024)
def displayable(text: str) -> str:
    """Return the text in a form that takes the same cells in any terminal.

    A flag becomes its two letters, and an emoji loses its modifiers. Any other character of
    uncertain width becomes a question mark.
    """
    text = printable(text)
    if text.isascii():
        return text
    text = _MODIFIERS.sub("", text).translate(_FLAG_LETTERS)
    # Composing turns Hangul jamo into syllables, and most accents into part of their letter.
    text = "".join(map(_substitute, unicodedata.normalize("NFC", text)))
    return _close_right_to_left(_limit_marks(text))


def _substitute(char: str) -> str:
    """Return the character itself, or the text to draw in its place."""
    if unicodedata.category(char) == "Zs" and char != _WIDE_SPACE:
        return " "
    if unicodedata.combining(char) == _VIRAMA_CLASS:
        return ""
    if _has_certain_width(char):
        return char
    # Some have an equivalent that is safe, such as the Thai vowel "am", which is a mark and "aa".
    equivalent = unicodedata.normalize("NFKC", char)
    return equivalent if all(map(_has_certain_width, equivalent)) else _UNKNOWN


@lru_cache(maxsize=4096)
def _has_certain_width(char: str) -> bool:
    category = unicodedata.category(char)
    # These are unassigned and private characters, and marks that may take a cell of their own.
    if category in ("Cn", "Co", "Mc", "Me") or _DISPUTED.match(char):
        return False
    if category == "Mn":
        return wcwidth(char) == 0
    # Some terminals measure each character, and others each group that is read as one.
    if len(list(iter_graphemes(f"a{char}{char}a"))) < 4:
        return False
    # Python's tables and wcwidth's are usually of different versions of Unicode.
    is_wide = unicodedata.east_asian_width(char) in ("W", "F")
    return wcwidth(char) == (2 if is_wide else 1)


def _limit_marks(text: str) -> str:
    """Drop the combining marks that have no character to sit on, or no space left on it."""
    kept = []
    marks_left = 0
    for char in text:
        if wcwidth(char) > 0:
            kept.append(char)
            marks_left = _MAX_MARKS
        elif marks_left > 0:
            kept.append(char)
            marks_left -= 1
    return "".join(kept)


def _close_right_to_left(text: str) -> str:
    """Put a left-to-right mark after the last Hebrew or Arabic letter.

    Without it, a terminal that reorders such text would move a player's score before their name.
    """
    for index in reversed(range(len(text))):
        if unicodedata.bidirectional(text[index]) in _RIGHT_TO_LEFT_CLASSES:
            end = index + 1
            while end < len(text) and wcwidth(text[end]) == 0:  # A letter keeps its own marks.
                end += 1
            return text[:end] + _LEFT_TO_RIGHT_MARK + text[end:]
    return text
