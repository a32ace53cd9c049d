"""The `packed` backend: a trie in one flat array, which the C kernel builds and searches."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from string import ascii_lowercase

from .. import kernel
from .interface import Branch, Dictionary, Match

_ROOT = 0


class PackedDictionary(Dictionary[int]):
    """The array cannot grow, so added words wait until the next look-up packs it again."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._trie = kernel.native.Trie(tuple(sorted(words)))
        self._added: list[str] = []

    @property
    def trie(self) -> kernel.native.Trie:
        if self._added:
            self._trie = kernel.native.Trie(tuple(sorted([*self._words(_ROOT, ""), *self._added])))
            self._added = []
        return self._trie

    def add(self, word: str) -> None:
        self._added.append(word)

    def search(self, text: str) -> Match:
        node_at = self.trie.node
        letters, first_child, ends_word = node_at(_ROOT)
        for letter in text:
            place = ascii_lowercase.find(letter)
            if place < 0 or not letters >> place & 1:
                return Match.NOT_FOUND
            earlier = letters % (1 << place)
            letters, first_child, ends_word = node_at(first_child + earlier.bit_count())
        match = Match.WORD if ends_word else Match.NOT_FOUND
        return match | Match.PREFIX if letters else match

    def root(self) -> int:
        return _ROOT

    def branches(self, cursor: int, letters: Container[str]) -> list[Branch[int]]:
        node_at = self.trie.node
        children = self._children(cursor)
        return [
            (letter, child, node_at(child)[2]) for letter, child in children if letter in letters
        ]

    def _children(self, index: int) -> Iterator[tuple[str, int]]:
        letters, child, _ = self._trie.node(index)
        while letters:
            yield ascii_lowercase[(letters & -letters).bit_length() - 1], child
            letters, child = letters & (letters - 1), child + 1

    def _words(self, index: int, prefix: str) -> Iterator[str]:
        if self._trie.node(index)[2]:
            yield prefix
        for letter, child in self._children(index):
            yield from self._words(child, prefix + letter)
