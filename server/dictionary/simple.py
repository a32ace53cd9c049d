"""The `simple` backend: a sorted list, searched by bisection."""

from bisect import bisect_left
from collections.abc import Container, Iterable

from .interface import Branch, Dictionary, Match

# A prefix, and the slice of the list whose words start with it.
Span = tuple[str, int, int]

_AFTER_Z = chr(ord("z") + 1)


class SimpleDictionary(Dictionary[Span]):
    def __init__(self, words: Iterable[str] = ()) -> None:
        self._words = sorted(dict.fromkeys(words))

    def add(self, word: str) -> None:
        index = bisect_left(self._words, word)
        if self._words[index : index + 1] != [word]:
            self._words.insert(index, word)

    def search(self, text: str) -> Match:
        index = bisect_left(self._words, text)
        match = Match.NOT_FOUND
        for word in self._words[index : index + 2]:
            if word.startswith(text):
                match |= Match.WORD if word == text else Match.PREFIX
        return match

    def root(self) -> Span:
        return "", 0, len(self._words)

    def branches(self, cursor: Span, letters: Container[str]) -> list[Branch[Span]]:
        prefix, start, stop = cursor
        words, depth = self._words, len(prefix)
        if start < stop and words[start] == prefix:
            start += 1
        found = []
        while start < stop:
            longer = words[start][: depth + 1]
            end = bisect_left(words, longer + _AFTER_Z, start, stop)
            if longer[depth] in letters:
                found.append((longer[depth], (longer, start, end), words[start] == longer))
            start = end
        return found
