"""Finds unwanted words in what players write, such as chat and names."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ...protocol.alphabet import A_TO_Z, Alphabet
from .labels import is_rude, is_sensitive

_RUN_OF_LETTERS = re.compile(r"[^\W\d_]+")
# Inside a word, these often stand for letters. At its end, a digit is more likely a number.
_STAND_INS = str.maketrans("013457!@$", "oieastias")
_RUN_WITH_STAND_INS = re.compile(r"[^\W\d_]+(?:[013457!@$]+[^\W\d_]+)*")
_MASK = "*"


@dataclass(frozen=True)
class Censor:
    """It matches whole words, and the words inside CamelCase. So Scunthorpe and Dickens pass."""

    words: frozenset[str] = frozenset()  # The host's own unwanted words, folded.
    alphabet: Alphabet = A_TO_Z
    objects_to_rude_words: bool = False  # Whether the language's own are unwanted too.
    objects_to_sensitive_words: bool = False

    def __contains__(self, word: Any) -> bool:
        """Return whether a folded word is unwanted."""
        if self.objects_to_sensitive_words and is_sensitive(word, self.alphabet):
            return True
        return word in self.words or (self.objects_to_rude_words and is_rude(word, self.alphabet))

    def objects_to(self, text: str) -> bool:
        return any(self._unwanted_spans(unicodedata.normalize("NFC", text)))

    def mask(self, text: str) -> str:
        """Return the text with a star for each letter of each unwanted word."""
        composed = unicodedata.normalize("NFC", text)
        masked = composed
        for start, end in self._unwanted_spans(composed):
            masked = masked[:start] + _MASK * (end - start) + masked[end:]
        return text if masked == composed else masked

    def _unwanted_spans(self, text: str) -> Iterator[tuple[int, int]]:
        for run in _RUN_OF_LETTERS.finditer(text):
            # The whole run is tried too, since a word may be typed in mIxEd case.
            for start, end in [run.span(), *pairwise(_word_edges(text, *run.span()))]:
                if self.alphabet.fold(text[start:end]) in self:
                    yield start, end
        for run in _RUN_WITH_STAND_INS.finditer(text):
            if self.alphabet.fold(run[0].translate(_STAND_INS)) in self:
                yield run.span()


def _word_edges(text: str, start: int, end: int) -> list[int]:
    """Return where the words of a run of letters start and end, as in "my|BIG|Name"."""
    edges = [start]
    for at in range(start + 1, end):
        follows_small_letter = text[at - 1].islower()
        leads_small_letter = at + 1 < end and text[at + 1].islower()
        if text[at].isupper() and (follows_small_letter or leads_small_letter):
            edges.append(at)
    return [*edges, end]
