"""Graded hints: a starting tile, then the length, then the meaning, and then another word."""

from collections.abc import Collection, Mapping
from random import Random

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.board import WILDCARD
from ....protocol.boggle.messages import Hint
from ....protocol.messages import Sense
from ...dictionary.clues import without_relatives
from ...dictionary.glossary import Glossary
from ...dictionary.labels import without_sensitive
from ..deal import Deal
from .scorecards import Scorecard

# A word's first hint gives its starting tile. Later grades add to that.
_LENGTH_GRADE = 2
_DEFINITION_GRADE = 3
_WORDS_CONSIDERED = 12
_MAX_SAMPLE_SIZE = 2_000


def next_hint(
    deal: Deal,
    glossary: Glossary,
    scorecard: Scorecard,
    found: Collection[str],
    wanted: Mapping[str, str],
    random: Random,
) -> tuple[Hint, str | None]:
    """Return a player's next hint, and the word that it is for, or None if no word is left.

    Words in `found` need no hint. Those in `wanted` come first. Each has a meaning to give in
    place of the glossary's, or "".
    """
    word = next(reversed(scorecard.hinted), None)
    if word is None or word in found or scorecard.hinted[word] == _DEFINITION_GRADE:
        word = _choose_wanted(scorecard, found, wanted, random) or _choose_word(
            deal, glossary, scorecard, found, random
        )
    if word is None:
        return Hint(type="hint", message="there is no word left to hint at"), None
    grade = scorecard.hinted.get(word, 0) + 1

    alphabet = deal.board.alphabet
    subject = "a word to learn" if word in wanted else "a word"
    hint = Hint(type="hint", message=f"{subject} starts with {alphabet.upper(word[0])}")
    if path := deal.board.trace(word).path:
        tile = deal.board.tiles[path[0]]
        name = "wildcard" if tile == WILDCARD else alphabet.capitalize(tile)
        hint["cell"] = list(path[0])
        hint["message"] = f"{subject} starts on the {name}"
    if grade >= _LENGTH_GRADE:
        hint["length"] = len(word)
        hint["message"] += f" and has {len(word)} letters"
    if grade >= _DEFINITION_GRADE:
        if meaning := wanted.get(word):
            senses = [Sense(base=word, part="", text=meaning)]
        else:
            senses = glossary.senses(word)
        hint["definition"] = _clue(word, senses, alphabet)
        hint["message"] += f": {hint['definition']}"
    return hint, word


def _choose_wanted(
    scorecard: Scorecard, found: Collection[str], wanted: Collection[str], random: Random
) -> str | None:
    """Return a wanted word that has had no hint yet, if one is left."""
    new = [word for word in wanted if word not in found and word not in scorecard.hinted]
    long_enough = [word for word in new if len(word) >= scorecard.shortest]
    return random.choice(long_enough) if long_enough else None


def _choose_word(
    deal: Deal, glossary: Glossary, scorecard: Scorecard, found: Collection[str], random: Random
) -> str | None:
    """Return a new word to hint at. Prefer a common one, and then one with its own definition."""
    goal = deal.goal(scorecard.shortest)
    # A sample of this size includes some new words, unless nearly all of a huge board are found.
    sample_size = min(len(found) + len(scorecard.hinted) + _WORDS_CONSIDERED, _MAX_SAMPLE_SIZE)
    for common_only in (True, False):
        sample = goal.sample(random, sample_size, common_only=common_only)
        sample = without_sensitive(sample, deal.board.alphabet)
        candidates = [word for word in sample if word not in found and word not in scorecard.hinted]
        for word in candidates[:_WORDS_CONSIDERED]:
            if _has_own_definition(word, glossary.senses(word)):
                return word
        if candidates:
            return candidates[0]
    return None


def _has_own_definition(word: str, senses: list[Sense]) -> bool:
    """Return whether the word's first definition is for the word itself, not for a base form."""
    return bool(senses) and senses[0]["base"] == word


def _clue(word: str, senses: list[Sense], alphabet: Alphabet) -> str:
    """Return the word's definition with the word hidden, or its last letter if it has none."""
    if not senses:
        return f"it ends with {alphabet.upper(word[-1])}"
    base, part = senses[0]["base"], senses[0]["part"]
    text = without_relatives(senses[0]["text"], word, base, alphabet=alphabet)
    labels = [part] if part else []
    if base != word:
        labels.append("inflected")
    return f"({', '.join(labels)}) {text}" if labels else text
