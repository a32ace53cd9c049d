"""A word list, and the dictionaries that are built from it as they are needed."""

from functools import cache, cached_property
from typing import Any

from .. import kernel
from ..textfile import SHIPPED
from . import BACKENDS, FASTEST, Backend, Dictionary, build_to_keep
from .packed import PackedDictionary

# With a smaller share than this, the list is in another language or has a subject of its own.
_LEAST_COMMON_SHARE = 0.05


class Lexicon:
    def __init__(self, words: list[str], backend: Backend) -> None:
        self.words = words  # Sorted.
        self._backend = backend

    @cached_property
    def chosen(self) -> Dictionary[Any]:
        return build_to_keep(self._backend, self.words)

    @cached_property
    def fastest(self) -> Dictionary[Any]:
        """Without the kernel, a second dictionary would not repay the time to build it."""
        if kernel.AVAILABLE and self._backend is not PackedDictionary:
            return PackedDictionary(self.words)
        return self.chosen

    @cached_property
    def common_words(self) -> list[str]:
        """Those that most people know. If hardly any are known to us, all count as common."""
        common = list(filter(_common_english().__contains__, self.words))
        return common if len(common) >= _LEAST_COMMON_SHARE * len(self.words) else self.words

    def common_among(self, words: list[str]) -> list[str]:
        everything = len(self.common_words) == len(self.words)
        return words if everything else list(filter(_common_english().__contains__, words))

    @cached_property
    def common(self) -> Dictionary[Any]:
        if len(self.common_words) == len(self.words):
            return self.fastest
        return build_to_keep(BACKENDS[FASTEST], self.common_words)


@cache
def _common_english() -> frozenset[str]:
    return frozenset((SHIPPED / "common-words.txt").read_text(encoding="ascii").split())
