"""A long list of words in one string, which passes between processes with no work per word."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import overload


class JoinedWords(Sequence[str]):
    def __init__(self, words: Sequence[str]) -> None:
        self._text = " ".join(words)
        # This holds the offset of each word, and then the offset that one more word would have.
        self._starts = array("I", accumulate((len(word) + 1 for word in words), initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> list[str]: ...

    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]  # This resolves a negative index, or raises IndexError.
        return self._text[self._starts[index] : self._starts[index + 1] - 1]
