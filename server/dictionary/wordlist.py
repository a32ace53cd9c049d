"""Reads a word list: one word a line, in any order and letter case."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...protocol.boggle.board import MAX_WORD_LENGTH
from ...protocol.text import counted, fold
from ..errors import InputError
from ..textfile import SHIPPED, read_text

SHIPPED_WORDS = SHIPPED / "dictionary.txt"

# What a spreadsheet or a typist leaves around an entry.
_PADDING = ' \t\u00a0\u3000,;|"\u201c\u201d'


@dataclass(frozen=True)
class WordList:
    words: list[str]  # Folded and sorted, each once.
    notes: list[str]  # What the host should hear about the files.


def read_word_list(
    path: Path = SHIPPED_WORDS, *, no_names: bool = False, blocked: Sequence[Path] = ()
) -> WordList:
    entries, skipped = _read_entries(path, "word list")
    notes = _skipped_note(path, skipped)
    if not entries:
        cause = f"its first entry is {_quoted(skipped[0])}" if skipped else "it is empty"
        raise InputError(f"{path} has no usable word ({cause}); write one word on each line")

    # In a list that is mostly in capitals, only an entry like "Paris" is a name.
    in_capitals = 2 * sum(map(str.isupper, entries)) > len(entries)
    names = [e for e in entries if e[0].isupper() and not (in_capitals and e.isupper())]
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
    return WordList(sorted(words), notes)


def _read_entries(path: Path, what: str) -> tuple[list[str], list[str]]:
    """The entries that a board could spell, as written, and the others."""
    usable, skipped = [], []
    for line in read_text(path, what).splitlines():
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
    return f'"{entry}"' if len(entry) <= 30 else f'"{entry[:30]}..."'
