"""What was found in one list, and what counts as a word in it."""

from dataclasses import dataclass, field

from ....protocol.boggle.board import MAX_WORD_LENGTH
from ....protocol.text import fold, printable
from ..meaning import Meaning

# A spreadsheet or a typist may leave these characters around an entry.
PADDING = ' \t\u00a0\u3000,;|"\u201c\u201d'

_LONGEST_QUOTED = 30


@dataclass
class Entries:
    words: list[str] = field(default_factory=list)  # As written, and in the list's order.
    meanings: dict[str, Meaning] = field(default_factory=dict)  # By the word's folded form.
    skipped: list[str] = field(default_factory=list)  # The entries that no board can spell.
    notes: list[str] = field(default_factory=list)  # What else to say about how it was read.

    def add(self, text: str, meaning: Meaning | None = None) -> None:
        """Add the words in `text`, or skip it. A repeated word keeps its first meaning."""
        if is_word(text):
            self.words.append(text)
            if meaning:
                self.meanings.setdefault(fold(text), meaning)
        elif words := words_in(text):
            for word in words:
                self.add(word, meaning)
        elif text:
            self.skipped.append(text)

    def extend(self, other: "Entries") -> None:
        self.words += other.words
        self.meanings = other.meanings | self.meanings
        self.skipped += other.skipped
        self.notes += other.notes


def is_word(text: str) -> bool:
    """Return whether a board could spell `text`."""
    word = text if text.isascii() else fold(text)
    return word.isalpha() and word.isascii() and len(word) <= MAX_WORD_LENGTH


def words_in(text: str) -> list[str]:
    """Return the words of an entry like `heart`, `heart*`, `heart (tricky!)` or `to / too`."""
    if text.endswith(")"):
        text = text.partition(" (")[0]
    words = text.rstrip("* ").split(" / ")
    return words if all(map(is_word, words)) else []


def bare(text: str) -> str:
    """Return a line or a cell without its comment and its padding."""
    return text.partition("#")[0].strip(PADDING)


def quoted(text: str) -> str:
    """Return the start of `text` in quotation marks, for a message."""
    text = printable(" ".join(text.split()))
    return f'"{text}"' if len(text) <= _LONGEST_QUOTED else f'"{text[:_LONGEST_QUOTED]}..."'
