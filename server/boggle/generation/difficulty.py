"""Defines each difficulty by the number of common words that a board has.

The measure is relative to unconstrained rolls, so that it suits every size, language and list.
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

# Boards with more tiles than this differ too little for a difficulty to mean anything.
MAX_TILES_WITH_DIFFICULTY = 100

# Each difficulty is a range of ranks among rolls, from 0 for the fewest words to 1 for the most.
_RANK_RANGES = {
    Difficulty.EASY: (0.93, 1),
    Difficulty.NORMAL: (0.65, 1),
    Difficulty.HARD: (0.1, 0.35),
}
_TILES_SAMPLED = 3_200
_MAX_SAMPLES = 200


def common_count(lexicon: Lexicon, board: str, rules: Rules) -> int:
    """Return the number of common words on a board, without using its wildcards.

    Wildcards would give any board many words, and are slow to solve.
    """
    plain = board.replace(WILDCARD, HOLE)
    [tally] = score_boards(lexicon.common, [plain], rules, language=lexicon.language)
    return tally.words


def common_range(
    lexicon: Lexicon, shape: Shape, wildcards: int, rules: Rules, difficulty: Difficulty
) -> tuple[int, int]:
    """Return the limits on `common_count` for a difficulty. The lower is 0 if words are rare."""
    counts = _sampled_counts(lexicon, shape, wildcards, rules)
    low, high = _RANK_RANGES[difficulty]
    least = counts[int(low * len(counts))]
    most = maxsize if high == 1 else counts[int(high * len(counts))]
    return least, most


@lru_cache(maxsize=64)
def _sampled_counts(lexicon: Lexicon, shape: Shape, wildcards: int, rules: Rules) -> list[int]:
    """Return the `common_count` of each of a fixed series of rolls, in ascending order."""
    random = StableRandom(0)
    counts = []
    for _ in range(min(_MAX_SAMPLES, _TILES_SAMPLED // shape.size)):
        planted = plant_wildcards(wildcards, shape, {}, random) or {}
        roll = Roll.of(shape, planted, random)
        counts.append(common_count(lexicon, shape.text(roll.faces), rules))
    return sorted(counts)
