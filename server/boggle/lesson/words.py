"""A lesson's words, and how they are read from a teacher's file."""

import hashlib
import json
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from ....protocol.alphabet import Alphabet
from ....protocol.text import listing
from ...dictionary.lexicon import Lexicon
from ...errors import InputError
from ...language import Language, english
from ...textfile import read_bytes

_WHAT = "lesson"
_MAX_WORDS = 200
_MAX_LETTERS = 30
_MAX_MEBIBYTES = 1
_MAX_UNPACKED_BYTES = 4 << 20
_MAX_CELLS = 100_000
_MAX_NAMED = 30  # In one note.
_MAX_NOTES = 5  # About how the file was read. Each sheet of a workbook can add some.

# The entries that are left out, by the reason, which reads as in "too long for a 4x4 board".
LeftOut = dict[str, list[str]]


@dataclass(frozen=True)
class Lesson:
    words: dict[str, str]  # They are folded, each with its meaning or "".

    @cached_property
    def id(self) -> str:
        """A digest of the words, whatever their order and their meanings."""
        return hashlib.sha256(" ".join(sorted(self.words)).encode()).hexdigest()[:16]

    @cached_property
    def stored(self) -> str:
        return json.dumps(self.words)

    @classmethod
    def from_stored(cls, stored: str) -> Self:
        return cls(json.loads(stored))


def read_lesson(
    path: Path, column: str | None, blocked: Container[str], language: Language | None = None
) -> tuple[Lesson, list[str]]:
    """Return the lesson in a file, and notes for the teacher. Raise InputError if it has no use."""
    data = read_bytes(path, _WHAT, _MAX_MEBIBYTES)
    lesson, notes = parse_lesson(data, str(path), column, language)
    lesson, more_notes = without_blocked(lesson, blocked, (language or english()).alphabet)
    return lesson, notes + more_notes


def parse_lesson(
    data: bytes, name: str, column: str | None, language: Language | None = None
) -> tuple[Lesson, list[str]]:
    """Return the lesson in the bytes of a file, with notes, or raise InputError."""
    # These are imported late, so that a game with no lesson starts without loading the reader.
    from ...dictionary.own_lists import language_advice
    from ...dictionary.reader.entries import quoted
    from ...dictionary.reader.files import parse_file
    from ...dictionary.reader.workbook import WorkbookLimits

    if len(data) > _MAX_MEBIBYTES << 20:
        raise InputError(f"{name} is over {_MAX_MEBIBYTES} MiB, too large for a {_WHAT}")
    language = language or english()
    limits = WorkbookLimits(_MAX_UNPACKED_BYTES, _MAX_CELLS)
    entries = parse_file(data, name, _WHAT, column, language, limits)
    words: dict[str, str] = {}
    too_long = []
    for word in dict.fromkeys(map(language.alphabet.fold, entries.words)):
        if len(word) > _MAX_LETTERS:
            too_long.append(quoted(word))
        else:
            meaning = entries.meanings.get(word)
            words[word] = meaning.text if meaning else ""
    left_out = {
        "not one word of letters": [quoted(entry) for entry in entries.skipped],
        f"longer than {_MAX_LETTERS} letters": too_long,
    }
    if not words:
        cause = "; ".join(describe(left_out, most=3)) or entries.why_no_entries
        advice = language_advice(entries) or "write one word on each line"
        raise InputError(f"{name} has no usable word ({cause}); {advice}")
    if len(words) > _MAX_WORDS:
        raise InputError(f"{name} has {len(words):,} words, and a lesson has {_MAX_WORDS} at most")
    notes = [f"{name}: {note}" for note in entries.notes[:_MAX_NOTES]]
    return Lesson(words), notes + left_out_notes(left_out)


def parse_upload(lexicon: Lexicon, data: bytes, name: str) -> tuple[Lesson, list[str]]:
    """Run `parse_lesson` as a worker's job, for a sender who has no flags to give."""
    try:
        return parse_lesson(data, name, column=None, language=lexicon.language)
    except InputError as error:
        cause, _, advice = str(error).rpartition("; ")
        if "--column" in advice:
            raise InputError(f'{cause}; put the heading "Word" above the right column') from None
        if "--language" in advice:
            raise InputError(f"{cause}; this room plays in {lexicon.language.name}") from None
        raise


def without_blocked(
    lesson: Lesson, blocked: Container[str], alphabet: Alphabet
) -> tuple[Lesson, list[str]]:
    """Return the rest of the lesson, and a note that names the blocked words if there are any."""
    kept = {word: meaning for word, meaning in lesson.words.items() if word not in blocked}
    if not kept:
        raise InputError("every word of the lesson is blocked or crude")
    left_out = [alphabet.upper(word) for word in lesson.words if word not in kept]
    return Lesson(kept), left_out_notes({"blocked or crude": left_out})


def left_out_notes(left_out: LeftOut) -> list[str]:
    return [f"left out of the lesson, as {line}" for line in describe(left_out, _MAX_NAMED)]


def describe(left_out: LeftOut, most: int) -> list[str]:
    """Return a line for each reason, which names up to `most` of its entries."""
    return [f"{why}: {listing(entries, most)}" for why, entries in left_out.items() if entries]
