"""What every dictionary backend provides."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable
from enum import Flag
from typing import Generic, TypeVar

Cursor = TypeVar("Cursor")
# A letter that can come next, the cursor after it, and whether a word ends with it.
Branch = tuple[str, Cursor, bool]


class Match(Flag):
    NOT_FOUND = 0
    PREFIX = 1
    WORD = 2
    WORD_AND_PREFIX = 3


class Dictionary(ABC, Generic[Cursor]):
    """A set of words, each one or more of the letters a to z.

    A cursor is a backend's own bookmark for a prefix. It is good until the next `add`.
    """

    @abstractmethod
    def __init__(self, words: Iterable[str] = ()) -> None:
        """Hold `words`, which may come in any order and with repeats."""

    @abstractmethod
    def add(self, word: str) -> None: ...

    @abstractmethod
    def search(self, text: str) -> Match:
        """Whether `text` is a word, the start of a longer word, both or neither."""

    @abstractmethod
    def root(self) -> Cursor:
        """The cursor of the empty prefix."""

    @abstractmethod
    def branches(self, cursor: Cursor, letters: Container[str]) -> list[Branch[Cursor]]:
        """The ways on from `cursor` that take one of `letters`, in alphabetical order."""
