"""The `simple` backend: a sorted list, searched by bisection."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from .interface import Dictionary, SearchResult

_AFTER_Z = chr(ord("z") + 1)
_MATCHES = (
    (SearchResult.NOT_FOUND, SearchResult.PREFIX),
    (SearchResult.WORD, SearchResult.WORD_AND_PREFIX),
)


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
        self._words: Sequence[str] = sorted(dict.fromkeys(words))

    @classmethod
    def over(cls, words: Sequence[str]) -> "SimpleDictionary":
        """Uses `words` themselves, which must be sorted and have no repeats."""
        dictionary = cls()
        dictionary._words = words
        return dictionary

    def add(self, word: str) -> None:
        words = self._words = self._words if isinstance(self._words, list) else list(self._words)
        index = bisect_left(words, word)
        if words[index : index + 1] != [word]:
            words.insert(index, word)

    def search(self, text: str) -> SearchResult:
        words = self._words
        index = bisect_left(words, text)
        is_word = index < len(words) and words[index] == text
        index += is_word
        is_prefix = index < len(words) and words[index].startswith(text)
        return _MATCHES[is_word][is_prefix]

    def root(self) -> Span:
        return Span("", False, 0, 0, len(self._words))

    def branches(self, cursor: Span, letters: Container[str]) -> list[Span]:
        words, depth, start, stop = self._words, cursor.depth, cursor.start, cursor.stop
        found = []
        while start < stop:
            longer = words[start][: depth + 1]
            end = bisect_left(words, longer + _AFTER_Z, start, stop)
            if longer[depth] in letters:
                is_word = words[start] == longer
                found.append(Span(longer[depth], is_word, depth + 1, start + is_word, end))
            start = end
        return found
