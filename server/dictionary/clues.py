"""Makes a word's meaning into a clue, by blanking out whatever would give the word away."""

import re

from ...protocol.alphabet import A_TO_Z, Alphabet

BLANK = "___"

# The longest come first.
_ENDINGS = (
    *("ation", "ment", "ness", "able", "ing", "est", "ful", "ion", "ity", "ive", "ous"),
    *("al", "ed", "er", "ic", "ly", "or", "e", "i", "s", "y"),
)
_SHORT_BEGINNINGS = (
    *("", "a", "ab", "ad", "be", "bi", "by", "co", "de", "em", "en", "ex"),
    *("il", "im", "in", "ir", "on", "re", "to", "un", "up"),
)
_MAX_ENDINGS = 4
_LONGEST_ENDING = 3  # In letters, for another language.
_SHORTEST_STEM = 3
_SHORTEST_PART = 4  # A shorter stem is inside too many unrelated words.


def without_relatives(meaning: str, *words: str, alphabet: Alphabet = A_TO_Z) -> str:
    """Return the meaning with a blank for each word that shares a stem with one of `words`.

    It goes by spelling alone, so now and then it blanks an unrelated word too.
    """
    are_related = _are_related if alphabet.is_english else _start_alike

    def blank_if_related(match: re.Match[str]) -> str:
        other = alphabet.fold(match[0])
        return BLANK if any(are_related(word, other) for word in words) else match[0]

    return re.sub(r"[^\W\d_]+", blank_if_related, meaning)


def _start_alike(word: str, other: str) -> bool:
    """Compare words of a language whose endings are not known, by dropping their last letters."""
    kept = max(len(word) - _LONGEST_ENDING, min(len(word) - 1, _SHORTEST_PART), _SHORTEST_STEM)
    if other.startswith(word[:kept]):
        return True
    shorter, longer = sorted((word, other), key=len)
    return len(shorter) >= _SHORTEST_PART and shorter in longer


def _are_related(word: str, other: str) -> bool:
    stem, other_stem = _stem(word), _stem(other)
    if _undoubled(stem) == _undoubled(other_stem) or other.startswith(word):
        return True
    if len(stem) >= _SHORTEST_PART and stem in other:
        return True
    return len(other_stem) >= _SHORTEST_PART and _is_part_of(other_stem, word)


def _is_part_of(stem: str, word: str) -> bool:
    """CHAIR is a part of ARMCHAIR, and HAPPY of UNHAPPY, but LAND is in ISLAND only by chance."""
    before, found, _ = word.partition(stem)
    return bool(found) and (before in _SHORT_BEGINNINGS or len(before) >= _SHORTEST_STEM)


def _stem(word: str) -> str:
    """Remove a few endings, as from RECLINERS to RECLIN."""
    for _ in range(_MAX_ENDINGS):
        for ending in _ENDINGS:
            if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
                word = word.removesuffix(ending)
                break
    return word


def _undoubled(stem: str) -> str:
    """Remove the letter that an ending has doubled, as in RUNNER."""
    return stem[:-1] if len(stem) > _SHORTEST_STEM and stem[-1] == stem[-2] else stem
