"""A language to play in, and the reader of the file that describes one."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ..protocol.alphabet import ENGLISH, Alphabet
from ..protocol.encoding import WESTERN, content
from ..protocol.text import fold
from .errors import InputError
from .setting_values import suggest
from .textfile import SHIPPED, as_text, read_bytes
from .word_patterns import spelled_out

Die = tuple[str, ...]  # Its faces, as they are printed.

FOLDER = SHIPPED / "languages"
_WHAT = "language"


@dataclass(frozen=True)
class WordSources:
    """Where a language's words come from, unless the host gives a list."""

    file: Path | None = None  # A word list.
    common_file: Path | None = None  # The words that most players know.
    simplemma: str = ""  # The language's code in the library of word forms.
    wordfreq: str = ""  # The language's code in the library of word frequencies.
    system_lists: tuple[Path, ...] = ()  # These fill gaps, on a system that has them.
    vowels: str = ""  # If they are given, an entry with none of them is an abbreviation.
    capitalises_nouns: bool = False  # If so, a capital does not show that a word is a name.
    # These correct the sources. They are folded, and the last four may be `WordPatterns`.
    added: frozenset[str] = frozenset()  # Common words that the sources lack.
    word_shapes: frozenset[str] = frozenset()  # A frequent word of such a shape is no name.
    omitted: frozenset[str] = frozenset()  # Names and abbreviations that the rules let through.
    omitted_families: frozenset[str] = frozenset()  # The same, by lemma, with all of their forms.
    not_common: frozenset[str] = frozenset()  # They are frequent only as something else.


@dataclass(frozen=True)
class Language:
    """Two languages are equal if their alphabets are, since an alphabet holds the code."""

    alphabet: Alphabet
    two_letter_tiles: tuple[str, ...] = field(compare=False)  # In lower case, such as "qu".
    dice: Mapping[str, tuple[Die, ...]] = field(compare=False)  # By size. It has "4x4".
    code_page: str = field(compare=False)  # Of text files that are not in Unicode.
    crude_words: frozenset[str] = field(compare=False)  # Folded entries for `WordPatterns`.
    sources: WordSources = field(compare=False)
    # These head the columns of a table of words, as "Word" and "Meaning" do in any language.
    word_headings: tuple[str, ...] = field(compare=False, default=())
    meaning_headings: tuple[str, ...] = field(compare=False, default=())
    # These are written like `crude_words`. docs/words.md explains the kinds.
    slurs: frozenset[str] = field(compare=False, default=frozenset())
    sensitive_words: frozenset[str] = field(compare=False, default=frozenset())
    harmless_words: frozenset[str] = field(compare=False, default=frozenset())  # Exceptions.
    native_name: str = field(compare=False, default="")  # What its speakers call it.
    own_file: Path | None = field(compare=False, default=None)  # Unless the language is shipped.

    @property
    def code(self) -> str:
        return self.alphabet.code

    @property
    def name(self) -> str:
        return self.alphabet.name

    @property
    def is_english(self) -> bool:
        return self.alphabet.is_english

    def is_called(self, text: str) -> bool:
        """Return whether the text is its code or one of its names, whatever the case or accents."""
        return any(
            fold(text) == fold(name) for name in (self.code, self.name, self.native_name) if name
        )

    @cached_property
    def printed_pairs(self) -> frozenset[str]:
        """Return the two-letter tiles as they are printed, with any others that the dice have."""
        faces = {face for dice in self.dice.values() for die in dice for face in die}
        faces.update(map(self.alphabet.capitalize, self.two_letter_tiles))
        return frozenset(face for face in faces if len(face) > 1)


def shipped_codes() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def shipped_language(code: str) -> Language:
    text = (FOLDER / f"{code}.toml").read_text(encoding="utf-8")
    return _language(tomllib.loads(text), FOLDER, with_dice=True)


def english() -> Language:
    return shipped_language(ENGLISH)


def find_language(text: str) -> Language:
    """Return the language for a shipped one's code or name, or a file's path. Raises InputError."""
    codes = shipped_codes()
    if text.lower() in codes:
        return shipped_language(text.lower())
    if Path(text).suffix or os.path.exists(text):
        return read_language(Path(text))
    languages = list(map(shipped_language, codes))
    for language in languages:
        if language.is_called(text):
            return language
    advice = suggest(text, [*codes, *(language.name for language in languages)])
    raise InputError(f"'{text[:40]}' is not one of {', '.join(codes)}, or a language file{advice}")


def advice_on_script(text: str, alphabet: Alphabet) -> str:
    """Return "; if it is in Russian, ..." for letters that only another language has, or ""."""
    letters = "".join(filter(str.isalpha, text))
    if letters.isascii() or alphabet.can_spell(alphabet.fold(letters)):
        return ""
    for language in map(shipped_language, shipped_codes()):
        folded = language.alphabet.fold(letters)
        if not folded.isascii() and language.alphabet.can_spell(folded):
            return f"; if it is in {language.name}, give --language {language.code}"
    return ""


def read_language(path: Path, *, with_dice: bool = True) -> Language:
    """Return the language that a file describes, or raise InputError.

    The script that makes a file's dice reads it without them.
    """
    from . import language_checks  # Only a user's own file needs this code.

    data = read_bytes(path, _WHAT)
    text = as_text(data, str(path), _WHAT)
    # An editor may have saved the file in the very code page that it names.
    text = as_text(data, str(path), _WHAT, language_checks.code_page_named_in(text))
    try:
        table = language_checks.parse_toml(content(text))
        language_checks.check_table(table)
        language = _language(table, path.parent, with_dice)
        if with_dice:
            language_checks.check_dice(language.dice, language.alphabet)
        if path.resolve().parent != FOLDER:
            _check_code_is_free(language)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return replace(language, own_file=path)


def _check_code_is_free(language: Language) -> None:
    """Refuse a shipped language's code for another alphabet, since history is kept by the code."""
    code = language.code
    advice = f"choose another, such as {code}-mine"
    if language.is_english:
        raise InputError(f"code: {code} is kept for the shipped English; {advice}")
    if code in shipped_codes() and language != shipped_language(code):
        name = shipped_language(code).name
        raise InputError(f"code: {code} is {name}, whose name, letters or folds differ; {advice}")


def _language(table: dict[str, Any], folder: Path, with_dice: bool) -> Language:
    alphabet = Alphabet(table["code"], table["name"], table["letters"], table.get("folds", {}))
    dice = table.get("dice", {}) if with_dice else {}
    words = table.get("words", {})
    return Language(
        alphabet,
        tuple(map(alphabet.fold, table.get("two_letter_tiles", ()))),
        {size: _dice(text) for size, text in dice.items()},
        table.get("code_page", WESTERN),
        _entries(words.get("crude", ""), alphabet),
        WordSources(
            folder / words["file"] if "file" in words else None,
            folder / words["common_file"] if "common_file" in words else None,
            words.get("simplemma", ""),
            words.get("wordfreq", ""),
            tuple(map(Path, words.get("system_lists", ()))),
            alphabet.fold(words.get("vowels", "")),
            words.get("capitalises_nouns", False),
            added=_entries(words.get("add", ""), alphabet),
            word_shapes=_entries(words.get("word_shapes", ""), alphabet),
            omitted=_entries(words.get("omit", ""), alphabet),
            omitted_families=_entries(words.get("omit_families", ""), alphabet),
            not_common=_entries(words.get("not_common", ""), alphabet),
        ),
        word_headings=tuple(table.get("word_headings", ())),
        meaning_headings=tuple(table.get("meaning_headings", ())),
        slurs=_entries(words.get("slurs", ""), alphabet),
        sensitive_words=_entries(words.get("sensitive", ""), alphabet),
        harmless_words=_entries(words.get("harmless", ""), alphabet),
        native_name=table.get("native_name", ""),
    )


def _entries(text: str, alphabet: Alphabet) -> frozenset[str]:
    return frozenset(alphabet.fold(word) for entry in text.split() for word in spelled_out(entry))


def _dice(text: str) -> tuple[Die, ...]:
    """Parse dice that are separated by spaces. A face is a capital, a pair like Qu, or a dot."""
    dice = []
    for die in text.split():
        faces: list[str] = []
        for character in die:
            if character.islower() and faces:
                faces[-1] += character
            else:
                faces.append(character)
        dice.append(tuple(faces))
    return tuple(dice)
