"""Finds the words that a player came close to: those a small edit from one that they found."""

from collections.abc import Iterator
from typing import NamedTuple

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.board import WILDCARD
from ...dictionary.labels import is_sensitive
from ..deal import Deal

_MAX_LETTERS_ADDED = 4
_MAX_EXTENSIONS = 40
_ENGLISH_PREFIXES = ("be", "de", "dis", "en", "in", "mis", "out", "over", "pre", "re", "un")

# An edit's distance says how hard it is to see. Each letter that is added or removed at either end
# of the word counts 1, and some of those edits cost a little more.
_PREFIX_ADDED_EXTRA = 0.25
_SUFFIX_REMOVED_EXTRA = 0.25
_PREFIX_REMOVED_EXTRA = 0.5
_REVERSED = 2
_LETTER_INSERTED = _LETTER_DELETED = 2.25
_LETTER_REPLACED = _LETTERS_SWAPPED = 2.5


class Edit(NamedTuple):
    """A small change that turns the `source` word into `word`."""

    source: str
    word: str
    distance: float
    template: str
    old: str = ""
    new: str = ""

    def describe(self, alphabet: Alphabet) -> str:
        """Return the change as a player reads it, such as "your RIDE + S"."""
        source, old, new = map(alphabet.upper, (self.source, self.old, self.new))
        return self.template.format(yours=f"your {source}", old=old, new=new)


class NearWords:
    """The edits that lead from one of a board's words to another."""

    def __init__(self, deal: Deal) -> None:
        solution, board = deal.solution, deal.board
        self._words = solution.words
        # A set is quicker to search, but would take too long to build for a huge board.
        self._has = (self._words if solution.is_huge else frozenset(self._words)).__contains__
        self._alphabet = alphabet = board.alphabet
        self._letters = alphabet.letters if WILDCARD in board.places else sorted(board.letters)
        self._prefixes = (*self._letters, *(_ENGLISH_PREFIXES if alphabet.is_english else ()))

    def edits_from(self, word: str) -> list[Edit]:
        """Return the edits from `word` to the board's other words. Several may reach one word.

        No edit leads to a sensitive word, since these are shown as suggestions.
        """
        edits = (*self._edits_at_the_ends(word), *self._edits_within(word))
        return [
            edit
            for edit in edits
            if edit.word != word and not is_sensitive(edit.word, self._alphabet)
        ]

    def _edits_at_the_ends(self, word: str) -> Iterator[Edit]:
        has = self._has
        for longer in self._words.starting_with(word, _MAX_EXTENSIONS):
            suffix = longer[len(word) :]
            if len(suffix) <= _MAX_LETTERS_ADDED:
                yield Edit(word, longer, len(suffix), "{yours} + {new}", new=suffix)
        for prefix in self._prefixes:
            if has(other := prefix + word):
                distance = len(prefix) + _PREFIX_ADDED_EXTRA
                yield Edit(word, other, distance, "{new} + {yours}", new=prefix)
        for count in range(1, min(len(word), _MAX_LETTERS_ADDED + 1)):
            if has(other := word[:-count]):
                distance = count + _SUFFIX_REMOVED_EXTRA
                yield Edit(word, other, distance, "{yours} without {old}", word[-count:])
            if has(other := word[count:]):
                distance = count + _PREFIX_REMOVED_EXTRA
                yield Edit(word, other, distance, "{yours} without {old}", word[:count])
        if has(other := word[::-1]):
            yield Edit(word, other, _REVERSED, "{yours} backward")

    def _edits_within(self, word: str) -> Iterator[Edit]:
        has = self._has
        for index, old in enumerate(word):
            before, after, rest = word[:index], word[index + 1 :], word[index:]
            if has(other := before + after):
                yield Edit(word, other, _LETTER_DELETED, "{yours} without {old}", old)
            if has(other := before + after[:1] + old + after[1:]):
                template = "{yours}, {old} and {new} swapped"
                yield Edit(word, other, _LETTERS_SWAPPED, template, old, after[:1])
            for new in self._letters:
                if has(other := before + new + after):
                    template = "{yours} with {new} for {old}"
                    yield Edit(word, other, _LETTER_REPLACED, template, old, new)
                if has(other := before + new + rest):
                    yield Edit(word, other, _LETTER_INSERTED, "{yours} with {new} put in", new=new)
