"""Reads a list that has one entry on each line: a word, and perhaps something beside it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ....protocol.text import fold
from .entries import PADDING, Entries, is_word, quoted
from .headings import Heading, heading_of
from .majority import at_least_half, most, share
from .markers import has_marker, without_markers
from .meanings import read_meaning

# This allows for quotation marks, Markdown's emphasis, and accents that are separate characters.
_WORD = r"""["'*_`\u2018\u201c]*(?P<word>(?:[^\W\d_]|[\u0300-\u036f])+)["'*_`\u2019\u201d]*"""
_HUNSPELL = re.compile(r"(?P<word>[^\s/]+)(?:/(?P<flags>\S+)(?:\s.*)?|\s+[a-z]{2}:\S.*)")
_SEPARATED = re.compile(
    _WORD + r"(?:\s+-+\s*|-+\s+|\s*(?:[:\u2013\u2014\u2192]|->|=>?)\s*|\s+(?=[(\[]))(?P<meaning>.*)"
)
_COUNTED = re.compile(_WORD + r"(?:\s+[-+]?[0-9][0-9.,e%+-]*)+")
_DECORATED = re.compile(_WORD + r"[.!?]?")
_SPACED = re.compile(_WORD + r" +(?P<meaning>\S.*)")
# A definition often starts with one of these words, or has punctuation. A row of words does not.
_DEFINITION = re.compile(r"(?i)(?:an?|the|to|of|not|one|someone|something) .*|.*\w[.,;)\]].*")


@dataclass(frozen=True)
class Shape:
    pattern: re.Pattern[str]  # It has the group `word`, and may have `meaning`.
    note: str = ""


def shape_of(lines: list[str]) -> Shape | None:
    """Return the shape of the lines, if what stands beside their words is clearly set off."""
    if _is_hunspell(lines):
        return Shape(_HUNSPELL, "read as a Hunspell list, whose endings are not expanded")
    lines = without_markers(lines)
    if _is_tournament_list(lines):
        return Shape(_SPACED)
    for pattern in (_SEPARATED, _COUNTED):
        if at_least_half(lines, pattern.fullmatch):
            return Shape(pattern)
    return None


def loose_shape_of(lines: list[str]) -> Shape | None:
    """Return a shape that is likely once the lines are known not to be a table."""
    lines = without_markers(lines)
    if most(lines, _has_definition):
        return Shape(_SPACED, "read the first word of each line, and the rest as its meaning")
    if most(lines, lambda line: _DECORATED.fullmatch(line) and not is_word(line)):
        return Shape(_DECORATED)
    return None


def read_lines(lines: list[str], shape: Shape | None) -> Entries:
    """Return the entries of lines that are not blank. Without a `shape`, they are plain words."""
    entries = Entries()
    if shape and shape.note:
        entries.notes.append(shape.note)
    if shape and shape.pattern is _HUNSPELL and lines[0].isdecimal():
        lines = lines[1:]
    if at_least_half(lines, has_marker):
        lines = _without_title(lines, has_marker, entries)
    elif shape:
        lines = _without_title(lines, shape.pattern.fullmatch, entries)

    for number, line in enumerate(without_markers(lines)):
        match = shape.pattern.fullmatch(line) if shape else None
        if match is None or not is_word(match["word"]):
            entries.add(_without_second_spellings(line.strip(PADDING)))
            continue
        word, beside = match["word"], match.groupdict().get("meaning", "")
        if number == 0 and heading_of(word) is Heading.WORD and heading_of(beside):
            continue  # This is a heading, such as "Word - Meaning".
        if shape and shape.pattern is _SPACED and word.isupper() and _is_phrase(beside):
            entries.skipped.append(line)
        elif _without_second_spellings(line) == word:
            entries.add(word)
        else:
            entries.add(word, read_meaning(beside))
    return entries


def _is_hunspell(lines: list[str]) -> bool:
    """Return whether the lines are like `cat/SM`. Hunspell puts their number on the first line."""
    if lines and lines[0].isdecimal():
        return any(map(_HUNSPELL.fullmatch, lines))

    def has_flags(line: str) -> bool:
        match = _HUNSPELL.fullmatch(line)
        return bool(match and match["flags"] and match["flags"].isupper() and not line.isupper())

    return at_least_half(lines, has_flags)


def _is_tournament_list(lines: list[str]) -> bool:
    """Return whether the words are in capitals, and some have a definition that is not."""

    def is_defined(line: str) -> bool:
        match = _SPACED.fullmatch(line)
        if match is None or (_SEPARATED.fullmatch(line) and not line.endswith("]")):
            return False
        return match["word"].isupper() and any(map(str.islower, match["meaning"]))

    defined = share(lines, is_defined)
    undefined = share(lines, lambda line: line.isupper() and is_word(line))
    return defined > 0 and defined + undefined > 1 / 2 and defined >= undefined / 10


def _has_definition(line: str) -> bool:
    match = _SPACED.fullmatch(line)
    return bool(match and " " in match["meaning"] and _DEFINITION.fullmatch(match["meaning"]))


def _is_phrase(beside: str) -> bool:
    """Return whether the text after a word in capitals is more of the entry, as in ICE CREAM."""
    return beside.split()[0].isupper() and len(beside.split()[0]) > 1 and "[" not in beside


def _without_second_spellings(line: str) -> str:
    """Return the first word of a line like `ACT Act` or `cafe café`, and any other line whole."""
    first, *others = line.split() or [""]
    if others and first not in others and all(_letters(other) == fold(first) for other in others):
        return first
    return line


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, fold(text)))


def _without_title(lines: list[str], fits: Callable[[str], object], entries: Entries) -> list[str]:
    """Return the lines without a first one like "Animals", and note it in `entries`."""
    first = lines[0]
    is_unlike_the_rest = not fits(first) and not most(lines[1:], lambda line: line[0].istitle())
    if heading_of(first) is Heading.WORD and not fits(first):
        return lines[1:]
    if first.istitle() and is_unlike_the_rest:
        entries.notes.append(f"took {quoted(first)} for a title")
        return lines[1:]
    return lines
