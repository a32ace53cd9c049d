"""Finds the base word of an inflected form, by WordNet's rules for endings (see `man morphy`)."""

import re
from collections.abc import Container, Iterator

import wordnet

# In each rule the first ending replaced the second, and the first rule that gives a word is used.
# WordNet lists forms in -oes, -ied and -ier as exceptions, but only for the words that it has.
_AFTER_A_HISS = [("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh")]
_RULES = {
    "noun": [("s", ""), *_AFTER_A_HISS, ("men", "man"), ("ies", "y"), ("oes", "o")],
    "verb": [
        *[("s", ""), *_AFTER_A_HISS, ("ies", "y"), ("oes", "o")],
        *[("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")],
    ],
    "adjective": [("er", "e"), ("est", "e"), ("er", ""), ("est", ""), ("ier", "y"), ("iest", "y")],
    "adverb": [],
}
# A word of this shape doubles its last letter before a vowel: HOP gives HOPPED, not HOPED.
_DOUBLES_ITS_LAST_LETTER = re.compile("y?(qu|[^aeiouy])*[aeiou][^aeiouwxy]")


class BaseFinder:
    """Finds base words for one part of speech."""

    def __init__(self, part: str, words: Container[str], bases: Container[str]) -> None:
        """`words` is the whole dictionary, and `bases` has its words of this part of speech."""
        self._part = part
        self._words = words
        self._bases = bases
        self._exceptions = wordnet.read_exceptions(part)

    def bases_of(self, word: str) -> list[str]:
        if word in self._exceptions:
            if word in self._exceptions[word]:
                return []
            return [base for base in self._exceptions[word] if base in self._bases]
        if word.endswith("ss"):
            return []
        if self._part == "adjective" and not self._has_both_degrees(word):
            return []
        for base in self._stems(word):
            if base in self._bases:
                return [base]
        return []

    def _has_both_degrees(self, word: str) -> bool:
        """Return whether both -ER and -EST exist. PETER is not "more pet": there is no PETEST."""
        stem = re.sub("(er|est)$", "", word)
        return f"{stem}er" in self._words and f"{stem}est" in self._words

    def _stems(self, word: str) -> Iterator[str]:
        """Yield the words that might remain when an ending is undone, the likeliest first."""
        for ending, replaced in _RULES[self._part]:
            if not word.endswith(ending):
                continue
            stem = word.removesuffix(ending) + replaced
            if replaced or ending == "s":
                yield stem
                continue
            if not _DOUBLES_ITS_LAST_LETTER.fullmatch(stem):
                yield stem
            if re.search(r"([^aeiou])\1$", stem):
                yield stem[:-1]
