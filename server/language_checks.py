"""Checks a language file that a user wrote. Each mistake is an InputError that names its key.

The shipped files are checked by the tests instead, so a normal start never loads this.
"""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..protocol.alphabet import Alphabet
from ..protocol.encoding import WESTERN
from .errors import InputError
from .setting_values import suggest
from .word_patterns import spelled_out

_FORMAT_VERSION = 1
_CODE_PAGES = [f"cp{number}" for number in range(1250, 1259)]

_DICE_COUNTS = {"4x4": 16, "5x5": 25, "6x6": 36}
_LISTS_OF_WORDS = (
    *("crude", "slurs", "sensitive", "harmless"),
    *("add", "word_shapes", "omit", "omit_families", "not_common"),
)
# The type of each key's value. A table of known keys is given in the same way.
_KEYS: dict[str, Any] = {
    "version": int,
    "code": str,
    "name": str,
    "native_name": str,
    "letters": str,
    "folds": dict,
    "two_letter_tiles": list,
    "code_page": str,
    "word_headings": list,
    "meaning_headings": list,
    "dice": dict.fromkeys(_DICE_COUNTS, str),
    "words": {
        "file": str,
        "common_file": str,
        "simplemma": str,
        "wordfreq": str,
        "system_lists": list,
        "vowels": str,
        "capitalises_nouns": bool,
        **dict.fromkeys(_LISTS_OF_WORDS, str),
    },
}
_REQUIRED_KEYS = ("version", "code", "name", "letters")
_TYPE_NAMES = {
    int: "a whole number, without quotes",
    bool: "true or false, without quotes",
    str: "text in quotes",
    list: 'a list of texts, such as ["a", "b"]',
    dict: "a table",
}

# A code is used in the names of files, and as a page's language tag.
_CODE = re.compile("[a-z]{2,8}(-[a-z0-9]{1,8})?")
_WINDOWS_DEVICES = ("aux", "con", "nul", "prn")
_LIBRARY_CODE = re.compile("[a-z]{2,3}")

_MAX_CHARACTERS = 200_000
_MAX_DOTS = 1000  # tomllib takes time and memory by the square of the dots in a key.
_MAX_LIST_ITEMS = 50
_LONGEST_LIST_ITEM = 300
_LONGEST_NAME = 30
_MIN_LETTERS, _MAX_LETTERS = 5, 64
_MAX_FOLDS = 100
_LONGEST_FOLD = 3
_FACES = 6
_BLANK_FACE = "."
_LONGEST_QUOTED = 40


def code_page_named_in(text: str) -> str:
    """Return the code page that a file names, even if the rest of its text is garbled."""
    match = re.search(r"""(?m)^code_page *= *["'](\w+)""", text)
    return match[1] if match and match[1] in _CODE_PAGES else WESTERN


def parse_toml(text: str) -> dict[str, Any]:
    """Return the table that `text` holds, with each accent joined to its letter."""
    if len(text) > _MAX_CHARACTERS or text.count(".") > _MAX_DOTS:
        raise InputError("it is too large for a language file; a word list goes after --words")
    # Text that was copied from a web page may have no-break spaces.
    text = "\n".join(text.replace("\u00a0", " ").splitlines())
    text = unicodedata.normalize("NFC", text)
    try:
        return tomllib.loads(text + "\n")
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_error(str(error), text.splitlines())) from None
    except (RecursionError, ValueError):
        raise InputError("it has brackets too deep, or a number too long, to be read") from None


def _syntax_error(message: str, lines: list[str]) -> str:
    """Reword tomllib's message so that it shows the line, and with it the key."""
    match = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message)
    if match is None or int(match[2]) > len(lines):
        return "it ends too soon; is a closing quotation mark or bracket missing?"
    line = _quoted(lines[int(match[2]) - 1].strip())
    return f"line {match[2]}, {line}, is not TOML: {match[1][:80]}"


def check_table(table: dict[str, Any]) -> None:
    """Check everything but the dice, so that a `Language` can be made of the table."""
    version = table.get("version")
    # A later version may have other keys, so this comes first.
    if type(version) is int and version > _FORMAT_VERSION:
        raise InputError("version: this file is for a later version of netboggle")
    _check_keys(table, _KEYS)
    for key in _REQUIRED_KEYS:
        if key not in table:
            raise InputError(f"the key {key} is missing")
    if version != _FORMAT_VERSION:
        raise InputError(f"version: it must be {_FORMAT_VERSION}")

    _check_code(table["code"])
    _check_name(table["name"])
    _check_letters(table["letters"])
    _check_folds(table.get("folds", {}), table["letters"])
    alphabet = Alphabet(table["code"], table["name"], table["letters"], table.get("folds", {}))
    _check_capitals(alphabet)
    for tile in table.get("two_letter_tiles", ()):
        _check_two_letter_tile(tile, alphabet)
    _check_code_page(table.get("code_page", WESTERN))
    _check_words(table.get("words", {}), alphabet)


def _check_keys(table: dict[str, Any], known: dict[str, Any], prefix: str = "") -> None:
    for key, value in table.items():
        if key not in known:
            raise InputError(f"{_quoted(prefix + key)} is not a key{_advice_on(key, known)}")
        is_section = isinstance(known[key], dict)
        _check_value(prefix + key, value, dict if is_section else known[key])
        if is_section:
            _check_keys(value, known[key], prefix=f"{key}.")


def _advice_on(key: str, known: dict[str, Any]) -> str:
    """Return where an unknown key belongs, or the key that it is most like, or all the keys."""
    if key in _KEYS:
        return f" here; put {key} above the first [heading]"
    for section in ("dice", "words"):
        if key in _KEYS[section]:
            return f" here; put {key} under [{section}]"
    return suggest(key, known) or f"; the keys are {', '.join(known)}"


def _check_value(key: str, value: Any, wanted: type) -> None:
    has_wrong_item = isinstance(value, list) and not all(isinstance(item, str) for item in value)
    if type(value) is not wanted or has_wrong_item:
        raise InputError(f"{key}: it must be {_TYPE_NAMES[wanted]}")
    if isinstance(value, str):
        # A long text may be set out over several lines.
        _check_printable(key, re.sub("[\t\n]", " ", value))
    elif isinstance(value, list):
        if len(value) > _MAX_LIST_ITEMS:
            raise InputError(f"{key}: it has over {_MAX_LIST_ITEMS} items")
        for item in value:
            _check_item(key, item)


def _check_item(key: str, item: str) -> None:
    """Check a text that is one short line, such as a path or a heading."""
    _check_printable(key, item)
    if not item.strip():
        raise InputError(f"{key}: it has an empty text")
    if len(item) > _LONGEST_LIST_ITEM:
        raise InputError(f"{key}: {_quoted(item)} is over {_LONGEST_LIST_ITEM} characters long")


def _check_printable(key: str, text: str) -> None:
    for character in text:
        if not character.isprintable():
            raise InputError(f"{key}: it has the unprintable character U+{ord(character):04X}")


def _check_code(code: str) -> None:
    if not _CODE.fullmatch(code):
        raise InputError(
            f"code: {_quoted(code)} must be 2 to 8 small letters from a to z, "
            "with an optional ending, as in sv or pt-br"
        )
    if code in _WINDOWS_DEVICES:
        raise InputError(f"code: Windows cannot name a file {code}; try {code}-x")


def _check_name(name: str) -> None:
    _check_item("name", name)
    if len(name) > _LONGEST_NAME:
        raise InputError(f"name: it is over {_LONGEST_NAME} characters long")


def _check_letters(letters: str) -> None:
    if not _MIN_LETTERS <= len(letters) <= _MAX_LETTERS:
        raise InputError(
            f"letters: it has {len(letters):,}, and must have {_MIN_LETTERS} to {_MAX_LETTERS}"
        )
    for letter, count in Counter(letters).items():
        if unicodedata.category(letter).startswith("M"):
            raise InputError(
                f"letters: the accent U+{ord(letter):04X} does not join the letter before it; "
                "each letter must be one character"
            )
        if not letter.isalpha():
            raise InputError(
                f"letters: {_quoted(letter)} is not a letter; write them with nothing between"
            )
        if letter != letter.lower():
            raise InputError(f"letters: {letter} is a capital; write them all in lower case")
        if unicodedata.east_asian_width(letter) in ("W", "F"):
            raise InputError(f"letters: {letter} is two columns wide, and would not fit a tile")
        if count > 1:
            raise InputError(f"letters: {letter} is there more than once")


def _check_folds(folds: dict[str, Any], letters: str) -> None:
    if len(folds) > _MAX_FOLDS:
        raise InputError(f"folds: it has over {_MAX_FOLDS} entries")
    for character, spelling in folds.items():
        if len(character) != 1 or not character.isalpha():
            raise InputError(f"folds: {_quoted(character)} is not a single letter")
        if character in letters:
            raise InputError(f"folds: {character} is in letters too; take it out of one of them")
        _check_value(f"folds.{character}", spelling, str)
        if not (0 < len(spelling) <= _LONGEST_FOLD and set(spelling) <= set(letters)):
            raise InputError(
                f"folds.{character}: {_quoted(spelling)} must be 1 to {_LONGEST_FOLD} "
                "small letters of the alphabet"
            )


def _check_capitals(alphabet: Alphabet) -> None:
    """Check that each letter can start a tile. In a board's text, a small letter continues one."""
    for letter in alphabet.letters:
        if alphabet.capitalize(letter).islower():
            raise InputError(
                f"letters: {letter} has no capital of its own; give it one in folds, "
                f'as in {{ "CAPITAL" = "{letter}" }}'
            )


def _check_two_letter_tile(tile: str, alphabet: Alphabet) -> None:
    letters = alphabet.fold(tile)
    if len(letters) != 2 or not alphabet.can_spell(letters):
        raise InputError(f"two_letter_tiles: {_quoted(tile)} is not two letters of the alphabet")
    if not letters[1].islower():
        raise InputError(f"two_letter_tiles: {tile} needs an alphabet with capitals")


def _check_code_page(name: str) -> None:
    if name not in _CODE_PAGES:
        raise InputError(
            f"code_page: {_quoted(name)} is not one of {_CODE_PAGES[0]} to {_CODE_PAGES[-1]}, "
            "the code pages of Windows"
        )


def _check_words(words: dict[str, Any], alphabet: Alphabet) -> None:
    for key in ("file", "common_file"):
        if key in words:
            _check_item(f"words.{key}", words[key])
    if "common_file" in words and "file" not in words:
        raise InputError("words.common_file: it needs words.file too")
    for key in ("simplemma", "wordfreq"):
        if key in words and not _LIBRARY_CODE.fullmatch(words[key]):
            raise InputError(f"words.{key}: {_quoted(words[key])} is not a code such as sv")
    if "vowels" in words and not alphabet.can_spell(alphabet.fold(words["vowels"])):
        raise InputError("words.vowels: write letters of the alphabet, with nothing between")
    for key in _LISTS_OF_WORDS:
        for entry in words.get(key, "").split():
            _check_item(f"words.{key}", entry)
            forms = {form.strip("*") for form in spelled_out(entry)}
            if not all(alphabet.can_spell(alphabet.fold(form)) for form in forms):
                raise InputError(
                    f"words.{key}: the alphabet cannot spell {_quoted(entry)}; "
                    "put only spaces between the words"
                )


def check_dice(sets: Mapping[str, Sequence[Sequence[str]]], alphabet: Alphabet) -> None:
    """Check the sets of dice, which are by size. Each die is its faces, as they are printed."""
    if "4x4" not in sets:
        raise InputError("the key 4x4 is missing under [dice]")
    for size, dice in sets.items():
        for die in dice:
            _check_die(die, size, alphabet)
        if len(dice) != _DICE_COUNTS[size]:
            raise InputError(
                f"dice.{size}: it needs {_DICE_COUNTS[size]} dice, and has {len(dice):,}"
            )


def _check_die(die: Sequence[str], size: str, alphabet: Alphabet) -> None:
    where = f"dice.{size}: the die {_quoted(''.join(die))}"
    for face in die:
        if face == _BLANK_FACE:
            continue
        letters = alphabet.fold(face)
        if len(face) > 2 or face.islower():
            raise InputError(f"{where} must be in capitals, but for a two-letter face such as Qu")
        if not alphabet.can_spell(letters) or alphabet.capitalize(letters) != face:
            raise InputError(f"{where} has the face {_quoted(face)}, which is not in letters")
    if len(die) != _FACES:
        raise InputError(f"{where} needs {_FACES} faces, and has {len(die):,}")
    # The smaller sets also fill the shapes that have holes of their own.
    if _BLANK_FACE in die and size != "6x6":
        raise InputError(f"{where} has a blank face, which only the 6x6 dice may have")
    if die.count(_BLANK_FACE) > _FACES / 2:
        raise InputError(f"{where} may have {_FACES // 2} blank faces at most")


def _quoted(text: str) -> str:
    """Return the start of a text in quotation marks, with any control character spelled out."""
    return repr(text if len(text) <= _LONGEST_QUOTED else f"{text[:_LONGEST_QUOTED]}...")
