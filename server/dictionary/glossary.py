"""What the words of the dictionary in use mean."""

from collections.abc import Container, Mapping

from ...protocol.alphabet import A_TO_Z, Alphabet
from ...protocol.messages import Sense
from . import definitions
from .labels import is_sensitive
from .meaning import Meaning


class Glossary:
    """The shipped definitions, except where the host's word list gives a meaning of its own.

    The shipped definitions are of English words, so another language has only the list's.
    """

    def __init__(
        self,
        meanings: Mapping[str, Meaning],
        blocked: Container[str] = (),
        alphabet: Alphabet = A_TO_Z,
    ) -> None:
        self._meanings = meanings
        self._blocked = blocked
        self.alphabet = alphabet

    def is_unwanted(self, word: str) -> bool:
        """Return whether a word that the dictionary lacks was left out on purpose."""
        return word in self._blocked or is_sensitive(word, self.alphabet)

    def senses(self, word: str) -> list[Sense]:
        """Return a word's senses, the everyday one first. The list is empty if none is known."""
        if own := self._own_senses(word):
            return own
        shipped = definitions.define(word) if self.alphabet.is_english else []
        # A list that defines CAT has defined CATS too.
        return (self._own_senses(shipped[0]["base"]) or shipped) if shipped else []

    def _own_senses(self, word: str) -> list[Sense]:
        """Return the senses that the host's list gives, following its pointers to other words."""
        senses = []
        for meaning in self._listed(word):
            if not meaning.see:
                senses.append(Sense(base=word, part=meaning.part, text=meaning.text))
            elif meaning.text:
                explanation = self._text_of(meaning.see, meaning.part)
                text = f"{meaning.text}: {explanation}" if explanation else meaning.text
                senses.append(Sense(base=word, part=meaning.part, text=text))
            elif text := self._text_of(meaning.see, meaning.part):
                senses.append(Sense(base=meaning.see, part=meaning.part, text=text))
        return senses[: definitions.MAX_SENSES]

    def _text_of(self, word: str, part: str) -> str:
        """Return what the list says that a word means as one part of speech, or else ""."""
        texts = (meaning.text for meaning in self._listed(word) if meaning.part == part)
        return next(filter(None, texts), "")

    def _listed(self, word: str) -> list[Meaning]:
        meaning = self._meanings.get(word)
        return [meaning, *meaning.later_senses] if meaning else []
