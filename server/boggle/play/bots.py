"""How a bot plays: common and short words first, related words in runs, over the whole clock."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from math import ceil
from random import Random

from ..deal import Deal, Goal
from ..rules import RULES


@dataclass(frozen=True)
class Level:
    words_a_minute: float
    most_share: float  # Of the words it knows, so that it does not clear a small board.
    obscure: float  # How readily it sees an obscure word, against 1 for a common one.
    each_letter: float  # How readily it sees a word, against 1 for a word a letter shorter.
    follows_on: float  # How often a word leads it to a relative.


LEVELS = {
    "easy": Level(2.5, most_share=0.2, obscure=0, each_letter=0.3, follows_on=0.3),
    "medium": Level(6, most_share=0.35, obscure=0.02, each_letter=0.5, follows_on=0.5),
    "hard": Level(12, most_share=0.55, obscure=0.1, each_letter=0.7, follows_on=0.65),
    "expert": Level(24, most_share=0.75, obscure=0.3, each_letter=0.85, follows_on=0.8),
}

# It looks at no more of a huge board's words than this, and finds no more than this.
_MOST_CONSIDERED, _MOST_FOUND = 2_000, 500
_RELATIVES_CONSIDERED = 12
_GAP_IN_A_RUN = 0.25
# A lucky glance makes a word up to this much quicker to see.
_LUCK = 0.15


def plan(deal: Deal, goal: Goal, level: Level, random: Random) -> list[tuple[float, str]]:
    """The words that a bot will find, each with the seconds into the round when it does."""
    # With no clock, it takes the time that the rules usually give.
    seconds = deal.rules.seconds or RULES[deal.rules.name].seconds or 0

    def ease(word: str) -> float:
        familiarity = 1 if goal.is_common(word) else level.obscure
        return float(familiarity * level.each_letter ** len(word))

    sample = random.sample(goal.words, min(len(goal.words), _MOST_CONSIDERED))
    known = sorted(filter(ease, sample), key=lambda word: random.uniform(_LUCK, 1) / ease(word))
    pace = level.words_a_minute * seconds / 60 * random.uniform(0.8, 1.2)
    count = ceil(min(pace, level.most_share * len(known), _MOST_FOUND))

    def finds() -> Iterator[tuple[str, bool]]:
        """Each word, and whether the one before led to it."""
        seen = set[str]()
        for first in known:
            run = [first] if first not in seen else []
            while run:
                seen.add(word := run[0])
                yield word, word != first
                options = [other for other in _relatives(word, goal) if other not in seen]
                options = [
                    other
                    for other in options
                    if goal.is_common(other) or random.random() < level.obscure
                ]
                goes_on = options and random.random() < level.follows_on
                run = random.choices(options, list(map(ease, options))) if goes_on else []

    found = list(islice(finds(), count))
    # Words come more slowly as the easy ones run out.
    gaps = [
        random.uniform(0.5, 1.5) * (1 + number / count) * (_GAP_IN_A_RUN if in_run else 1)
        for number, (_, in_run) in enumerate(found)
    ]
    scale = seconds / (sum(gaps) + 1)
    return [(time * scale, word) for time, (word, _) in zip(accumulate(gaps), found, strict=True)]


def _relatives(word: str, goal: Goal) -> list[str]:
    """Words that start the same way: RIDE leads to RID, RIDER and RIDES."""
    stem = word[: max(3, len(word) - 1)]
    start = bisect_left(goal.words, stem)
    nearby = goal.words[start : start + _RELATIVES_CONSIDERED]
    return [other for other in nearby if other.startswith(stem)]
