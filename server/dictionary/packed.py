"""The `packed` backend: a trie in one flat array, which the C kernel builds and searches."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from .. import kernel
from .interface import Dictionary, SearchResult

_ROOT = 0


@dataclass(slots=True)
class Node:
    letter: str
    child_letters: int  # Bit 0 is set if there is a child for "a", bit 1 for "b", and so on.
    first_child: int
    ends_word: bool


class PackedDictionary(Dictionary[Node]):
    """A dictionary whose array cannot grow. After `add`, the next look-up rebuilds the array."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._trie = kernel.native.Trie(tuple(sorted(words)))
        self._added: list[str] = []

    @property
    def trie(self) -> kernel.native.Trie:
        if self._added:
            root = Node("", *self._trie.node(_ROOT))
            words = [*self._added, *self._words_under(root, "")]
            self._trie = kernel.native.Trie(tuple(sorted(words)))
            self._added = []
        return self._trie

    def add(self, word: str) -> None:
        self._added.append(word)

    def search(self, text: str) -> SearchResult:
        node_at = self.trie.node
        letters, first_child, ends_word = node_at(_ROOT)
        for letter in text:
            bit = ascii_lowercase.find(letter)
            if bit < 0 or not letters & (1 << bit):
                return SearchResult.NOT_FOUND
            # The children are in alphabetical order, so the earlier letters give the child's index.
            earlier_letters = letters & ((1 << bit) - 1)
            letters, first_child, ends_word = node_at(first_child + earlier_letters.bit_count())
        match = SearchResult.WORD if ends_word else SearchResult.NOT_FOUND
        return match | SearchResult.PREFIX if letters else match

    def root(self) -> Node:
        return Node("", *self.trie.node(_ROOT))

    def branches(self, cursor: Node, letters: Container[str]) -> list[Node]:
        found = []
        remaining, index = cursor.child_letters, cursor.first_child
        while remaining:
            lowest_bit = remaining & -remaining
            letter = ascii_lowercase[lowest_bit.bit_length() - 1]
            if letter in letters:
                found.append(Node(letter, *self._trie.node(index)))
            remaining ^= lowest_bit
            index += 1
        return found

    def _words_under(self, node: Node, prefix: str) -> Iterator[str]:
        if node.ends_word:
            yield prefix
        for child in self.branches(node, ascii_lowercase):
            yield from self._words_under(child, prefix + child.letter)
