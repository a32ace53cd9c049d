"""Dictionaries: one interface, one file for each backend, and the word-list reader."""

import gc
from collections.abc import Iterable
from typing import Any

from ...protocol.alphabet import A_TO_Z, Alphabet
from .. import kernel
from .dlb import DlbDictionary
from .interface import Dictionary, SearchResult
from .packed import PackedDictionary
from .simple import SimpleDictionary

__all__ = ["BACKENDS", "FASTEST", "Backend", "Dictionary", "SearchResult", "build_permanent"]

Backend = type[Dictionary[Any]]

BACKENDS: dict[str, Backend] = {"simple": SimpleDictionary, "dlb": DlbDictionary}
if kernel.AVAILABLE:
    BACKENDS["packed"] = PackedDictionary
FASTEST = "packed" if kernel.AVAILABLE else "dlb"


def build_permanent(
    backend: Backend, words: Iterable[str], alphabet: Alphabet = A_TO_Z
) -> Dictionary[Any]:
    """Build a dictionary that lasts as long as the process, and exempt it from garbage collection.

    A trie has no cycles to collect, yet each full collection would walk all of its nodes.
    """
    gc.disable()
    try:
        dictionary = backend(words, alphabet)
        gc.freeze()
    finally:
        gc.enable()
    return dictionary
