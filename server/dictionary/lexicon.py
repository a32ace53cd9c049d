"""A word list, and the dictionaries that are built from it as they are needed."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ..language import Language, english
from . import BACKENDS, FASTEST, Backend, Dictionary, build_permanent, labels
from .packed import PackedDictionary, can_pack

# A list with a smaller share of common English words is in another language, or is specialised.
_MIN_COMMON_SHARE = 0.05


class Lexicon:
    def __init__(
        self,
        words: list[str],
        backend: Backend,
        language: Language | None = None,
        *,
        is_shipped: bool = False,
        common: Iterable[str] | None = None,
    ) -> None:
        """The `words` must be in the order of `sorted`. They are English unless `language` says.

        If they are exactly the shipped dictionary, `is_shipped` saves a search for the common ones.
        Another language gives its `common` words, as `WordList.common` has them, if it knows them.
        """
        self.words = words
        self.language = language or english()
        self._backend = backend
        self._is_shipped = is_shipped
        self._given_common = None if common is None else list(common)
        labels.register(self.language)

    @cached_property
    def chosen(self) -> Dictionary[Any]:
        """Return the dictionary in the backend that the host chose."""
        return build_permanent(self._backend, self.words, self.language.alphabet)

    @cached_property
    def fastest(self) -> Dictionary[Any]:
        """Return a packed dictionary if the kernel can hold one, and otherwise the chosen one.

        Without the kernel, a second dictionary would not repay the time to build it.
        """
        if can_pack(self.language.alphabet) and self._backend is not PackedDictionary:
            return PackedDictionary(self.words, self.language.alphabet)
        return self.chosen

    @cached_property
    def common_words(self) -> list[str]:
        """Return the words that most people know."""
        if self._given_common is not None:
            return self._given_common
        if self._is_everyday_english:
            return self._common_english
        return labels.without_sensitive(self.words, self.language.alphabet)

    def common_among(self, words: list[str]) -> list[str]:
        """Return the common ones among `words`, which must come from this lexicon.

        In a list whose common words are not known, every word is common unless it is sensitive.
        """
        if self._given_common is not None:
            return [word for word in words if word in self._common_set]
        if self._is_everyday_english:
            return labels.only_common(words)
        return labels.without_sensitive(words, self.language.alphabet)

    @cached_property
    def common(self) -> Dictionary[Any]:
        """Return a dictionary of the common words."""
        if len(self.common_words) == len(self.words):
            return self.fastest
        return build_permanent(BACKENDS[FASTEST], self.common_words, self.language.alphabet)

    @cached_property
    def _common_set(self) -> frozenset[str]:
        return frozenset(self.common_words)

    @cached_property
    def _is_everyday_english(self) -> bool:
        if not self.language.is_english:
            return False
        return len(self._common_english) >= _MIN_COMMON_SHARE * len(self.words)

    @cached_property
    def _common_english(self) -> list[str]:
        return labels.all_common() if self._is_shipped else labels.only_common(self.words)
