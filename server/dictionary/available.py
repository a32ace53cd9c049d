"""The languages that a server's rooms can choose from."""

import os
import tomllib
from collections.abc import Iterator
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from ...protocol.alphabet import ENGLISH, Alphabet
from ..errors import InputError
from ..language import FOLDER, Language, english, shipped_codes, shipped_language
from ..setting_values import suggest


class AvailableLanguages:
    """The server's own language, English, and each shipped one that has a source of words here."""

    def __init__(self, own: Language | None = None) -> None:
        self.own = own or english()

    @cached_property
    def codes(self) -> list[str]:
        """The server's own comes first."""
        return list(dict.fromkeys([self.own.code, ENGLISH, *_shipped_codes_with_words()]))

    @cached_property
    def labels(self) -> dict[str, str]:
        """What a host sees for each code: its name, unless the server's own has taken that."""
        labels = {self.own.code: self.own.name}
        for code in self.codes[1:]:
            name = _shipped_value(code, "name")
            labels[code] = code if name.casefold() == self.own.name.casefold() else name
        return labels

    def label(self, language: Language) -> str:
        """A restored room's language may be one that the server no longer has."""
        return self.labels.get(language.code, language.name)

    def __iter__(self) -> Iterator[Language]:
        for code in self.codes:
            yield self._with_code(code)

    def named(self, text: str) -> Language:
        """Return the language with this code or name, or raise InputError. It is never a file."""
        if text.lower() in self.codes:
            return self._with_code(text.lower())
        for language in self:
            if language.is_called(text):
                return language
        for language in map(shipped_language, shipped_codes()):
            if language.is_called(text):
                raise InputError(
                    f"{language.name} needs the extra 'languages', which this server lacks"
                )
        labels = list(self.labels.values())
        advice = suggest(text, [*self.codes, *labels])
        raise InputError(f"'{text[:40]}' is not one of {', '.join(labels)}{advice}")

    def matching(self, alphabet: Alphabet) -> Language | None:
        """Return the language of a board or a stored room, if it is here with the same letters."""
        if alphabet.code != self.own.code and alphabet.code not in self.codes:
            return None
        language = self._with_code(alphabet.code)
        return language if language.alphabet.letter_set == alphabet.letter_set else None

    def _with_code(self, code: str) -> Language:
        return self.own if code == self.own.code else shipped_language(code)


def _shipped_codes_with_words() -> list[str]:
    """Answer as `built.has_sources` would, which is too slow to ask of them all at every start."""
    if find_spec("simplemma") and find_spec("wordfreq"):
        return shipped_codes()
    return [
        code
        for code in shipped_codes()
        if any(map(os.path.isfile, _shipped_value(code, "system_lists") or []))
    ]


def _shipped_value(code: str, key: str) -> Any:
    """Return a value in a shipped language's file, or None, by parsing only its line."""
    for line in (FOLDER / f"{code}.toml").read_text(encoding="utf-8").splitlines():
        if line.startswith(f"{key} ="):
            return tomllib.loads(line)[key]
    return None
