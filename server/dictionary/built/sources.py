"""Reads the sources of a language's words: the libraries of the extra, and the system's lists.

The libraries are imported only to build a list, since they are optional and slow to load.
"""

import os
from importlib import metadata
from pathlib import Path

from ...errors import InputError
from ...language import Language
from ...textfile import as_text, read_bytes

_MAX_MEBIBYTES = 128


def library_versions(language: Language) -> list[str]:
    """Return the versions of the libraries, or nothing if the language cannot use them here."""
    if not language.sources.simplemma:
        return []
    try:
        return [metadata.version("simplemma"), metadata.version("wordfreq")]
    except metadata.PackageNotFoundError:
        return []


def system_lists(language: Language) -> list[Path]:
    """Return those of a language's system lists that can be read here."""
    paths = language.sources.system_lists
    return [path for path in paths if os.path.isfile(path) and os.access(path, os.R_OK)]


def read_system_lists(language: Language) -> list[str]:
    entries = []
    for path in system_lists(language):
        data = read_bytes(path, "word list", _MAX_MEBIBYTES)
        entries += as_text(data, str(path), "word list", language.code_page).splitlines()
    return entries


def read_lemmas(code: str) -> dict[str, str]:
    """Return simplemma's word forms, each with its lemma: the form that a dictionary lists."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    try:
        return dict(DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code).items())
    except ValueError:
        raise InputError(f"simplemma has no language '{code[:40]}'") from None


def read_frequencies(code: str) -> dict[str, float]:
    """Return how often each word occurs in a million words of text, by its casefolded spelling."""
    import wordfreq

    # `get_frequency_dict` would keep its table in memory for as long as a server runs.
    file = wordfreq.available_languages().get(code)
    if file is None:
        raise InputError(f"wordfreq has no language '{code[:40]}'")
    frequencies = {}
    for rank, words in enumerate(wordfreq.read_cBpack(file)):
        frequencies.update(dict.fromkeys(words, 1_000_000 * wordfreq.cB_to_freq(-rank)))
    return frequencies
