"""The `packed` backend: a trie in one flat array, which the C kernel builds and searches."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from .. import kernel
from .interface import Dictionary, SearchResult


@dataclass(slots=True)
class Node:
    letter: str
    child_letters: int  # A bit for each.
    first_child: int
    ends_word: bool


class PackedDictionary(Dictionary[Node]):
    """The array cannot grow, so added words wait until the next look-up packs it again."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._trie = kernel.native.Trie(tuple(sorted(words)))
        self._added: list[str] = []

    @property
    def trie(self) -> kernel.native.Trie:
        if self._added:
            words = [*self._added, *self._words(Node("", *self._trie.node(0)), "")]
            self._trie = kernel.native.Trie(tuple(sorted(words)))
            self._added = []
        return self._trie

    def add(self, word: str) -> None:
        self._added.append(word)

    def search(self, text: str) -> SearchResult:
        node_at = self.trie.node
        letters, first_child, ends_word = node_at(0)
        for letter in text:
            place = ascii_lowercase.find(letter)
            if place < 0 or not letters >> place & 1:
                return SearchResult.NOT_FOUND
            earlier = letters % (1 << place)
            letters, first_child, ends_word = node_at(first_child + earlier.bit_count())
        match = SearchResult.WORD if ends_word else SearchResult.NOT_FOUND
        return match | SearchResult.PREFIX if letters else match

    def root(self) -> Node:
        return Node("", *self.trie.node(0))

    def branches(self, cursor: Node, letters: Container[str]) -> list[Node]:
        found, waiting, index = [], cursor.child_letters, cursor.first_child
        while waiting:
            letter = ascii_lowercase[(waiting & -waiting).bit_length() - 1]
            if letter in letters:
                found.append(Node(letter, *self._trie.node(index)))
            waiting, index = waiting & (waiting - 1), index + 1
        return found

    def _words(self, node: Node, prefix: str) -> Iterator[str]:
        if node.ends_word:
            yield prefix
        for child in self.branches(node, ascii_lowercase):
            yield from self._words(child, prefix + child.letter)
