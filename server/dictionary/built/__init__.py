"""The word list of a language other than English, which is built on first use and then cached.

`sources.py` reads what this machine has, `selection.py` decides what counts and what is common, and
`cache.py` keeps the result. docs/languages.md gives the rules.
"""

import hashlib
from collections.abc import Callable
from dataclasses import astuple
from pathlib import Path

from .... import __version__
from ...errors import InputError
from ...language import Language
from ...textfile import SHIPPED
from . import cache, selection, sources
from .selection import BuiltWords


def has_sources(language: Language) -> bool:
    return bool(sources.library_versions(language) or sources.system_lists(language))


def is_cached(language: Language) -> bool:
    return cache.has(language.code, _cache_key(language))


def load(language: Language, progress: Callable[[int], None]) -> BuiltWords:
    """Return a language's words, or raise InputError if this machine has no source of them."""
    if not has_sources(language):
        if language.sources.simplemma:
            raise InputError(f"{language.name} needs its words: {_how_to_install()}")
        raise InputError(f"{language.name} has no word list here; give one with --words FILE")
    key = _cache_key(language)
    if words := cache.read(language.code, key):
        return words
    progress(0)
    try:
        words = _build(language, progress)
        cache.write(language.code, key, words)
    except ImportError as error:
        raise InputError(f"the extra languages is not installed whole: {error}") from None
    finally:
        progress(100)
    return words


def notes(language: Language) -> list[str]:
    """Return what the host should be told about the list that `load` gives."""
    if language.sources.simplemma and not sources.library_versions(language):
        return [f"Using this system's {language.name} list. For more words, {_how_to_install()}"]
    return []


def _build(language: Language, progress: Callable[[int], None]) -> BuiltWords:
    lemmas: dict[str, str] = {}
    frequencies: dict[str, float] = {}
    in_english: dict[str, float] = {}
    if sources.library_versions(language):
        lemmas = sources.read_lemmas(language.sources.simplemma)
        progress(30)
        if language.sources.wordfreq:
            frequencies = sources.read_frequencies(language.sources.wordfreq)
            in_english = sources.read_frequencies("en")
    listed = sources.read_system_lists(language)
    progress(40)
    evidence = selection.Evidence(lemmas, listed, frequencies, in_english)
    words = selection.select(language, evidence, lambda percent: progress(40 + percent // 2))
    if not words.ordinary:
        raise InputError(f"the sources of {language.name} have no word that its letters spell")
    return words


def _cache_key(language: Language) -> str:
    """Return a digest of all that a build depends on, including the code that does it."""
    files = [(path, path.stat()) for path in sources.system_lists(language)]
    inputs = [
        __version__,
        language.alphabet.to_info(),
        *astuple(language.sources),
        language.slurs,
        language.crude_words,
        language.sensitive_words,
        language.harmless_words,
        sources.library_versions(language),
        [(path, status.st_size, status.st_mtime_ns) for path, status in files],
        [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))],
    ]
    in_order = [sorted(value) if isinstance(value, frozenset) else value for value in inputs]
    return hashlib.sha256(ascii(in_order).encode()).hexdigest()


def _how_to_install() -> str:
    if (SHIPPED / "pyproject.toml").exists():
        return f'run pip install -e "{SHIPPED}[languages]"'
    return 'in netboggle\'s folder, run pip install ".[languages]"'
