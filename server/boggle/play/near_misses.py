"""The words that a player came close to: those a small step from one that they found."""

from bisect import bisect_left
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from ....protocol.boggle.board import WILDCARD
from ..deal import Deal

_MOST_LETTERS_ADDED = 4
_MOST_EXTENSIONS = 40
_PREFIXES = ("be", "de", "dis", "en", "in", "mis", "out", "over", "pre", "re", "un")


class Step(NamedTuple):
    word: str
    distance: float  # Letters added at the end count 1 each. Other changes are harder to see.
    template: str
    old: str = ""
    new: str = ""

    def how(self, start: str) -> str:
        yours = f"your {start.upper()}"
        return self.template.format(yours=yours, old=self.old.upper(), new=self.new.upper())


class NearWords:
    def __init__(self, deal: Deal) -> None:
        goal, board = deal.solution.goal, deal.board
        self._words = goal.words
        self._has = frozenset(goal.words).__contains__ if isinstance(goal.words, list) else goal.has
        self._letters = ascii_lowercase if WILDCARD in board.places else sorted(board.letters)
        self._known: dict[str, list[Step]] = {}

    def steps_from(self, word: str) -> list[Step]:
        """To each of the board's words that is near `word`. One may be reached in several ways."""
        if word not in self._known:
            steps = (*self._at_the_ends(word), *self._within(word))
            self._known[word] = [step for step in steps if step.word != word]
        return self._known[word]

    def _at_the_ends(self, word: str) -> Iterator[Step]:
        has, start = self._has, bisect_left(self._words, word)
        for longer in self._words[start : start + _MOST_EXTENSIONS]:
            if not longer.startswith(word):
                break
            if (added := len(longer) - len(word)) <= _MOST_LETTERS_ADDED:
                yield Step(longer, added, "{yours} + {new}", new=longer[len(word) :])
        for front in (*self._letters, *_PREFIXES):
            if has(other := front + word):
                yield Step(other, len(front) + 0.25, "{new} + {yours}", new=front)
        for cut in range(1, min(len(word), _MOST_LETTERS_ADDED + 1)):
            if has(other := word[:-cut]):
                yield Step(other, cut + 0.25, "{yours} without {old}", word[-cut:])
            if has(other := word[cut:]):
                yield Step(other, cut + 0.5, "{yours} without {old}", word[:cut])
        if has(other := word[::-1]):
            yield Step(other, 2, "{yours} backward")

    def _within(self, word: str) -> Iterator[Step]:
        has = self._has
        for index, old in enumerate(word):
            head, tail, rest = word[:index], word[index + 1 :], word[index:]
            if has(other := head + tail):
                yield Step(other, 2.25, "{yours} without {old}", old)
            if has(other := head + tail[:1] + old + tail[1:]):
                yield Step(other, 2.5, "{yours}, {old} and {new} swapped", old, tail[:1])
            for new in self._letters:
                if has(other := head + new + tail):
                    yield Step(other, 2.5, "{yours} with {new} for {old}", old, new)
                if has(other := head + new + rest):
                    yield Step(other, 2.25, "{yours} with {new} put in", new=new)
