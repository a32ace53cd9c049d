"""Recognises the headings that people put over the columns of a list."""

import re
import unicodedata
from enum import Enum

from ...language import Language


class Heading(Enum):
    """Names what a column holds. Its value is the pattern for the heading, in lower case."""

    WORD = r"(\w+ ){0,2}(words?|word ?list)|(head|key)words?|terms?|entry|entries|lemma"
    MEANING = r"(\w+ )?(meanings?|definitions?|descriptions?)|def|gloss"
    # These two give way to a plainer heading, as in a table that has both Word and Spelling.
    LIKELY_WORD = r"spellings?|vocab|vocabulary|answers?|front"
    LIKELY_MEANING = r"clues?|hints?|translations?|back"
    PART = r"part of speech|pos|word (class|type)"
    OTHER = (
        r"(word )?(no|number|id|index|rank|count|freq|frequency|length|score|points|level|grade)"
        r"|list|week|unit|lesson|date|topic|category|type|tags?|notes?|comments?|difficulty"
        r"|examples?|(example )?sentences?|synonyms?|antonyms?|pronunciation|syllables"
    )


_PATTERNS = {heading: re.compile(heading.value) for heading in Heading}
_LONGEST_HEADING = 60
_LABEL = re.compile(
    r"""
    (spellings|words)\b                             # Spellings: autumn term
    | \w+\W+(week|unit|list|lesson|term|year|grade)\ [0-9]  # Animals - week 3
    | (spelling|vocab|vocabulary|homework|topic|test|name|class|date|week|notes?)
      \ ?:(?!\s*(an?|the|to)\ )                     # "Note: hard", but not "Note: a short letter"
    """,
    re.VERBOSE | re.IGNORECASE,
)


def heading_key(text: str) -> str:
    """Return the form in which headings are compared."""
    composed = unicodedata.normalize("NFC", text[:_LONGEST_HEADING])
    return " ".join(re.findall(r"[^\W_]+", composed.casefold()))


def starts_like_a_meaning(text: str) -> bool:
    return text.lower().startswith(("a ", "an ", "the ", "to "))


def heading_of(cell: str, language: Language) -> Heading | None:
    """Return what a column under this heading holds, or None if it is no familiar heading."""
    # A remark in brackets, as in "Word (English)", changes nothing.
    key = heading_key(cell.partition("(")[0])
    if key in map(heading_key, language.word_headings):
        return Heading.WORD
    if key in map(heading_key, language.meaning_headings):
        return Heading.MEANING
    if starts_like_a_meaning(key):
        return None
    for heading, pattern in _PATTERNS.items():
        if pattern.fullmatch(key):
            return heading
    return None


def is_label(line: str) -> bool:
    """Return whether a line that looks like a word and its meaning is a title or a remark."""
    return line[:1].isupper() and _LABEL.match(line) is not None
