"""What was found in one list, and what counts as a word in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.board import MAX_WORD_LENGTH
from ....protocol.text import printable
from ..meaning import Meaning

# A spreadsheet or a typist may leave these characters around an entry.
PADDING = ' \t\u00a0\u3000,;|"\u201c\u201d\u201e\u00ab\u00bb'

_LONGEST_QUOTED = 30


@dataclass
class Entries:
    alphabet: Alphabet
    words: list[str] = field(default_factory=list)  # As written, and in the list's order.
    meanings: dict[str, Meaning] = field(default_factory=dict)  # By the word's folded form.
    skipped: list[str] = field(default_factory=list)  # The entries that no board can spell.
    notes: list[str] = field(default_factory=list)  # What else to say about how it was read.
    is_blank: bool = False  # Whether the list has no text at all, not even a heading.

    @property
    def why_no_entries(self) -> str:
        """The cause to give for a list in which nothing was read or skipped."""
        return "it is empty" if self.is_blank else "it has only headings or comments"

    def add(self, text: str, meaning: Meaning | None = None) -> None:
        """Add the words in `text`, or skip it. A repeated word keeps its first meaning."""
        if is_word(text, self.alphabet):
            self.words.append(text)
            if meaning:
                self.meanings.setdefault(self.alphabet.fold(text), meaning)
        elif words := words_in(text, self.alphabet):
            for word in words:
                self.add(word, meaning)
        elif text:
            self.skipped.append(text)

    def extend(self, other: "Entries") -> None:
        self.words += other.words
        self.meanings = other.meanings | self.meanings
        self.skipped += other.skipped
        self.notes += other.notes


def is_word(text: str, alphabet: Alphabet) -> bool:
    """Return whether a board could spell `text`."""
    if alphabet.is_english and text.isascii():  # This is the usual case, so it is kept quick.
        return text.isalpha() and len(text) <= MAX_WORD_LENGTH
    word = alphabet.fold(text)
    return alphabet.can_spell(word) and len(word) <= MAX_WORD_LENGTH


def are_words(texts: Iterable[str], alphabet: Alphabet) -> bool:
    return all(is_word(text, alphabet) for text in texts)


def words_in(text: str, alphabet: Alphabet) -> list[str]:
    """Return the words of an entry like `heart`, `heart*`, `heart (tricky!)` or `to / too`."""
    if text.endswith(")"):
        text = text.partition(" (")[0]
    words = text.rstrip("* ").split(" / ")
    return words if are_words(words, alphabet) else []


def bare(text: str) -> str:
    """Return a line or a cell without its comment and its padding."""
    return text.partition("#")[0].strip(PADDING)


def quoted(text: str) -> str:
    """Return the start of `text` in quotation marks, for a message."""
    text = printable(" ".join(text.split()))
    return f'"{text}"' if len(text) <= _LONGEST_QUOTED else f'"{text[:_LONGEST_QUOTED]}..."'
