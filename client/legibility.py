"""What a player is told, and shown, if their terminal's encoding lacks a language's letters."""

from ..protocol.alphabet import Alphabet
from ..protocol.text import printable
from .letter_keys import ADVICE_START, LetterKeys, keys_of


def can_show(alphabet: Alphabet, encoding: str | None) -> bool:
    """Return whether the encoding has all of the letters. A stream with no encoding takes any."""
    if encoding is None or alphabet.letters.isascii():
        return True
    try:
        alphabet.letters.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def warning(alphabet: Alphabet) -> str:
    return f"This terminal is not set to UTF-8, so it cannot show every {alphabet.name} letter."


class LegibleLines:
    """Prepares plain lines for a stream. Letters that it lacks are written as their keys."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._explained: set[Alphabet] = set()

    def prepare(self, lines: list[str], alphabet: Alphabet) -> list[str]:
        """Return the lines, after an explanation if they are the first to have keys in them."""
        lines = [printable(line) for line in lines]
        if can_show(alphabet, self._encoding):
            return lines
        keys = keys_of(alphabet)
        # With keys in place of its letters, the advice about keys would say nothing.
        spelled = [_spelled(line, keys) for line in lines if not line.startswith(ADVICE_START)]
        if spelled == lines or alphabet in self._explained:
            return spelled
        self._explained.add(alphabet)
        explanation = f"{warning(alphabet)} The keys that type them are shown instead."
        return [printable(explanation), *spelled]


def _spelled(line: str, keys: LetterKeys) -> str:
    # On a board, a pair of keys takes one of the two spaces after its tile, as Qu does.
    for letter, key in keys.legend():
        if len(key) > 1:
            line = line.replace(f"{letter}  ", f"{letter} ")
    return keys.spell_in_keys(line)
