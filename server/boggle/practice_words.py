"""Chooses which of a player's missed words are most worth practising."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from ...protocol.alphabet import A_TO_Z, Alphabet
from .rules import Rules

_ENDINGS = ("ers", "est", "ing", "ed", "er", "es", "ly", "e", "s")  # The longest come first.
_SHORTEST_STEM = 3
_SHARED_START = 4  # Another language's endings are not known, so its families go by their start.
_MAX_FAMILY_SIZE = 3
# Long words may not fit together on a small board, so shorter ones are offered after a few.
_MAX_FAMILIES_OF_ONE_LENGTH = 3
_MAX_CANDIDATES = 20


def worth_practising(
    times_missed: Mapping[str, int], rules: Rules, max_length: int, alphabet: Alphabet = A_TO_Z
) -> list[str]:
    """Return the words to try to put on a board, the best first, with each family together.

    A family, such as RIDE, RIDER and RIDES, is worth the sum of its words' points. Of two that
    are worth the same, the one that was missed more often comes first.
    """

    def worth(words: list[str]) -> tuple[int, int]:
        return sum(map(rules.points, words)), sum(times_missed[word] for word in words)

    by_stem = defaultdict(list)
    for word in sorted(times_missed, key=len, reverse=True):
        if rules.shortest <= len(word) <= max_length:
            stem = _english_stem(word) if alphabet.is_english else word[:_SHARED_START]
            by_stem[stem].append(word)
    families = [words[:_MAX_FAMILY_SIZE] for words in by_stem.values()]

    candidates = []
    families_by_length: Counter[int] = Counter()
    for family in sorted(families, key=worth, reverse=True):
        length = len(family[0])
        families_by_length[length] += 1
        if families_by_length[length] <= _MAX_FAMILIES_OF_ONE_LENGTH:
            candidates += family
    return candidates[:_MAX_CANDIDATES]


def _english_stem(word: str) -> str:
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
            return word.removesuffix(ending)
    return word
