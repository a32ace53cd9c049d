"""The interface that every dictionary backend implements."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable
from enum import Flag
from typing import Generic, Protocol, TypeVar

from ...protocol.alphabet import A_TO_Z, Alphabet


class Prefix(Protocol):
    """The attributes that every backend's cursor has."""

    letter: str  # The prefix's last letter.
    ends_word: bool


Cursor = TypeVar("Cursor", bound=Prefix)


class SearchResult(Flag):
    NOT_FOUND = 0
    PREFIX = 1
    WORD = 2
    WORD_AND_PREFIX = 3


class Dictionary(ABC, Generic[Cursor]):
    """A set of words, each one or more of an alphabet's letters.

    A cursor is a backend's own object that stands for a prefix. It is valid until the next `add`.
    """

    @abstractmethod
    def __init__(self, words: Iterable[str] = (), alphabet: Alphabet = A_TO_Z) -> None:
        """Hold `words`, which may come in any order and with repeats."""

    @abstractmethod
    def add(self, word: str) -> None: ...

    @abstractmethod
    def search(self, text: str) -> SearchResult:
        """Return whether `text` is a word, the start of a longer word, both or neither."""

    @abstractmethod
    def root(self) -> Cursor:
        """Return the cursor of the empty prefix."""

    @abstractmethod
    def branches(self, cursor: Cursor, letters: Container[str]) -> list[Cursor]:
        """Return the prefixes that extend `cursor` by one of `letters`, in code-point order."""
