"""What the words of the dictionary in use mean."""

from collections.abc import Callable, Mapping

from ...protocol.messages import Sense
from . import definitions
from .meaning import Meaning


class Glossary:
    """The shipped definitions, except where the host's word list gives a meaning of its own."""

    def __init__(self, has_word: Callable[[str], bool], meanings: Mapping[str, Meaning]) -> None:
        self.has_word = has_word
        self._meanings = meanings

    def senses(self, word: str) -> list[Sense]:
        """Return a word's senses, the everyday one first. The list is empty if none is known."""
        shipped = definitions.define(word)
        # A list that defines CAT has defined CATS too.
        bases = [word, shipped[0]["base"]] if shipped else [word]
        for base in bases:
            if meaning := self._meanings.get(base):
                return [Sense(base=base, part=meaning.part, text=meaning.text)]
        return shipped
