"""Makes a `Meaning` of the text that stands beside a word."""

import re
from dataclasses import replace

from ....protocol.text import printable
from ..meaning import Meaning

LONGEST_MEANING = 200
_LONGEST_READ = 2000  # The part of speech may come after the end of what is kept.

_SHORT_PARTS = {
    "n": "noun",
    "v": "verb",
    "vb": "verb",
    "adj": "adjective",
    "adv": "adverb",
    "pron": "pronoun",
    "prep": "preposition",
    "conj": "conjunction",
    "interj": "interjection",
}
_PARTS = _SHORT_PARTS | {part: part for part in _SHORT_PARTS.values()}
_PART = "|".join(_PARTS)

# This is "(n.)", "[noun]" or "n." before the meaning.
_LEADING_PART = re.compile(rf"(?:[(\[]({_PART})\.?[)\]]|({_PART})(?:\.|$))[\s:\u2013-]*", re.I)
# A tournament list follows each sense with its part of speech and endings, as in "[n -S]".
_TRAILING_PART = re.compile(rf"\[({_PART})\b.*")
# It also points to the base word with "<aah=v>", and to a synonym with "{leave=v}".
_BASE_WORD = re.compile(r"<(\w{1,30})=\w+>")
_SYNONYM = re.compile(r"\{(\w{1,30})=\w+\}")
_BETWEEN_SENSES = re.compile(r"(?<=\]) / ")
_ENCLOSED = re.compile(r'\(([^()]*)\)|"([^"]*)"?')


def part_of_speech(text: str) -> str:
    """Return the part of speech that `text` names, such as "noun" for "n.", or else ""."""
    return _PARTS.get(text.strip("()[]. ").lower(), "")


def read_meaning(text: str, part: str = "") -> Meaning | None:
    """Return the meaning in `text` as one short printable line, or None if it has no letters."""
    text = " ".join(text[:_LONGEST_READ].split())
    if not (text.isascii() and text.isprintable()):  # A long list is mostly spared this work.
        text = " ".join(filter(None, map(printable, text.split())))
    if "] / " not in text:
        return _read_sense(text, part)
    senses = [sense for each in _BETWEEN_SENSES.split(text) if (sense := _read_sense(each, part))]
    return replace(senses[0], later_senses=tuple(senses[1:])) if senses else None


def _read_sense(text: str, part: str) -> Meaning | None:
    if leading := _LEADING_PART.match(text):
        part = part_of_speech(leading[1] or leading[2])
        text = text[leading.end() :]
    if trailing := _TRAILING_PART.search(text):
        part = part_of_speech(trailing[1])
        text = text[: trailing.start()].strip()
    if trailing and "=" in text:
        if base := _BASE_WORD.fullmatch(text):
            return Meaning("", part, see=base[1].lower())
        if synonym := _SYNONYM.fullmatch(text):
            return Meaning(synonym[1], part, see=synonym[1].lower())
        text = _SYNONYM.sub(r"\1", _BASE_WORD.sub("", text)).strip()
    if enclosed := _ENCLOSED.fullmatch(text):
        text = enclosed[1] or enclosed[2] or ""
    if not any(map(str.isalpha, text)):
        return None
    if len(text) > LONGEST_MEANING:
        text = text[: LONGEST_MEANING - 3].rsplit(" ", 1)[0] + "..."
    return Meaning(text, part)
