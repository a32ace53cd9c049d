"""A short way to write many forms of words, which the lists in a language's file use."""

import re
from collections.abc import Iterable

_WITH_ENDINGS = re.compile(r"([^()]*)\(([^()]*)\)")


def spelled_out(entry: str) -> list[str]:
    """Return the entries that one like `cat(,s)` stands for. Any other stands for itself."""
    match = _WITH_ENDINGS.fullmatch(entry)
    if match is None:
        return [entry]
    return [match[1] + ending for ending in match[2].split(",")]


class WordPatterns:
    """A set of words. A `*` at the start or the end of an entry stands for any letters, or none."""

    def __init__(self, entries: Iterable[str]) -> None:
        words, starts, ends, parts = set(), [], [], []
        for entry in entries:
            letters = entry.strip("*")
            if entry.startswith("*") and entry.endswith("*"):
                parts.append(letters)
            elif entry.startswith("*"):
                ends.append(letters)
            elif entry.endswith("*"):
                starts.append(letters)
            else:
                words.add(letters)
        self._words = frozenset(words)
        self._starts = tuple(starts)
        self._ends = tuple(ends)
        self._parts = re.compile("|".join(map(re.escape, parts))) if parts else None

    def __contains__(self, word: str) -> bool:
        return (
            word in self._words
            or word.startswith(self._starts)
            or word.endswith(self._ends)
            or (self._parts is not None and self._parts.search(word) is not None)
        )
