"""Values a leave, which is the tiles that a move keeps on the rack, in points.

The value is a sum of weights for the leave's features. scripts/learn_leaves.py learns the weights.
"""

import json
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import combinations
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("leaves.json")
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
    return make_evaluator(json.loads(WEIGHTS_FILE.read_text(encoding="ascii")))
