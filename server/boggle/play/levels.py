"""The levels that a player rises through in a round, and the points that each needs.

The highest needs the *par*: what a very strong player would score on this board in this time.
It comes from the number of words of each length, so it costs the same on any board.
`benchmarks/levels.py` shows where the bots end up, and is the way to tune the figures here.
"""

from itertools import zip_longest

from ....protocol.boggle.messages import Level
from ..deal import Deal

NAMES = ("Starter", "Scout", "Explorer", "Trailblazer", "Wordsmith", "Wizard", "Legend")
# The first level needs nothing, and the second one word. The rest need these shares of the par.
_SHARES_OF_PAR = (0.14, 0.3, 0.5, 0.72, 1)

_WORDS_A_MINUTE = 22
_MAX_WORDS_AT_PAR = 400  # Nobody keeps up that pace for hours.
# A very strong player knows every common word, and this share of the others.
_OBSCURE_SHARE = 0.3
_SHARE_FOUND = 0.9  # Of the words that they know, however long they have.
# For each word that they find, they pass over about two. Long words are the last to be seen.
_WORDS_IN_SIGHT_PER_FIND = 3


def words_in(seconds: float) -> float:
    """Return how many words a very strong player finds in this time, if the board has them."""
    return min(_WORDS_A_MINUTE * seconds / 60, _MAX_WORDS_AT_PAR)


def levels_for(deal: Deal, shortest: int, most_words: float) -> list[Level]:
    """Return the levels, whose points rise strictly. `most_words` is what the clock allows.

    Finding every word always reaches the highest. If the board has too few points for all of
    the levels, some in the middle are left out.
    """
    counts = deal.solution.words.count_by_length
    points_by_length = deal.rules.point_table
    lengths = [length for length in range(shortest, len(counts)) if counts[length]]
    if not lengths:
        return [Level(name=NAMES[0], points=0)]
    one_word = points_by_length[lengths[0]]
    all_words = sum(counts[length] * points_by_length[length] for length in lengths)

    par = _par(deal, shortest, most_words)
    step = _round_step(one_word)
    needed = [0, one_word]
    for share in _SHARES_OF_PAR:
        needed.append(max(round(par * share / step) * step, needed[-1] + one_word))

    levels = [Level(name=name, points=points) for name, points in zip(NAMES, needed, strict=True)]
    highest = Level(name=NAMES[-1], points=min(needed[-1], all_words))
    return [*(level for level in levels if level["points"] < highest["points"]), highest]


def level_reached(levels: list[Level], points: int) -> str:
    return next(level["name"] for level in reversed(levels) if level["points"] <= points)


def _round_step(one_word: int) -> int:
    """Return what thresholds are rounded to. Word Hunt's points all end in two zeros."""
    return 100 if one_word % 100 == 0 else 1


def _par(deal: Deal, shortest: int, most_words: float) -> float:
    solution = deal.solution
    counts = zip_longest(
        solution.words.count_by_length, solution.common.count_by_length, fillvalue=0
    )
    known_by_length = [common + (count - common) * _OBSCURE_SHARE for count, common in counts]
    words_in_sight = points_in_sight = 0.0
    for length in range(shortest, len(known_by_length)):
        count = min(known_by_length[length], most_words * _WORDS_IN_SIGHT_PER_FIND - words_in_sight)
        words_in_sight += count
        points_in_sight += count * deal.rules.point_table[length]
    return points_in_sight * min(_SHARE_FOUND, most_words / words_in_sight)
