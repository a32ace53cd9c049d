"""The `simple` backend: a sorted list, searched by bisection."""

from bisect import bisect_left
from collections.abc import Container, Iterable
from dataclasses import dataclass

from .interface import Dictionary, SearchResult

_AFTER_Z = chr(ord("z") + 1)


@dataclass(slots=True)
class Span:
    """The slice of the list whose words are longer than a prefix and start with it."""

    letter: str
    ends_word: bool
    depth: int
    start: int
    stop: int


class SimpleDictionary(Dictionary[Span]):
    def __init__(self, words: Iterable[str] = ()) -> None:
        self._words = sorted(dict.fromkeys(words))

    def add(self, word: str) -> None:
        index = bisect_left(self._words, word)
        if index == len(self._words) or self._words[index] != word:
            self._words.insert(index, word)

    def search(self, text: str) -> SearchResult:
        words = self._words
        index = bisect_left(words, text)
        is_word = index < len(words) and words[index] == text
        if is_word:
            index += 1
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
            end = bisect_left(words, prefix + _AFTER_Z, start, stop)
            if prefix[depth] in letters:
                is_word = words[start] == prefix
                first_longer = start + 1 if is_word else start
                found.append(Span(prefix[depth], is_word, depth + 1, first_longer, end))
            start = end
        return found
