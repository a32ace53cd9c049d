"""Plans what a bot finds, and when.

A bot finds common and short words first, finds related words in quick runs, and spreads its words
over the full length of the round.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from math import ceil
from random import Random

from ....protocol.alphabet import Alphabet
from ...dictionary.labels import is_sensitive, without_sensitive
from ...steps import Steps
from ..deal import Deal
from ..goal import Goal


@dataclass(frozen=True)
class Level:
    words_a_minute: float
    # It finds at most this share of the words it knows, so that it does not clear a small board.
    max_share: float
    obscure_ease: float  # How easily it sees an obscure word, where a common word is 1.
    ease_per_letter: float  # Each letter of a word multiplies the word's ease by this.
    run_chance: float  # The probability that a word leads it to a related word.


LEVELS = {
    "easy": Level(2.5, max_share=0.2, obscure_ease=0, ease_per_letter=0.3, run_chance=0.3),
    "medium": Level(6, max_share=0.35, obscure_ease=0.02, ease_per_letter=0.5, run_chance=0.5),
    "hard": Level(12, max_share=0.55, obscure_ease=0.1, ease_per_letter=0.7, run_chance=0.65),
    "expert": Level(24, max_share=0.75, obscure_ease=0.3, ease_per_letter=0.85, run_chance=0.8),
}

# These two bound the work on a huge board.
_MAX_WORDS_CONSIDERED = 2_000
_MAX_WORDS_FOUND = 500
_RELATED_WORDS_CONSIDERED = 12
_SHORTEST_STEM = 3

# Each of these is the range of a random factor.
_EFFORT_RANGE = (0.15, 1)  # On the effort to see one word.
_PACE_RANGE = (0.8, 1.2)  # On the number of words in a round.
_GAP_RANGE = (0.5, 1.5)  # On the time between two words.
# Within a run, the time between two words is this share of the usual time.
_GAP_IN_A_RUN = 0.25


def plan(deal: Deal, goal: Goal, level: Level, random: Random) -> Steps[list[tuple[float, str]]]:
    """Return the words that a bot will find, each after its time in seconds into the round."""
    seconds = deal.rules.nominal_seconds
    alphabet = deal.board.alphabet
    known = yield from _known_words(goal, level, random, alphabet)
    count_at_pace = level.words_a_minute * seconds / 60 * random.uniform(*_PACE_RANGE)
    count = ceil(min(count_at_pace, level.max_share * len(known), _MAX_WORDS_FOUND))
    found = []
    for find in islice(_words_in_runs(known, goal, level, random, alphabet), count):
        found.append(find)
        yield

    gaps = []
    for number, (_, continues_run) in enumerate(found):
        # Words come more slowly as the easy ones run out.
        gap = random.uniform(*_GAP_RANGE) * (1 + number / count)
        gaps.append(gap * _GAP_IN_A_RUN if continues_run else gap)
    scale = seconds / (sum(gaps) + 1)
    return [(time * scale, word) for time, (word, _) in zip(accumulate(gaps), found, strict=True)]


def _ease(word: str, goal: Goal, level: Level) -> float:
    """Return how easily a bot sees a word. It is 0 for a word that the bot does not know."""
    familiarity = 1 if goal.is_common(word) else level.obscure_ease
    return float(familiarity * level.ease_per_letter ** len(word))


def _known_words(goal: Goal, level: Level, random: Random, alphabet: Alphabet) -> Steps[list[str]]:
    """Return the words that a bot could find, roughly the easiest first."""
    efforts = {}
    for word in goal.sample(random, _MAX_WORDS_CONSIDERED):
        if not is_sensitive(word, alphabet) and (ease := _ease(word, goal, level)):
            efforts[word] = random.uniform(*_EFFORT_RANGE) / ease
        yield
    return sorted(efforts, key=efforts.__getitem__)


def _words_in_runs(
    known: list[str], goal: Goal, level: Level, random: Random, alphabet: Alphabet
) -> Iterator[tuple[str, bool]]:
    """Yield each word that a bot finds, and whether the word before led to it."""
    seen: set[str] = set()
    for first in known:
        if first in seen:
            continue
        word: str | None = first
        while word is not None:
            seen.add(word)
            yield word, word != first
            word = _next_in_run(word, seen, goal, level, random, alphabet)


def _next_in_run(
    word: str, seen: set[str], goal: Goal, level: Level, random: Random, alphabet: Alphabet
) -> str | None:
    """Return the related word that `word` leads a bot to, or None if the run ends here."""
    unseen = [other for other in _related_words(word, goal, alphabet) if other not in seen]
    noticed = [
        other for other in unseen if goal.is_common(other) or random.random() < level.obscure_ease
    ]
    if not noticed or random.random() >= level.run_chance:
        return None
    weights = [_ease(other, goal, level) for other in noticed]
    return random.choices(noticed, weights)[0]


def _related_words(word: str, goal: Goal, alphabet: Alphabet) -> list[str]:
    """Return words that start as `word` does: RIDE leads to RID, RIDER and RIDES."""
    stem = word[: max(_SHORTEST_STEM, len(word) - 1)]
    return without_sensitive(goal.starting_with(stem, _RELATED_WORDS_CONSIDERED), alphabet)
