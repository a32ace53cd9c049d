"""Gives the benchmarks their inputs, times their jobs, and reports against their targets."""

import os
import platform
import time
import tracemalloc
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from netboggle.server.boggle.generation.dice import Shape, StableRandom
from netboggle.server.boggle.generation.roll import Roll
from netboggle.server.dictionary.wordlist import SHIPPED_WORDS, read_word_list

Batch = TypeVar("Batch")
Item = TypeVar("Item")


def word_list_path() -> Path:
    """Return ENABLE, which other solvers publish their figures for, or else the shipped list."""
    folder = os.environ.get("REFERENCE_DATA")
    return Path(folder, "enable2k.txt") if folder else SHIPPED_WORDS


def load_words() -> list[str]:
    path = word_list_path()
    words = read_word_list(path).words
    print(f"Python {platform.python_version()}, {path.name}, {len(words):,} words")
    return words


def rolled(size: str, count: int) -> list[str]:
    """Return `count` boards rolled with dice, as text. They are the same on every run."""
    shape = Shape.parse(size)
    random = StableRandom(1)
    return [shape.text(Roll.of(shape, {}, random).faces) for _ in range(count)]


def race(
    jobs: Mapping[str, Callable[[Batch], object]], batches: Iterable[Batch]
) -> dict[str, float]:
    """Return each job's CPU seconds over all `batches`.

    The jobs take turns, so that noise slows them all alike.
    """
    seconds = dict.fromkeys(jobs, 0.0)
    for batch in batches:
        for name, job in jobs.items():
            start = time.process_time()
            job(batch)
            seconds[name] += time.process_time() - start
    return seconds


def in_batches(items: list[Item], size: int) -> list[list[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def bytes_held(build: Callable[[], object]) -> int:
    """Return the bytes that the result of `build` holds through Python's allocators."""
    tracemalloc.start()
    _result = build()
    size, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size


def at_least(target: float, value: float, what: str) -> None:
    """Print a measured value, and whether it reaches the target."""
    print(f"{what}: {value:.2f} ({'meets' if value >= target else 'MISSES'} at least {target:g})")


def at_most(target: float, value: float, what: str) -> None:
    """Print a measured value, and whether it stays within the target."""
    print(f"{what}: {value:.2f} ({'meets' if value <= target else 'MISSES'} at most {target:g})")
