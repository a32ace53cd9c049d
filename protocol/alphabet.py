"""The letters of a language: which there are, their order, and how typed text becomes them."""

import unicodedata
from collections.abc import Iterable, Mapping
from string import ascii_lowercase
from typing import Any, TypedDict, TypeVar, cast

from .text import fold

ENGLISH = "en"

Fields = TypeVar("Fields", bound=Mapping[str, object])


class LanguageInfo(TypedDict):
    """An alphabet as it is sent and stored."""

    code: str
    name: str
    letters: str
    folds: dict[str, str]


class Alphabet:
    """A language's letters. It is all that a client, or a stored round, knows of the language.

    `letters` are in lower case and in the language's order. `folds` gives the letters that stand
    for a character which is not one of them, where dropping its accents would not be right.
    """

    def __init__(self, code: str, name: str, letters: str, folds: Mapping[str, str]) -> None:
        self.code = code
        self.name = name
        self.letters = letters
        self.folds = dict(folds)
        self.letter_set = frozenset(letters)
        self.is_english = code == ENGLISH
        self._is_in_code_point_order = list(letters) == sorted(letters)
        self._ranks = {ord(letter): rank for rank, letter in enumerate(letters)}
        self._folds_like_english = letters == ascii_lowercase and not folds
        # Each wrong guess is explained in capitals, so these are worked out only once.
        self._capitals = {letter: self._capital_of(letter) for letter in letters}

    @classmethod
    def from_info(cls, info: LanguageInfo | None) -> "Alphabet":
        """Return the alphabet that `to_info` described. No description means English."""
        if info is None:
            return A_TO_Z
        return cls(info["code"], info["name"], info["letters"], info["folds"])

    def to_info(self) -> LanguageInfo:
        return LanguageInfo(code=self.code, name=self.name, letters=self.letters, folds=self.folds)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Alphabet) and self.to_info() == other.to_info()

    def __hash__(self) -> int:
        return hash((self.code, self.letters))

    def fold(self, text: str) -> str:
        """Return the form in which words are compared.

        It is in lower case, and has no accents but those of the alphabet's own letters. A letter
        is the same whether it was typed as one character or with a combining accent.
        """
        if self._folds_like_english:
            return fold(text)
        if self.letter_set.issuperset(text):  # This is the usual word of a long list.
            return text
        return "".join(map(self._fold_character, unicodedata.normalize("NFC", text)))

    def _fold_character(self, character: str) -> str:
        # The capital is tried first, since Turkish makes its I small in a way of its own.
        for form in (character, character.lower()):
            if form in self.letter_set:
                return form
            if form in self.folds:
                return self.folds[form]
        return fold(character)

    def capitalize(self, tile: str) -> str:
        """Return a tile as it is printed, in a form that `fold` turns back into the tile."""
        if tile in self._capitals:
            return self._capitals[tile]
        return self._capital_of(tile[0]) + tile[1:]

    def _capital_of(self, character: str) -> str:
        # Turkish names its own capitals in `folds`. A letter such as ß has none.
        for capital in (character.upper(), *filter(str.isupper, self.folds)):
            if self.fold(capital) == character:
                return capital
        return character

    def upper(self, word: str) -> str:
        """Return a folded word in capitals."""
        if self._folds_like_english:
            return word.upper()
        return "".join(map(self.capitalize, word))

    def can_spell(self, word: str) -> bool:
        """Return whether a folded word has one or more letters, and nothing else."""
        return bool(word) and self.letter_set.issuperset(word)

    def sort_key(self, word: str) -> str:
        """Return a key that puts folded words in the language's alphabetical order."""
        return word if self._is_in_code_point_order else word.translate(self._ranks)

    def sorted(self, words: Iterable[str]) -> list[str]:
        """Return folded words in the language's alphabetical order."""
        return sorted(words, key=None if self._is_in_code_point_order else self.sort_key)


A_TO_Z = Alphabet(ENGLISH, "English", ascii_lowercase, {})


def with_language(fields: Fields, alphabet: Alphabet) -> Fields:
    """Return a message, or a stored round, with its `language`. English is never named."""
    if alphabet.is_english:
        return fields
    return cast(Fields, {**fields, "language": alphabet.to_info()})
