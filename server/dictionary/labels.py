"""The labels that the shipped lists put on English words. They apply to any host's word list."""

from functools import cache

from ..textfile import SHIPPED


def only_common(words: list[str]) -> list[str]:
    """Return those of `words` that most players know. No sensitive word is among them."""
    common = _shipped_list("common-words.txt")
    return [word for word in words if word in common]


def is_sensitive(word: str) -> bool:
    """Return whether a word is sexual, crude or a slur, or is mostly heard as one.

    Such a word scores if the dictionary has it, but the game never offers it to a player.
    """
    return word in _shipped_list("sensitive-words.txt")


def without_sensitive(words: list[str]) -> list[str]:
    return [word for word in words if not is_sensitive(word)]


@cache
def _shipped_list(name: str) -> frozenset[str]:
    return frozenset((SHIPPED / name).read_text(encoding="ascii").split())
