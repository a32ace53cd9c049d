"""How a language's tiles are written in a board's text, and why a character is not one of them."""

import re
import unicodedata
from functools import cache
from string import ascii_letters

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.board import HOLE, WILDCARD
from ....protocol.text import strip_accents
from ...language import Language

LONGEST_TILE = 2


class Notation:
    def __init__(
        self, alphabet: Alphabet, two_letter_tiles: tuple[str, ...], printed_pairs: frozenset[str]
    ) -> None:
        self.alphabet = alphabet
        capitals = "".join(map(alphabet.capitalize, alphabet.letters))
        self._capitals = frozenset(capitals)
        self._characters = frozenset(alphabet.letters + capitals + WILDCARD + HOLE)
        self._printed_tile = re.compile("|".join([*map(re.escape, printed_pairs), "."]))
        self._joined_tile = re.compile(
            "|".join([*map(re.escape, two_letter_tiles), "."]), re.IGNORECASE
        )
        # A title may be in English, whatever the language of the board.
        big, small = f"A-Z{re.escape(capitals)}", f"a-z{re.escape(alphabet.letters)}"
        self._prose = re.compile(rf"[{big}][{small}]{{2,}} +\S|[{big}{small}]{{3}} +[0-9]")

    def plain(self, text: str) -> str:
        """Return `text` in the same case, with no accents but those of the alphabet's letters."""
        if self.alphabet.is_english:
            return strip_accents(text)
        text = unicodedata.normalize("NFC", text)
        others = set(text) - self._characters
        return text.translate({ord(other): self._plain_character(other) for other in others})

    def _plain_character(self, character: str) -> str:
        folded = self.alphabet.fold(character)
        if folded in self.alphabet.letter_set:
            return self.alphabet.capitalize(folded) if character.isupper() else folded
        # Any other letter stays as it was typed, to be one tile, like ß, or to be quoted.
        return character if character.isalpha() else strip_accents(character)

    def is_prose(self, text: str) -> bool:
        """Return whether `text` has something like "Best board" or "DAY 1"."""
        return bool(self._prose.search(text))

    def printed_tiles(self, text: str) -> list[str]:
        """Split `text` into single letters, but keep pairs like Qu together among capitals."""
        tiles = self._printed_tile.findall(text)
        has_small_letter = any(tile.islower() and tile not in self._capitals for tile in tiles)
        return list(text) if has_small_letter else tiles

    def joined_tiles(self, text: str) -> list[str]:
        """Split `text` into single letters, but keep two-letter tiles together in any case."""
        return self._joined_tile.findall(text)

    def is_tile(self, token: str) -> bool:
        letters = self.alphabet.fold(token)
        is_short = len(letters) <= LONGEST_TILE
        return token in (WILDCARD, HOLE) or (is_short and self.alphabet.can_spell(letters))

    def fault_in(self, text: str) -> str:
        """Describe the first character of `text` that no tile has, or return "" if all are good."""
        if self._characters.issuperset(text):
            return ""
        for character in dict.fromkeys(text):
            if self.alphabet.is_english:
                if character not in ascii_letters + WILDCARD + HOLE:
                    return f"{character!r}, but a tile is a letter from A to Z, * or ."
            elif not self.is_tile(character):
                return self._describe_stranger(character)
        return ""

    def _describe_stranger(self, character: str) -> str:
        name = self.alphabet.name
        if not character.isalpha():
            return f"{character!r}, but a tile is a letter of the {name} alphabet, * or ."
        if twin := self._look_alike(character):
            return (
                f"the {_script(character)} letter {character!r}, which only looks like the "
                f"{_script(twin)} {twin!r}; retype it in {name}"
            )
        return f"{character!r}, which is not a letter of the {name} alphabet"

    def _look_alike(self, character: str) -> str:
        """Return the alphabet's letter that looks like one from another script, or ""."""
        from ...look_alikes import load_table  # Only this error needs it.

        table = load_table()
        for letter in sorted(self._characters):
            looks_same = letter.translate(table) == character.translate(table)
            same_case = letter.isalpha() and letter.isupper() == character.isupper()
            if looks_same and same_case and _script(letter) != _script(character):
                return letter
        return ""


def notation_of(language: Language) -> Notation:
    return _cached_notation(language.alphabet, language.two_letter_tiles, language.printed_pairs)


_cached_notation = cache(Notation)


def _script(letter: str) -> str:
    """Return the name of a letter's script, such as "Latin" or "Cyrillic"."""
    return unicodedata.name(letter, "foreign").split()[0].capitalize()
