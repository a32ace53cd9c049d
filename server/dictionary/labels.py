"""Which words are common or sensitive. The labels apply to any host's word list.

English has its labels in the shipped lists, and any other language has them in its file.
"""

from functools import cache

from ...protocol.alphabet import A_TO_Z, Alphabet
from ..language import Language, shipped_codes, shipped_language
from ..textfile import SHIPPED
from ..word_patterns import WordPatterns


class LanguageLabels:
    """The labels in a language's file. Each kind of word includes the kinds before it."""

    def __init__(self, language: Language | None) -> None:
        """With no language, no word has a label."""
        slurs = language.slurs if language else frozenset()
        crude = slurs | language.crude_words if language else frozenset()
        self._slurs = WordPatterns(slurs)
        self._crude = WordPatterns(crude)
        self._sensitive = WordPatterns(crude | language.sensitive_words if language else ())
        self._harmless = WordPatterns(language.harmless_words if language else ())

    def is_slur(self, word: str) -> bool:
        return word in self._slurs and not self.is_harmless(word)

    def is_crude(self, word: str) -> bool:
        return word in self._crude and not self.is_harmless(word)

    def is_sensitive(self, word: str) -> bool:
        return word in self._sensitive and not self.is_harmless(word)

    def is_harmless(self, word: str) -> bool:
        return word in self._harmless


_labels_by_code: dict[str, LanguageLabels] = {}


def register(language: Language) -> None:
    """Have this process use a language's labels for the words of its alphabet.

    A board knows only its alphabet, which does not lead back to a file that the host wrote.
    """
    _labels_by_code[language.code] = LanguageLabels(language)


def _labels_for(alphabet: Alphabet) -> LanguageLabels:
    code = alphabet.code
    if code not in _labels_by_code:
        # A stored round can be in a language whose file is gone.
        language = shipped_language(code) if code in shipped_codes() else None
        _labels_by_code[code] = LanguageLabels(language)
    return _labels_by_code[code]


def only_common(words: list[str]) -> list[str]:
    """Return the English `words` that most players know. No sensitive word is among them."""
    common = _shipped_list("common-words.txt")
    return [word for word in words if word in common]


def all_common() -> list[str]:
    """Return the common words of the shipped dictionary, in alphabetical order."""
    return _read("common-words.txt")


def is_sensitive(word: str, alphabet: Alphabet = A_TO_Z) -> bool:
    """Return whether a word is sexual, crude or a slur, or is mostly heard as one.

    Such a word scores if the dictionary has it, but the game never offers it to a player.
    """
    if alphabet.is_english:
        return word in _shipped_list("sensitive-words.txt")
    return _labels_for(alphabet).is_sensitive(word)


def without_sensitive(words: list[str], alphabet: Alphabet = A_TO_Z) -> list[str]:
    return [word for word in words if not is_sensitive(word, alphabet)]


def is_rude(word: str, alphabet: Alphabet) -> bool:
    """Return whether a word is masked in chat and refused in names.

    People swear in English everywhere, so its rude words are rude unless a language says otherwise.
    """
    if alphabet.is_english:
        return word in rude_words()
    labels = _labels_for(alphabet)
    return labels.is_crude(word) or (word in rude_words() and not labels.is_harmless(word))


def rude_words() -> frozenset[str]:
    """Return the English words that are masked in chat and refused in names."""
    return _shipped_list("rude-words.txt")


@cache
def _shipped_list(name: str) -> frozenset[str]:
    return frozenset(_read(name))


@cache
def _read(name: str) -> list[str]:
    return (SHIPPED / name).read_text(encoding="ascii").split()
