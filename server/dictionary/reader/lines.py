"""Reads a list that has one entry on each line: a word, and perhaps something beside it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ....protocol.alphabet import Alphabet
from ...language import Language
from ..meaning import Meaning
from .entries import PADDING, Entries, is_word, quoted, words_in
from .headings import Heading, heading_of, is_label
from .majority import at_least_half, most, sample, share
from .markers import has_marker, without_markers
from .meanings import read_meaning

# This allows for quotation marks, Markdown's emphasis, and accents that are separate characters.
# Without a limit on the letters, one very long line would take gigabytes to match.
_WORD = r"""["'*_`\u2018\u201c]*(?P<word>(?:[^\W\d_]|[\u0300-\u036f]){1,200})["'*_`\u2019\u201d]*"""
_HUNSPELL = re.compile(r"(?P<word>[^\s/]+)(?:/(?P<flags>\S+)(?:\s.*)?|\s+[a-z]{2}:\S.*)")
_DASH_OR_COLON = r"\s+-+\s*|-+\s+|\s*(?:[:\u2013\u2014\u2192]|->|=>?)\s*"
_SEPARATED = re.compile(_WORD + rf"(?:{_DASH_OR_COLON}|\s+(?=[(\[]|/\S))(?P<meaning>.*)")
# Among plain words, brackets hold only a remark, and a line with no space is no word and meaning.
_AMONG_PLAIN = re.compile(r"(?=\S*\s)" + _WORD + rf"(?:{_DASH_OR_COLON})(?P<meaning>.*)")
_COUNTED = re.compile(_WORD + r"(?:\s+[-+]?[0-9][0-9.,e%+-]*){1,200}")
_DECORATED = re.compile(_WORD + r"[.!?]?")
_SPACED = re.compile(_WORD + r"\s+(?P<meaning>\S.*)")
# Its word must be in capitals, which a pattern cannot test in every alphabet.
_TOURNAMENT = re.compile(r"(?P<word>[^\W\d_]+)\s+(?P<meaning>\S.*)")
# A title such as "NASPA Word List 2023" has the shape of an entry too.
_TOURNAMENT_TITLE = re.compile(
    r"[^\[\t]*\b(?:Word ?[Ll]ist|WORD ?LIST|Words|Lexicon|Edition)\b[^\[]*"
)
# This is "ICE CREAM" and its meaning. Brackets would mark a tournament list, which has no phrases.
_PHRASE = re.compile(r"(?P<phrase>[^\W\d_]+ [^\W\d_]{2,})\b[^\[]*")
# A definition often starts with one of these words, or has punctuation. A row of words does not.
_DEFINITION = re.compile(r"(?i)(?:an?|the|to|of|not|one|someone|something) .*|.*\w[.,;)\]].*")
# These words of a spelling list have a capital, as a title does.
_DAY_OR_MONTH = re.compile(
    r"(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
    r"|January|February|March|April|May|June|July|August|September|October|November|December"
)
_MIN_DISTINCT_SHARE = 3 / 4


@dataclass(frozen=True)
class Shape:
    pattern: re.Pattern[str]  # It has the group `word`, and may have `meaning`.
    note: str = ""

    def match(self, line: str) -> re.Match[str] | None:
        match = self.pattern.fullmatch(line)
        if match and self.pattern is _TOURNAMENT and not match["word"].isupper():
            return None
        return match


def shape_of(lines: list[str], alphabet: Alphabet) -> Shape | None:
    """Return the shape of the lines, if what stands beside their words is clearly set off."""
    if _is_hunspell(lines):
        return Shape(_HUNSPELL, "read as a Hunspell list, whose endings are not expanded")
    lines = without_markers(lines)
    if _is_tournament_list(lines, alphabet):
        return Shape(_TOURNAMENT)
    if at_least_half(lines, lambda line: _SEPARATED.fullmatch(line) and not is_label(line)):
        return Shape(_SEPARATED)
    if at_least_half(lines, _COUNTED.fullmatch):
        return Shape(_COUNTED)
    if _has_some_meanings(lines, alphabet):
        return Shape(_AMONG_PLAIN)
    return None


def loose_shape_of(lines: list[str], alphabet: Alphabet) -> Shape | None:
    """Return a shape that is likely once the lines are known not to be a table."""
    lines = without_markers(lines)
    if most(lines, _has_definition) or _repeats_words(lines):
        return Shape(_SPACED, "read the first word of each line, and the rest as its meaning")
    if most(lines, lambda line: _DECORATED.fullmatch(line) and not is_word(line, alphabet)):
        return Shape(_DECORATED)
    return None


def read_lines(lines: list[str], shape: Shape | None, language: Language) -> Entries:
    """Return the entries of lines that are not blank. Without a `shape`, they are plain words."""
    entries = Entries(language.alphabet)
    if shape and shape.note:
        entries.notes.append(shape.note)
    if shape and shape.pattern is _HUNSPELL and lines[0].isdecimal():
        lines = lines[1:]
    if at_least_half(lines, has_marker):
        lines = _without_title(lines, has_marker, entries, language)
    elif shape and shape.pattern is _TOURNAMENT and _TOURNAMENT_TITLE.fullmatch(lines[0]):
        entries.notes.append(f"took {quoted(lines[0])} for a title")
        lines = lines[1:]
    elif shape and not _starts_with_plain_entry(lines, language):
        lines = _without_title(lines, shape.match, entries, language)

    lines = without_markers(lines)
    if shape and lines and _is_heading(shape.match(lines[0]), language):
        lines = lines[1:]
    for line in lines:
        if line.isalpha():  # This is the usual line of a long list, so it is kept quick.
            entries.add(line)
        else:
            entries.add(*_split_line(line.strip(PADDING), shape, language.alphabet))
    return entries


def _split_line(line: str, shape: Shape | None, alphabet: Alphabet) -> tuple[str, Meaning | None]:
    """Return the word and its meaning, or the whole line if it does not have the shape."""
    if word := _first_of_spellings(line, alphabet):
        return word, None
    match = shape.match(line) if shape else None
    if match is None or (match.re is _AMONG_PLAIN and is_label(line)):
        return line, None
    if match.re in (_SPACED, _TOURNAMENT) and _is_phrase_in_capitals(line):
        return line, None
    if "meaning" not in match.re.groupindex:
        return match["word"], None
    return match["word"], read_meaning(match["meaning"])


def _is_phrase_in_capitals(line: str) -> bool:
    match = _PHRASE.fullmatch(line)
    return match is not None and match["phrase"].isupper()


def _is_heading(match: re.Match[str] | None, language: Language) -> bool:
    """Return whether a line that has the list's shape is a heading, such as "Word - Meaning"."""
    if match is None or heading_of(match["word"], language) is not Heading.WORD:
        return False
    return heading_of(match.groupdict().get("meaning", ""), language) is not None


def _is_hunspell(lines: list[str]) -> bool:
    """Return whether the lines are like `cat/SM`. Hunspell puts their number on the first line."""
    if lines and lines[0].isdecimal():
        return any(map(_HUNSPELL.fullmatch, lines))

    def has_flags(line: str) -> bool:
        match = _HUNSPELL.fullmatch(line)
        return bool(match and match["flags"] and match["flags"].isupper() and not line.isupper())

    return at_least_half(lines, has_flags)


def _is_tournament_list(lines: list[str], alphabet: Alphabet) -> bool:
    """Return whether the words are in capitals, and some have a definition that is not."""

    def is_defined(line: str) -> bool:
        match = _TOURNAMENT.fullmatch(line)
        has_other_shape = "\t" in line or _SEPARATED.fullmatch(line)
        if match is None or (has_other_shape and not line.endswith("]")):
            return False
        return match["word"].isupper() and any(map(str.islower, match["meaning"]))

    defined = share(lines, is_defined)
    undefined = share(lines, lambda line: line.isupper() and is_word(line, alphabet))
    return defined > 0 and defined + undefined > 1 / 2 and defined >= undefined / 10


def _has_some_meanings(lines: list[str], alphabet: Alphabet) -> bool:
    """Return whether this is a list of plain words, of which at least one has a meaning."""

    def is_defined(line: str) -> bool:
        return " " in line and _AMONG_PLAIN.fullmatch(line) is not None and not is_label(line)

    is_list = at_least_half(lines, lambda line: words_in(line, alphabet) or is_defined(line))
    return is_list and any(map(is_defined, lines))


def _has_several_words_beside(line: str) -> bool:
    return line.count(" ") > 1 and "\t" not in line and _SPACED.fullmatch(line) is not None


def _has_definition(line: str) -> bool:
    if not _has_several_words_beside(line):
        return False
    return _DEFINITION.fullmatch(line.split(maxsplit=1)[1]) is not None


def _repeats_words(lines: list[str]) -> bool:
    """Return whether long lines often repeat words, as prose does and rows of words do not."""
    if not most(lines, _has_several_words_beside):
        return False
    words = [word for line in sample(lines) for word in line.split() if word.isalpha()]
    return len(lines) > 1 and len(set(words)) < _MIN_DISTINCT_SHARE * len(words)


def _first_of_spellings(line: str, alphabet: Alphabet) -> str | None:
    """Return the first word of a line like `ACT Act` or `cafe café`, and None for any other."""
    if line.endswith("]"):  # This is the usual line of a tournament list, so it is kept quick.
        return None
    first, *others = line.split() or [""]
    if not others or first in others or len(others[0]) < len(first):
        return None
    spellings = {"".join(filter(str.isalpha, alphabet.fold(other))) for other in others}
    return first if spellings == {alphabet.fold(first)} else None


def _starts_with_plain_entry(lines: list[str], language: Language) -> bool:
    """Return whether the first line is a word of the list, though it has nothing beside it."""
    first = lines[0]
    if not words_in(first, language.alphabet) or (
        first[0].isupper() and heading_of(first, language)
    ):
        return False
    if _DAY_OR_MONTH.fullmatch(first):
        return True
    return any(is_word(line, language.alphabet) for line in sample(lines[1:]))


def _without_title(
    lines: list[str], fits: Callable[[str], object], entries: Entries, language: Language
) -> list[str]:
    """Return the lines without a first one like "Animals", and note it in `entries`."""
    first = lines[0]
    if heading_of(first, language) is Heading.WORD and not fits(first):
        return lines[1:]
    # "Week 3" fits the shape of a word with its count.
    is_numbered_label = heading_of(first.rstrip("0123456789"), language) is Heading.OTHER
    could_be_title = not fits(first) or is_numbered_label
    stands_out = first[0].isupper() and not most(lines[1:], lambda line: line[0].isupper())
    if (could_be_title and stands_out) or (_SEPARATED.fullmatch(first) and is_label(first)):
        entries.notes.append(f"took {quoted(first)} for a title")
        return lines[1:]
    return lines
