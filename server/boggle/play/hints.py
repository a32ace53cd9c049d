"""Graded hints: a starting tile, then the length, then the meaning, and then another word."""

import re
from collections.abc import Collection
from random import Random

from ....protocol.boggle.board import WILDCARD
from ....protocol.boggle.messages import Hint
from ....protocol.messages import Sense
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
    deal: Deal, glossary: Glossary, scorecard: Scorecard, found: Collection[str], random: Random
) -> tuple[Hint, str | None]:
    """Return a player's next hint, and the word that it is for, or None if no word is left.

    Words in `found` need no hint.
    """
    word = next(reversed(scorecard.hinted), None)
    if word is None or word in found or scorecard.hinted[word] == _DEFINITION_GRADE:
        word = _choose_word(deal, glossary, scorecard, found, random)
    if word is None:
        return Hint(type="hint", message="there is no word left to hint at"), None
    grade = scorecard.hinted.get(word, 0) + 1

    hint = Hint(type="hint", message=f"a word starts with {word[0].upper()}")
    if path := deal.board.trace(word).path:
        tile = deal.board.tiles[path[0]]
        name = "wildcard" if tile == WILDCARD else tile.capitalize()
        hint["cell"] = list(path[0])
        hint["message"] = f"a word starts on the {name}"
    if grade >= _LENGTH_GRADE:
        hint["length"] = len(word)
        hint["message"] += f" and has {len(word)} letters"
    if grade >= _DEFINITION_GRADE:
        hint["definition"] = _clue(word, glossary.senses(word))
        hint["message"] += f": {hint['definition']}"
    return hint, word


def _choose_word(
    deal: Deal, glossary: Glossary, scorecard: Scorecard, found: Collection[str], random: Random
) -> str | None:
    """Return a new word to hint at. Prefer a common one, and then one with its own definition."""
    goal = deal.goal(scorecard.shortest)
    # A sample of this size includes some new words, unless nearly all of a huge board are found.
    sample_size = min(len(found) + len(scorecard.hinted) + _WORDS_CONSIDERED, _MAX_SAMPLE_SIZE)
    for common_only in (True, False):
        sample = without_sensitive(goal.sample(random, sample_size, common_only=common_only))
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


def _clue(word: str, senses: list[Sense]) -> str:
    """Return the word's definition with the word hidden, or its last letter if it has none."""
    if not senses:
        return f"it ends with {word[-1].upper()}"
    base, part = senses[0]["base"], senses[0]["part"]
    # A definition may use the word itself, or its stem.
    stem = min(base, word, key=len).removesuffix("e")
    text = re.sub(rf"(?i)\b({stem}|{base}|{word})[a-z]*", "___", senses[0]["text"])
    labels = [part] if part else []
    if base != word:
        labels.append("inflected")
    return f"({', '.join(labels)}) {text}" if labels else text
