"""A word list, and the dictionaries that are built from it as they are needed."""

from functools import cached_property
from typing import Any

from .. import kernel
from . import BACKENDS, FASTEST, Backend, Dictionary, build_permanent, labels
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
        """Return the words that most people know."""
        return self.common_among(self.words)

    def common_among(self, words: list[str]) -> list[str]:
        """Return the common ones among `words`, which must come from this lexicon.

        In a list that is not everyday English, every word is common unless it is sensitive.
        """
        if self._is_everyday_english:
            return labels.only_common(words)
        return labels.without_sensitive(words)

    @cached_property
    def common(self) -> Dictionary[Any]:
        """Return a dictionary of the common words."""
        if len(self.common_words) == len(self.words):
            return self.fastest
        return build_permanent(BACKENDS[FASTEST], self.common_words)

    @cached_property
    def _is_everyday_english(self) -> bool:
        return len(labels.only_common(self.words)) >= _MIN_COMMON_SHARE * len(self.words)
