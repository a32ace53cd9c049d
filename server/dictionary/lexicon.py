"""A word list, and the dictionaries that are built from it as they are needed."""

from functools import cache, cached_property
from typing import Any

from .. import kernel
from ..textfile import SHIPPED
from . import BACKENDS, FASTEST, Backend, Dictionary, build_permanent
from .packed import PackedDictionary

# A list with a smaller share of common English words is in another language, or is specialised.
_MIN_COMMON_SHARE = 0.05


class Lexicon:
    def __init__(self, words: list[str], backend: Backend) -> None:
        """The `words` must be in alphabetical order."""
        self.words = words
        self._backend = backend

    @cached_property
    def chosen(self) -> Dictionary[Any]:
        """Return the dictionary in the backend that the host chose."""
        return build_permanent(self._backend, self.words)

    @cached_property
    def fastest(self) -> Dictionary[Any]:
        """Return a packed dictionary if the kernel is available, and otherwise the chosen one.

        Without the kernel, a second dictionary would not repay the time to build it.
        """
        if kernel.AVAILABLE and self._backend is not PackedDictionary:
            return PackedDictionary(self.words)
        return self.chosen

    @cached_property
    def common_words(self) -> list[str]:
        """Return the words that most people know, or all of them if few are common English."""
        common = _only_common_english(self.words)
        return common if len(common) >= _MIN_COMMON_SHARE * len(self.words) else self.words

    def common_among(self, words: list[str]) -> list[str]:
        """Return the common ones among `words`, which must come from this lexicon."""
        if len(self.common_words) == len(self.words):
            return words
        return _only_common_english(words)

    @cached_property
    def common(self) -> Dictionary[Any]:
        """Return a dictionary of the common words."""
        if len(self.common_words) == len(self.words):
            return self.fastest
        return build_permanent(BACKENDS[FASTEST], self.common_words)


def _only_common_english(words: list[str]) -> list[str]:
    common = _common_english()
    return [word for word in words if word in common]


@cache
def _common_english() -> frozenset[str]:
    return frozenset((SHIPPED / "common-words.txt").read_text(encoding="ascii").split())
