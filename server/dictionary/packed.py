"""The `packed` backend: a trie in one flat array, which the C kernel builds and searches."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeGuard

from ...protocol.alphabet import A_TO_Z, Alphabet
from .. import kernel
from .dlb import DlbDictionary
from .interface import Dictionary, SearchResult

_ROOT = 0


@dataclass(slots=True)
class Node:
    letter: str
    child_letters: int  # Bit 0 is set if there is a child for the first letter, and so on.
    first_child: int
    ends_word: bool


def can_pack(alphabet: Alphabet) -> bool:
    """Return whether the kernel is here, and takes an alphabet of this size."""
    return kernel.AVAILABLE and len(alphabet.letters) <= kernel.native.MOST_LETTERS


class PackedDictionary(Dictionary[Node]):
    """A dictionary whose array cannot grow. After `add`, the next look-up rebuilds the array."""

    def __new__(cls, words: Iterable[str] = (), alphabet: Alphabet = A_TO_Z) -> Any:
        """Return a `dlb` dictionary instead if the alphabet is too large for the kernel."""
        return super().__new__(cls) if can_pack(alphabet) else DlbDictionary(words, alphabet)

    def __init__(self, words: Iterable[str] = (), alphabet: Alphabet = A_TO_Z) -> None:
        self.alphabet = alphabet
        self.letters = "".join(sorted(alphabet.letters))  # The trie is in code-point order.
        self._trie = kernel.native.Trie(tuple(sorted(words)), self.letters)
        self._added: list[str] = []

    @property
    def trie(self) -> kernel.native.Trie:
        if self._added:
            root = Node("", *self._trie.node(_ROOT))
            words = [*self._added, *self._words_under(root, "")]
            self._trie = kernel.native.Trie(tuple(sorted(words)), self.letters)
            self._added = []
        return self._trie

    def add(self, word: str) -> None:
        self._added.append(word)

    def search(self, text: str) -> SearchResult:
        node_at = self.trie.node
        letters, first_child, ends_word = node_at(_ROOT)
        for letter in text:
            bit = self.letters.find(letter)
            if bit < 0 or not letters & (1 << bit):
                return SearchResult.NOT_FOUND
            # The children are in the same order, so the earlier letters give the child's index.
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
            letter = self.letters[lowest_bit.bit_length() - 1]
            if letter in letters:
                found.append(Node(letter, *self._trie.node(index)))
            remaining ^= lowest_bit
            index += 1
        return found

    def _words_under(self, node: Node, prefix: str) -> Iterator[str]:
        if node.ends_word:
            yield prefix
        for child in self.branches(node, self.letters):
            yield from self._words_under(child, prefix + child.letter)


def is_packed_in(dictionary: Dictionary[Any], alphabet: Alphabet) -> TypeGuard[PackedDictionary]:
    """Return whether the kernel can search this dictionary for boards in this alphabet."""
    if not isinstance(dictionary, PackedDictionary):
        return False
    return dictionary.alphabet.letters == alphabet.letters
