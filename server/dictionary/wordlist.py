"""Reads a word list: one word a line, in any order and letter case."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...protocol.boggle.board import MAX_WORD_LENGTH
from ...protocol.text import counted, fold
from ..errors import InputError
from ..textfile import SHIPPED, read_text
from .meaning import Meaning

SHIPPED_WORDS = SHIPPED / "dictionary.txt"

_LONGEST_QUOTED = 30
# A spreadsheet or a typist may leave these characters around an entry.
_PADDING = ' \t\u00a0\u3000,;|"\u201c\u201d'


@dataclass(frozen=True)
class WordList:
    words: list[str]  # In lower case and without accents, sorted, each once.
    notes: list[str]  # Warnings about the files, to show to the host.
    meanings: dict[str, Meaning]  # The meanings that the files give, by word.
    is_shipped: bool  # Whether `words` are exactly those of the shipped dictionary.


def read_word_list(
    path: Path = SHIPPED_WORDS, *, no_names: bool = False, blocked: Sequence[Path] = ()
) -> WordList:
    """Return the words in a file, less those in the `blocked` files.

    With `no_names`, capitalised entries are left out too. Raise InputError if no word is left.
    """
    entries, skipped = _read_entries(path, "word list")
    notes = _skipped_note(path, skipped)
    if not entries:
        cause = f"its first entry is {_quoted(skipped[0])}" if skipped else "it is empty"
        raise InputError(f"{path} has no usable word ({cause}); write one word on each line")

    names = _names_among(entries)
    if no_names and names:
        left_out = set(names)
        entries = [entry for entry in entries if entry not in left_out]
        if not entries:
            raise InputError(f"{path} has no usable word: --no-names leaves out every entry")
    elif 0 < len(names) < len(entries):
        notes.append(
            f"{path} mixes cases: --no-names would leave out "
            f"{counted(len(names), 'capitalised word')}, such as {_quoted(names[0])}"
        )

    words = dict.fromkeys(map(fold, entries))
    for block_path in blocked:
        unwanted, skipped = _read_entries(block_path, "block list")
        notes += _skipped_note(block_path, skipped)
        for entry in unwanted:
            words.pop(fold(entry), None)
    if not words:
        raise InputError(f"{path} has no usable word: --block removes them all")
    is_shipped = path == SHIPPED_WORDS and not blocked
    return WordList(sorted(words), notes, meanings={}, is_shipped=is_shipped)


def _names_among(entries: list[str]) -> list[str]:
    """Return the entries that look like proper names."""
    capitalised = [entry for entry in entries if entry[0].isupper()]
    mostly_in_capitals = sum(map(str.isupper, entries)) > len(entries) / 2
    if mostly_in_capitals:
        # In such a list "PARIS" may be any word, so only an entry like "Paris" is a name.
        return [entry for entry in capitalised if not entry.isupper()]
    return capitalised


def _read_entries(path: Path, description: str) -> tuple[list[str], list[str]]:
    """Return the entries that a board could spell, as written, and the other entries."""
    usable, skipped = [], []
    for line in read_text(path, description).splitlines():
        entry = line if line.isalpha() else line.partition("#")[0].strip(_PADDING)
        word = entry if entry.isascii() else fold(entry)
        if word.isalpha() and word.isascii() and len(word) <= MAX_WORD_LENGTH:
            usable.append(entry)
        elif entry:
            skipped.append(entry)
    return usable, skipped


def _skipped_note(path: Path, skipped: list[str]) -> list[str]:
    if not skipped:
        return []
    count = counted(len(skipped), "line")
    return [f"{path}: skipped {count} that no board can spell, such as {_quoted(skipped[0])}"]


def _quoted(entry: str) -> str:
    entry = " ".join(entry.split())
    return f'"{entry}"' if len(entry) <= _LONGEST_QUOTED else f'"{entry[:_LONGEST_QUOTED]}..."'
