"""Graded hints: a starting tile, then the length, then the meaning, and then another word."""

import re
from collections.abc import Collection
from random import Random

from ....protocol.boggle.board import WILDCARD
from ....protocol.boggle.messages import Hint
from ...dictionary.definitions import define
from ..deal import Deal
from .scorecards import Scorecard

_GRADES = 3
_WORDS_CONSIDERED = 12


def next_hint(
    deal: Deal, scorecard: Scorecard, taken: Collection[str], random: Random
) -> tuple[Hint, str | None]:
    """The hint, and the word that it is for. `taken` are the words that need none."""
    word = next(reversed(scorecard.hinted), None)
    if word is None or word in taken or scorecard.hinted[word] == _GRADES:
        word = _choose(deal, scorecard, taken, random)
    if word is None:
        return Hint(type="hint", message="there is no word left to hint at"), None
    grade = scorecard.hinted.get(word, 0) + 1

    hint = Hint(type="hint", message=f"a word starts with {word[0].upper()}")
    if path := deal.board.trace(word).path:
        tile = deal.board.tiles[path[0]]
        name = "wildcard" if tile == WILDCARD else tile.capitalize()
        hint["cell"], hint["message"] = list(path[0]), f"a word starts on the {name}"
    if grade >= 2:
        hint["length"] = len(word)
        hint["message"] += f" and has {len(word)} letters"
    if grade >= 3:
        hint["definition"] = _clue(word)
        hint["message"] += f": {hint['definition']}"
    return hint, word


def _choose(deal: Deal, scorecard: Scorecard, taken: Collection[str], random: Random) -> str | None:
    """A common word if there is one left, and best of all, one that is defined as it stands."""
    goal = deal.goal(scorecard.shortest)
    for words in (goal.common, goal.words):
        # Enough to hold some that are left, without going through all of a huge board's.
        most = len(taken) + len(scorecard.hinted) + _WORDS_CONSIDERED
        drawn = random.sample(words, min(len(words), most))
        if left := [word for word in drawn if word not in taken and word not in scorecard.hinted]:
            return next(filter(_is_defined_as_it_stands, left[:_WORDS_CONSIDERED]), left[0])
    return None


def _is_defined_as_it_stands(word: str) -> bool:
    return any(sense.base == word for sense in define(word)[:1])


def _clue(word: str) -> str:
    senses = define(word)
    if not senses:
        return f"it ends with {word[-1].upper()}"
    sense = senses[0]
    # A definition may use the word itself, or its stem.
    stem = min(sense.base, word, key=len).removesuffix("e")
    text = re.sub(rf"(?i)\b({stem}|{sense.base}|{word})[a-z]*", "___", sense.text)
    return f"({sense.part}{', inflected' * (sense.base != word)}) {text}"
