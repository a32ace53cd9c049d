"""What the tiles kept after a move are worth, in points. scripts/learn_leaves.py learns that."""

import json
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import combinations
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("leaves.json")

Valuer = Callable[[str], float]


def features(leave: str) -> list[str]:
    """Each tile, each pair of tiles, and how many are vowels. `leave` is in order."""
    vowels = sum(map(leave.count, "AEIOU"))
    pairs = [first + second for first, second in combinations(leave, 2)]
    return [*leave, *pairs, f"{vowels} of {len(leave)}"]


def valuer(weights: Mapping[str, float]) -> Valuer:
    @lru_cache(maxsize=2**16)
    def worth(leave: str) -> float:
        return sum(weights.get(feature, 0.0) for feature in features(leave))

    return worth


@cache
def learned() -> Valuer:
    return valuer(json.loads(WEIGHTS_FILE.read_text(encoding="ascii")))
