"""Turns a word that a player typed into the form that word lists hold."""

from ...protocol.alphabet import Alphabet
from ...protocol.text import fold, printable

# This is far longer than any word. To fold a whole frame by an alphabet would stall the loop.
_MAX_CHARACTERS_FOLDED = 1_000


def clean_word(text: str, alphabet: Alphabet) -> str:
    if not alphabet.is_english:
        return alphabet.fold(printable(text.strip()[:_MAX_CHARACTERS_FOLDED])).strip()
    is_plain = text.isascii() and text.isalpha()
    return text.lower() if is_plain else fold(printable(text)).strip()
