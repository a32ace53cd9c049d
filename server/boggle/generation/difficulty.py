"""How rich in common words a board of each difficulty is.

The measure is relative to plain rolls, so that it suits every size and word list.
"""

from functools import lru_cache
from sys import maxsize

from ....protocol.boggle.board import HOLE, WILDCARD
from ...dictionary.lexicon import Lexicon
from ..rules import Rules
from ..solving.bulk_scoring import score_boards
from .constraints import Difficulty
from .dice import Shape, StableRandom
from .roll import Roll, plant_wildcards

# Larger boards differ too little from one another to be worth choosing among.
LARGEST_GRADED = 100

# Where among plain rolls each difficulty lies, from 0 for the poorest to 1 for the richest.
_BANDS = {Difficulty.EASY: (0.93, 1), Difficulty.NORMAL: (0.65, 1), Difficulty.HARD: (0.1, 0.35)}
_TILES_SAMPLED = 3_200
_MOST_SAMPLES = 200


def common_count(lexicon: Lexicon, board: str, rules: Rules) -> int:
    """Wildcards are left out: they make any board rich, and are slow to solve."""
    return score_boards(lexicon.common, [board.replace(WILDCARD, HOLE)], rules)[0].words


def common_range(
    lexicon: Lexicon, shape: Shape, wildcards: int, rules: Rules, difficulty: Difficulty
) -> tuple[int, int]:
    """The least and the most that `common_count` may be. The least is 0 if words are rare."""
    counts = _sample(lexicon, shape, wildcards, rules)
    low, high = _BANDS[difficulty]
    least = counts[int(low * len(counts))]
    return least, maxsize if high == 1 else counts[int(high * len(counts))]


@lru_cache(maxsize=64)
def _sample(lexicon: Lexicon, shape: Shape, wildcards: int, rules: Rules) -> list[int]:
    chance, counts = StableRandom(0), []
    for _ in range(min(_MOST_SAMPLES, _TILES_SAMPLED // shape.size)):
        roll = Roll.of(shape, plant_wildcards(wildcards, shape, {}, chance) or {}, chance)
        counts.append(common_count(lexicon, shape.text(roll.faces), rules))
    return sorted(counts)
