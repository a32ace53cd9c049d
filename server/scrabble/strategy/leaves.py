"""Values a leave, which is the tiles that a move keeps on the rack, in points.

To `expert`, the value is a sum of weights for the leave's features, which scripts/learn_leaves.py
learns. `champion` adds a correction for each leave, which scripts/learn_corrections.py learns.
"""

from __future__ import annotations

import json
import lzma
from array import array
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import combinations
from pathlib import Path
from string import ascii_uppercase

from ....protocol.scrabble.tiles import BLANK, RACK_SIZE, as_rack
from ... import kernel

WEIGHTS_FILE = Path(__file__).with_name("leaves.json")
# This has a signed byte for each leave, in the order and the unit of kernel/scrabble/leaves.h.
CORRECTIONS_FILE = Path(__file__).with_name("corrections.xz")
KERNEL_KINDS = ascii_uppercase + BLANK
_VALUES_CACHED = 2**16

Evaluator = Callable[[str], float]


def features(leave: str) -> list[str]:
    """Return each tile, each pair of tiles, and how many are vowels. `leave` must be sorted."""
    vowels = sum(map(leave.count, "AEIOU"))
    pairs = [first + second for first, second in combinations(leave, 2)]
    return [*leave, *pairs, f"{vowels} of {len(leave)}"]


def make_evaluator(weights: Mapping[str, float]) -> Evaluator:
    """Return a function that gives the value of a leave by these weights."""

    @lru_cache(maxsize=_VALUES_CACHED)
    def leave_value(leave: str) -> float:
        return sum(weights.get(feature, 0.0) for feature in features(leave))

    return leave_value


@cache
def learned_evaluator() -> Evaluator:
    """Return the evaluator for the weights that ship with the game."""
    return make_evaluator(learned_weights())


def learned_weights() -> Mapping[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="ascii"))
    return weights


def kernel_weights(weights: Mapping[str, float]) -> bytes:
    """Return the weights as the struct in kernel/scrabble/leaves.h, in hundredths of a point."""
    pairs = [as_rack(first + second) for first in KERNEL_KINDS for second in KERNEL_KINDS]
    vowels = [f"{count} of {size}" for size in range(RACK_SIZE) for count in range(RACK_SIZE)]
    names = [*KERNEL_KINDS, *pairs, *vowels]
    return array("h", [round(100 * weights.get(name, 0.0)) for name in names]).tobytes()


@cache
def experts_table() -> kernel.native.Leaves:
    return kernel.native.Leaves(kernel_weights(learned_weights()))


@cache
def champions_table() -> kernel.native.Leaves:
    corrections = lzma.decompress(CORRECTIONS_FILE.read_bytes())
    return kernel.native.Leaves(kernel_weights(learned_weights()), corrections)
