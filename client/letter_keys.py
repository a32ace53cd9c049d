"""Gives each letter of an alphabet a way to be typed on a keyboard that has only ASCII.

A letter with an accent is its plain letter and then a mark, such as n~ for ñ. A letter of another
script is a Latin letter or a digit that the alphabet does not use. No word has any of these
characters, so the keys are never ambiguous, and the letters themselves can always be typed too.
"""

import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import product
from string import ascii_lowercase, digits

from ..protocol.alphabet import Alphabet
from ..protocol.text import fold

ADVICE_START = "If your keyboard lacks a letter, type"

# Each combining accent, and the key that looks most like it.
_MARKS_BY_ACCENT = {"\u0303": "~", "\u0308": ":", "\u0301": "'", "\u0300": "`", "\u0302": "^"}
_SPARE_MARKS = "^~`=+<>"  # None of these separates words, or starts a command or a hint.
# These go by sound where they can, and otherwise by shape.
_KEYS_BY_LETTER = {
    **dict(zip("абвгдежзийклмноп", "abvgde8zijklmnop", strict=True)),
    **dict(zip("рстуфхцчшщъыьэюя", "rstufhc4w67yx39q", strict=True)),
    **dict(zip("αβγδεζηθικλμνξοπρστυφχψω", "abgdezhuiklmnjoprstyfxcv", strict=True)),
}


class LetterKeys:
    """The keys for the letters of an alphabet that are not in ASCII."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.by_letter = _choose_keys(alphabet)  # In the alphabet's order.
        # Whether some letters take the place of Latin ones, rather than adding a mark to them.
        self.is_other_script = any(key.isalpha() for key in self.by_letter.values())

        self._single_keys: dict[int, str] = {}
        for letter, key in self.by_letter.items():
            if len(key) == 1:
                self._single_keys[ord(key)] = self._single_keys[ord(key.upper())] = letter
        # The first key of a pair has already become a letter when its mark is typed.
        self._pairs = {
            form.translate(self._single_keys): letter
            for letter, key in self.by_letter.items()
            if len(key) > 1
            for form in (key, key.upper())
        }

    def convert(self, text: str) -> str:
        """Return the text with letters in place of their keys. All else is left as it is."""
        if not self.by_letter:
            return text
        text = unicodedata.normalize("NFC", text).translate(self._single_keys)
        for pair, letter in self._pairs.items():
            text = text.replace(pair, letter)
        return text

    def read(self, text: str) -> str:
        """Return a typed word in the form in which words are compared."""
        return self.alphabet.fold(self.convert(text))

    def spell_in_keys(self, text: str) -> str:
        """Return the text with keys in place of their letters, for a terminal that lacks those."""
        return "".join(map(self._key_for, text))

    def _key_for(self, character: str) -> str:
        key = self.by_letter.get(self.alphabet.fold(character))
        if key is None:
            return character
        return key.upper() if character.isupper() else key

    def legend(self) -> list[tuple[str, str]]:
        """Return each letter as a tile shows it, with its keys."""
        return [(self.alphabet.capitalize(letter), key) for letter, key in self.by_letter.items()]

    def advice(self, only: Container[str] | None = None) -> str:
        """Return a sentence with the keys for these letters or for all, or "" if none needs any."""
        pairs = [
            f"{key} for {self.alphabet.capitalize(letter)}"
            for letter, key in self.by_letter.items()
            if only is None or letter in only
        ]
        return f"{ADVICE_START} {', '.join(pairs)}." if pairs else ""


@lru_cache(maxsize=16)
def keys_of(alphabet: Alphabet) -> LetterKeys:
    return LetterKeys(alphabet)


def _choose_keys(alphabet: Alphabet) -> dict[str, str]:
    """Give each letter the first of its natural keys that is free, and then fill the gaps."""
    letters = [letter for letter in alphabet.letters if not letter.isascii()]
    single_keys = [
        key
        for key in ascii_lowercase + digits
        if not any(alphabet.can_spell(alphabet.fold(form)) for form in (key, key.upper()))
    ]
    pairs = [first + mark for mark, first in product(_SPARE_MARKS, ascii_lowercase)]

    letters_by_key: dict[str, str] = {}
    left_over = []
    for letter in letters:
        for key in _natural_keys(letter):
            if key not in letters_by_key and (len(key) > 1 or key in single_keys):
                letters_by_key[key] = letter
                break
        else:
            left_over.append(letter)
    free_keys = [key for key in single_keys + pairs if key not in letters_by_key]
    letters_by_key.update(zip(free_keys, left_over, strict=False))

    keys = {letter: key for key, letter in letters_by_key.items()}
    return {letter: keys[letter] for letter in letters if letter in keys}


def _natural_keys(letter: str) -> Iterator[str]:
    """Yield the keys that a player might guess for a letter, from the most likely."""
    if letter in _KEYS_BY_LETTER:
        yield _KEYS_BY_LETTER[letter]
    plain_letter = fold(letter)[:1]
    if plain_letter.isascii() and plain_letter.isalpha():
        accent = unicodedata.normalize("NFD", letter)[1:]
        for mark in _MARKS_BY_ACCENT.get(accent, "") + _SPARE_MARKS:
            yield plain_letter + mark
