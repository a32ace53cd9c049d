"""Builds the game's words from the shipped dictionary and the host's own lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...protocol.text import counted, fold
from ..errors import InputError
from ..textfile import SHIPPED
from .meaning import Meaning
from .reader import Entries, read_entries
from .reader.entries import quoted

SHIPPED_WORDS = SHIPPED / "dictionary.txt"
CRUDE_WORDS = SHIPPED / "crude-words.txt"
SENSITIVE_WORDS = SHIPPED / "sensitive-words.txt"

_MAX_EXAMPLES = 5


@dataclass(frozen=True)
class WordList:
    words: list[str]  # In lower case and without accents, sorted, each once.
    notes: list[str]  # Warnings about the files, to show to the host.
    meanings: dict[str, Meaning]  # The meanings that the files give, by word.
    is_shipped: bool  # Whether `words` are exactly those of the shipped dictionary.


def read_word_list(
    *paths: Path,
    added: Sequence[Path] = (),
    blocked: Sequence[Path] = (),
    no_names: bool = False,
    allow_crude: bool = False,
    column: str | None = None,
) -> WordList:
    """Return the words in `paths` and in the `added` files, less those in the `blocked` files.

    Without `paths`, the shipped dictionary stands in for them, and `allow_crude` adds its crude
    words. With `no_names`, capitalised entries are left out. `column` picks the words of a table.
    Raise InputError if a file is of no use, or if no word is left.
    """
    paths = paths or (SHIPPED_WORDS,)
    shipped = _read_shipped(SHIPPED_WORDS) if SHIPPED_WORDS in paths else []
    # A dict keeps the order of a list that is sorted already, which makes sorting it quick.
    words = dict.fromkeys(shipped)
    if shipped and allow_crude:
        words.update(dict.fromkeys(_read_shipped(CRUDE_WORDS)))

    notes: list[str] = []
    meanings: dict[str, Meaning] = {}
    for path in (*paths, *added):
        if path != SHIPPED_WORDS:
            entries = _read_wanted(path, column, no_names=no_names)
            words.update(dict.fromkeys(map(fold, entries.words)))
            meanings.update(entries.meanings)
            notes += _notes(path, entries)
    for path in blocked:
        entries = read_entries(path, "block list", column)
        for entry in entries.words:
            words.pop(fold(entry), None)
        notes += _notes(path, entries)
    if not words:
        raise InputError(f"{paths[0]} has no usable word: --block removes them all")

    in_order = sorted(words)
    meanings = {word: meaning for word, meaning in meanings.items() if word in words}
    return WordList(in_order, notes, meanings, is_shipped=in_order == shipped)


def _read_shipped(path: Path) -> list[str]:
    """Return the words of a list that the build wrote, which need no checks."""
    return path.read_text(encoding="ascii").split()


def _read_wanted(path: Path, column: str | None, *, no_names: bool) -> Entries:
    """Return the entries of a list of words to play with. Raise InputError if it has none."""
    entries = read_entries(path, "word list", column)
    if not entries.words:
        skipped = entries.skipped
        cause = f"its first entry is {quoted(skipped[0])}" if skipped else "it is empty"
        raise InputError(f"{path} has no usable word ({cause}); write one word on each line")

    names = _names_among(entries.words)
    if no_names and names:
        left_out = set(names)
        entries.words = [word for word in entries.words if word not in left_out]
        if not entries.words:
            raise InputError(f"{path} has no usable word: --no-names leaves out every entry")
    elif 0 < len(names) < len(entries.words):
        entries.notes.append(
            "it mixes cases: --no-names would leave out "
            f"{counted(len(names), 'capitalised word')}, such as {quoted(names[0])}"
        )
    return entries


def _names_among(entries: list[str]) -> list[str]:
    """Return the entries that look like proper names."""
    capitalised = [entry for entry in entries if entry[0].isupper()]
    mostly_in_capitals = sum(map(str.isupper, entries)) > len(entries) / 2
    if mostly_in_capitals:
        # In such a list "PARIS" may be any word, so only an entry like "Paris" is a name.
        return [entry for entry in capitalised if not entry.isupper()]
    return capitalised


def _notes(path: Path, entries: Entries) -> list[str]:
    """Return what the host should be told about one file."""
    notes = list(entries.notes)
    if entries.skipped:
        count = counted(len(entries.skipped), "line")
        examples = ", ".join(map(quoted, entries.skipped[:_MAX_EXAMPLES]))
        notes.insert(0, f"skipped {count} that no board can spell, such as {examples}")
    return [f"{path}: {note}" for note in notes]
