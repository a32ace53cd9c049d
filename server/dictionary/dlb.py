"""The `dlb` backend: a De La Briandais trie.

A node links to its first child and to its next sibling, and to nothing else. Siblings are in
code-point order. With "at", "ate" and "be", and the ends of words starred:

    (root)
      |
      a ---- b
      |      |
      t*     e*
      |
      e*
"""

from __future__ import annotations

from collections.abc import Container, Iterable

from ...protocol.alphabet import A_TO_Z, Alphabet
from .interface import Dictionary, SearchResult


class Node:
    __slots__ = ("child", "ends_word", "letter", "sibling")

    def __init__(self, letter: str, sibling: Node | None) -> None:
        self.letter = letter
        self.sibling = sibling
        self.child: Node | None = None
        self.ends_word = False


class DlbDictionary(Dictionary[Node]):
    def __init__(self, words: Iterable[str] = (), alphabet: Alphabet = A_TO_Z) -> None:
        self._root = Node("", None)
        # The trie is built a level at a time, so the nodes that the solver visits most lie together
        # in memory. The words are in reverse order, so each new letter belongs at the head of its
        # sibling list and no list has to be walked.
        unfinished = sorted(words, reverse=True)
        parents = [self._root] * len(unfinished)
        depth = 0
        while unfinished:
            longer_words, next_parents = [], []
            for word, parent in zip(unfinished, parents, strict=True):
                node, letter = parent.child, word[depth]
                if node is None or node.letter != letter:
                    node = parent.child = Node(letter, node)
                if len(word) == depth + 1:
                    node.ends_word = True
                else:
                    longer_words.append(word)
                    next_parents.append(node)
            unfinished, parents = longer_words, next_parents
            depth += 1

    def add(self, word: str) -> None:
        parent = self._root
        for letter in word:
            node = parent.child
            if node is None or node.letter > letter:
                node = parent.child = Node(letter, node)
            else:
                while node.letter != letter:
                    if node.sibling is None or node.sibling.letter > letter:
                        node.sibling = Node(letter, node.sibling)
                    node = node.sibling
            parent = node
        parent.ends_word = True

    def search(self, text: str) -> SearchResult:
        parent = self._root
        for letter in text:
            node = parent.child
            while node is not None and node.letter != letter:
                node = node.sibling
            if node is None:
                return SearchResult.NOT_FOUND
            parent = node
        match = SearchResult.WORD if parent.ends_word else SearchResult.NOT_FOUND
        return match if parent.child is None else match | SearchResult.PREFIX

    def root(self) -> Node:
        return self._root

    def branches(self, cursor: Node, letters: Container[str]) -> list[Node]:
        found = []
        node = cursor.child
        while node is not None:
            if node.letter in letters:
                found.append(node)
            node = node.sibling
        return found
