"""Cleans, compares and formats text in the same way on the server and the client."""

import math
import unicodedata

# Unicode does not decompose these letters.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i"})
# These are controls, format marks such as the right-to-left override, surrogates, and line breaks.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def strip_accents(text: str) -> str:
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def fold(word: str) -> str:
    """Return the form in which words are compared: lower case, without accents."""
    if word.isascii():
        return word.lower()
    return strip_accents(word).casefold().translate(_PLAIN_LETTERS)


def name_key(name: str) -> str:
    """Return the form in which names are compared."""
    return unicodedata.normalize("NFKC", name).casefold()


def printable(text: str) -> str:
    """Return `text` without the characters that could control a terminal."""
    if text.isprintable():
        return text
    return "".join(char for char in text if unicodedata.category(char) not in _UNPRINTABLE)


def counted(count: int, noun: str) -> str:
    """Return the count with its noun, such as "1 word" or "1,044 words"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def ordinal(number: int) -> str:
    """Return a place, such as "1st" or "12th"."""
    is_teen = 11 <= number % 100 <= 13
    ending = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def clock(seconds: float) -> str:
    """Return the time, rounded up, in minutes and seconds, such as "2:05"."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def listing(names: list[str], most: int = 3) -> str:
    """Return the names as a phrase, such as "ana, bo and cy" or "ana, bo and 5 others"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    if len(names) <= 1:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"
