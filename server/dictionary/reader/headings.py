"""Recognises the headings that people put over the columns of a list."""

import re
from enum import Enum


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


def heading_key(text: str) -> str:
    """Return the form in which headings are compared."""
    return " ".join(re.findall(r"[^\W_]+", text[:_LONGEST_HEADING].casefold()))


def starts_like_a_meaning(text: str) -> bool:
    return text.lower().startswith(("a ", "an ", "the ", "to "))


def heading_of(cell: str) -> Heading | None:
    """Return what a column under this heading holds, or None if it is no familiar heading."""
    # A remark in brackets, as in "Word (English)", changes nothing.
    key = heading_key(cell.partition("(")[0])
    if starts_like_a_meaning(key):
        return None
    for heading, pattern in _PATTERNS.items():
        if pattern.fullmatch(key):
            return heading
    return None
