"""Builds the game's words from a language's usual list and the host's own lists."""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..errors import InputError
from ..language import Language, english
from ..textfile import SHIPPED
from . import Backend, labels
from .lexicon import Lexicon
from .meaning import Meaning

SHIPPED_WORDS = SHIPPED / "dictionary.txt"
CRUDE_WORDS = SHIPPED / "crude-words.txt"
SENSITIVE_WORDS = SHIPPED / "sensitive-words.txt"  # As a block list, it serves every language.


@dataclass(frozen=True)
class WordList:
    text: str  # The words, one on each line: folded, sorted, each once.
    notes: list[str]  # Warnings about the files, to show to the host.
    meanings: dict[str, Meaning]  # The meanings that the files give, by word.
    is_shipped: bool  # Whether `words` are exactly those of the shipped dictionary.
    blocked: frozenset[str]  # The entries of the block lists.
    language: Language = field(default_factory=english)
    # The common ones of the words, written like `text`. With None, `Lexicon` decides.
    common: str | None = None

    @cached_property
    def words(self) -> list[str]:
        return self.text.split()

    @cached_property
    def digest(self) -> str:
        return digest_of(self.text)

    def has_word(self, word: str) -> bool:
        """Return whether a word is in the list, by a binary search of the list's text."""
        text = self.text

        def word_at(offset: int) -> str:
            start = text.rfind("\n", 0, offset) + 1
            end = text.find("\n", offset)
            return text[start:] if end < 0 else text[start:end]

        return word_at(bisect_left(range(len(text)), word, key=word_at)) == word

    def lexicon(self, backend: Backend) -> Lexicon:
        common = None if self.common is None else self.common.split()
        return Lexicon(
            self.words, backend, self.language, is_shipped=self.is_shipped, common=common
        )


def digest_of(text: str) -> str:
    """Return what tells one list's text from any other. It is stored, in rooms and dailies."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_word_list(
    *paths: Path,
    added: Sequence[Path] = (),
    blocked: Sequence[Path] = (),
    no_names: bool = False,
    allow_crude: bool = False,
    column: str | None = None,
    language: Language | None = None,
    progress: Callable[[int], None] = lambda percent: None,
) -> WordList:
    """Return the words in `paths` and in the `added` files, less those in the `blocked` files.

    Without `paths`, the language's usual list stands in for them, and `allow_crude` adds its crude
    words. If that list has to be built, which takes seconds, `progress` is told of each step.
    With `no_names`, capitalised entries are left out. `column` picks the words of a table.
    Raise InputError if a file is of no use, or if no word is left.
    """
    language = language or english()
    labels.register(language)
    if language.is_english and (not paths or SHIPPED_WORDS in paths):
        usual = _shipped_dictionary(language, allow_crude)
        paths = tuple(path for path in paths if path != SHIPPED_WORDS)
    elif paths:
        usual = WordList("", [], {}, False, frozenset(), language)
    else:
        usual = _usual_list(language, allow_crude, progress)
    if not (paths or added or blocked):
        return usual

    # These are imported late, because they take longer to load than the shipped dictionary does.
    from .own_lists import notes_on, read_wanted
    from .reader import read_entries

    fold = language.alphabet.fold
    # A dict keeps the order of a list that is sorted already, which makes sorting it quick.
    words = dict.fromkeys(usual.text.split())
    notes = list(usual.notes)
    meanings = dict(usual.meanings)
    for path in (*paths, *added):
        if path == SHIPPED_WORDS and language.is_english:
            continue
        entries = read_wanted(path, column, language, no_names=no_names)
        words.update(dict.fromkeys(map(fold, entries.words)))
        meanings.update(entries.meanings)
        notes += notes_on(path, entries)
    blocked_words: set[str] = set()
    for path in blocked:
        if path == SENSITIVE_WORDS and not language.is_english:
            blocked_words.update(w for w in words if labels.is_sensitive(w, language.alphabet))
        else:
            entries = read_entries(path, "block list", column, language)
            blocked_words.update(map(fold, entries.words))
            notes += notes_on(path, entries)
    for word in blocked_words:
        words.pop(word, None)
    if not words:
        name = paths[0] if paths else f"the {language.name} word list"
        raise InputError(f"{name} has no usable word: --block removes them all")

    text = "\n".join(sorted(words))
    meanings = {word: meaning for word, meaning in meanings.items() if word in words}
    common = usual.common and "\n".join(word for word in usual.common.split() if word in words)
    is_shipped = usual.is_shipped and text == usual.text
    return WordList(text, notes, meanings, is_shipped, frozenset(blocked_words), language, common)


def _shipped_dictionary(language: Language, allow_crude: bool) -> WordList:
    text = _read_shipped(SHIPPED_WORDS)
    if allow_crude:
        text = _merged(text, _read_shipped(CRUDE_WORDS))
    return WordList(text, [], {}, not allow_crude, frozenset(), language)


def _read_shipped(path: Path) -> str:
    """Return the text of a list that the build wrote, which needs no checks and no sorting."""
    return path.read_text(encoding="ascii").rstrip()


def _merged(*texts: str) -> str:
    return "\n".join(sorted(dict.fromkeys(word for text in texts for word in text.split())))


def _usual_list(language: Language, allow_crude: bool, progress: Callable[[int], None]) -> WordList:
    """Return the list that a language's file names, or else the one built from its sources."""
    if language.sources.file:
        return _named_list(language, language.sources.file, allow_crude)

    from . import built  # English starts without this code.

    words = built.load(language, progress)
    text = _merged(words.ordinary, words.crude) if allow_crude else words.ordinary
    return WordList(
        text, built.notes(language), {}, False, frozenset(), language, words.common or None
    )


def _named_list(language: Language, file: Path, allow_crude: bool) -> WordList:
    listed = read_word_list(file, language=language)
    kinds = labels.LanguageLabels(language)
    is_left_out = kinds.is_slur if allow_crude else kinds.is_crude
    words = [word for word in listed.words if not is_left_out(word)]
    if not words:
        raise InputError(f"{file} has no usable word: the language's file calls them all crude")
    common = None
    if language.sources.common_file:
        known = set(read_word_list(language.sources.common_file, language=language).words)
        common = "\n".join(w for w in words if w in known and not kinds.is_sensitive(w))
    text = "\n".join(words)
    return WordList(text, listed.notes, listed.meanings, False, frozenset(), language, common)
