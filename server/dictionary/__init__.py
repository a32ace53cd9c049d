"""Dictionaries: one interface, one file for each backend, and the word-list reader."""

import gc
from collections.abc import Iterable
from typing import Any

from .dlb import DlbDictionary
from .interface import Dictionary, Match
from .simple import SimpleDictionary

__all__ = ["BACKENDS", "Backend", "Dictionary", "Match", "build_to_keep"]

Backend = type[Dictionary[Any]]

BACKENDS: dict[str, Backend] = {"simple": SimpleDictionary, "dlb": DlbDictionary}


def build_to_keep(backend: Backend, words: Iterable[str]) -> Dictionary[Any]:
    """Build a dictionary that lasts as long as the process, out of the garbage collector's sight.

    A trie has no cycles to collect, yet each full collection would walk all of its nodes.
    """
    gc.disable()
    try:
        dictionary = backend(words)
        gc.freeze()
    finally:
        gc.enable()
    return dictionary
