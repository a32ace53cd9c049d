"""Spreads words over as few boards as it can find.

It first fills one board after another. Then it breaks up the lightest board, and tries to move that
board's words onto the others: it takes a few words off one of them, puts back whichever of the
loose words fit, and keeps the result if it weighs no less. A loose word gains weight whenever it is
tried, so in the end a hard word pushes out easier ones. When no word is loose, a board is saved.

The effort is counted in letters handled, not in seconds, so a seed gives the same boards anywhere.
"""

from math import fsum

from ..generation.dice import StableRandom
from .layout import Grid, Layout

# These limits come to about a second for thirty words, and to under three for two hundred.
_EFFORT_PER_WORD = 50_000
_MAX_EFFORT = 3_000_000
_MAX_FAILURES = 30  # The first filling takes a board as full once this many words have not fitted.
_MAX_TAKEN_OFF = 3
_WEIGHT_GAINED = 0.025  # A word starts with a weight of one for each letter.


def pack(words: list[str], grid: Grid, random: StableRandom) -> list[Layout]:
    """Return layouts that hold each word once. Every word must fit the grid by itself."""
    packer = _Packer(words, grid, random)
    layouts = packer.fill_in_turn()
    while len(layouts) > 1 and (fewer := packer.with_one_fewer(layouts)):
        layouts = fewer
    return random.shuffled(layouts)


class _Packer:
    def __init__(self, words: list[str], grid: Grid, random: StableRandom) -> None:
        self._words = words
        self._grid = grid
        self._random = random
        self._weights = {word: float(len(word)) for word in words}
        self._effort_left = min(_MAX_EFFORT, _EFFORT_PER_WORD * len(words))

    def fill_in_turn(self) -> list[Layout]:
        layouts = []
        left = sorted(self._random.shuffled(self._words), key=len, reverse=True)
        while left:
            layout = self._filled(Layout.of_word(left[0], self._grid, self._random), left[1:])
            layouts.append(layout)
            left = [word for word in left if word not in layout.paths]
        return layouts

    def with_one_fewer(self, layouts: list[Layout]) -> list[Layout] | None:
        """Return the same words on one board fewer, or None if the effort runs out first."""
        lightest, *kept = sorted(layouts, key=self._weight)
        loose = list(lightest.paths)
        while loose and self._effort_left > 0:
            index = self._random.pick(range(len(kept)))
            old = kept[index]
            self._effort_left -= old.letter_count
            new = self._exchanged(old, loose)
            if new and self._weight(new) >= self._weight(old):
                kept[index] = new
                loose = [word for word in (*loose, *old.paths) if word not in new.paths]
        return None if loose else kept

    def _filled(self, layout: Layout, words: list[str]) -> Layout:
        """Return the layout with words added, first those that have the most letters on it."""
        failures = 0
        while failures < _MAX_FAILURES and (words := list(filter(layout.may_hold, words))):
            lacking = [layout.tiles_lacking(word) / len(word) for word in words]
            word = words.pop(lacking.index(min(lacking)))
            if with_word := layout.with_word(word, self._random):
                layout = with_word
            else:
                failures += 1
        return layout

    def _exchanged(self, layout: Layout, loose: list[str]) -> Layout | None:
        """Return the layout with some words taken off, one loose word put on, and any that fit."""
        random = self._random
        count = 1 + random.pick(range(min(len(layout.paths), _MAX_TAKEN_OFF)))
        taken_off = random.shuffled(layout.paths)[:count]
        first = random.pick(loose)
        self._weights[first] += _WEIGHT_GAINED
        changed = self._try(layout.without(taken_off), first)
        if changed is None:
            return None
        others = [word for word in loose + taken_off if word != first]
        others.sort(key=lambda word: self._weights[word] * (1 + random.fraction()), reverse=True)
        for word in others:
            changed = self._try(changed, word) or changed
        return changed

    def _try(self, layout: Layout, word: str) -> Layout | None:
        if not layout.may_hold(word):
            return None
        self._effort_left -= len(word) ** 2 + layout.letter_count
        return layout.with_word(word, self._random)

    def _weight(self, layout: Layout) -> float:
        return fsum(self._weights[word] for word in layout.paths)
