"""The `simple` backend: a sorted list, searched by bisection."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable
from dataclasses import dataclass

from ...protocol.alphabet import A_TO_Z, Alphabet
from .interface import Dictionary, SearchResult

_AFTER_EVERY_LETTER = chr(sys.maxunicode)


@dataclass(slots=True)
class Span:
    """The slice of the list whose words are longer than a prefix and start with it."""

    letter: str
    ends_word: bool
    depth: int
    start: int
    stop: int


class SimpleDictionary(Dictionary[Span]):
    def __init__(self, words: Iterable[str] = (), alphabet: Alphabet = A_TO_Z) -> None:
        self._words = sorted(words)  # Repeats stay, since removing them would take far longer.

    def add(self, word: str) -> None:
        index = bisect_left(self._words, word)
        if index == len(self._words) or self._words[index] != word:
            self._words.insert(index, word)

    def search(self, text: str) -> SearchResult:
        words = self._words
        index = bisect_right(words, text)
        is_word = index > 0 and words[index - 1] == text
        is_prefix = index < len(words) and words[index].startswith(text)
        if is_word:
            return SearchResult.WORD_AND_PREFIX if is_prefix else SearchResult.WORD
        return SearchResult.PREFIX if is_prefix else SearchResult.NOT_FOUND

    def root(self) -> Span:
        return Span("", ends_word=False, depth=0, start=0, stop=len(self._words))

    def branches(self, cursor: Span, letters: Container[str]) -> list[Span]:
        words, depth, start, stop = self._words, cursor.depth, cursor.start, cursor.stop
        found = []
        while start < stop:
            prefix = words[start][: depth + 1]
            end = bisect_left(words, prefix + _AFTER_EVERY_LETTER, start, stop)
            if prefix[depth] in letters:
                is_word = words[start] == prefix
                first_longer = bisect_right(words, prefix, start, end) if is_word else start
                found.append(Span(prefix[depth], is_word, depth + 1, first_longer, end))
            start = end
        return found
