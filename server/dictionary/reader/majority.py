"""Finds what most of a list looks like, from a sample, so that a long list is judged quickly."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")

_SAMPLE_SIZE = 500


def sample(items: Sequence[Item]) -> Sequence[Item]:
    """Return a few hundred items, evenly spread, or all of a short list."""
    return items[:: len(items) // _SAMPLE_SIZE + 1]


def share(items: Sequence[Item], test: Callable[[Item], object]) -> float:
    """Return about what share of `items` pass `test`, from 0 to 1. No items give 0."""
    tested = sample(items)
    if not tested:
        return 0
    return sum(1 for item in tested if test(item)) / len(tested)


def most(items: Sequence[Item], test: Callable[[Item], object]) -> bool:
    return share(items, test) > 1 / 2


def at_least_half(items: Sequence[Item], test: Callable[[Item], object]) -> bool:
    return share(items, test) >= 1 / 2
