"""Reads the host's own word lists, and words the notes about them."""

import re
from functools import partial
from pathlib import Path

from ...protocol.text import counted
from ..errors import InputError
from ..language import Language, shipped_codes, shipped_language
from .reader import Entries, read_entries
from .reader.entries import is_word, quoted
from .reader.majority import most, sample

_MAX_EXAMPLES = 5
_WORD = re.compile(r"[^\W\d_]{2,30}")


def read_wanted(
    path: Path, column: str | None, language: Language | None = None, *, no_names: bool
) -> Entries:
    """Return the entries of a list of words to play with. Raise InputError if it has none."""
    entries = read_entries(path, "word list", column, language)
    if not entries.words:
        skipped = entries.skipped
        cause = f"its first entry is {quoted(skipped[0])}" if skipped else entries.why_no_entries
        advice = language_advice(entries) or "write one word on each line"
        raise InputError(f"{path} has no usable word ({cause}); {advice}")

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


def notes_on(path: Path, entries: Entries) -> list[str]:
    """Return what the host should be told about one file."""
    notes = list(entries.notes)
    if entries.skipped:
        count = counted(len(entries.skipped), "line")
        examples = ", ".join(map(quoted, entries.skipped[:_MAX_EXAMPLES]))
        note = f"skipped {count} that no board can spell, such as {examples}"
        advice = language_advice(entries)
        notes.insert(0, f"{note}; {advice}" if advice else note)
    return [f"{path}: {note}" for note in notes]


def language_advice(entries: Entries) -> str:
    """Return the flag to give for a list that is mostly in another script, or else ""."""
    if len(entries.skipped) <= len(entries.words):
        return ""
    first_words = [match[0] for text in sample(entries.skipped) if (match := _WORD.search(text))]
    if not most(first_words, lambda word: not is_word(word, entries.alphabet)):
        return ""
    if most(first_words, str.isascii):
        return f"it does not look like {entries.alphabet.name}; check --language"
    for language in map(shipped_language, shipped_codes()):
        if most(first_words, partial(is_word, alphabet=language.alphabet)):
            return f"if it is in {language.name}, give --language {language.code}"
    return "for another alphabet, give --language and a language file"
