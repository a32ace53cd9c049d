"""A word list in a form that is small enough for the event loop to receive, keep and pass on."""

import zlib
from dataclasses import dataclass, field

from ..language import Language
from . import Backend
from .lexicon import Lexicon
from .wordlist import digest_of


@dataclass(frozen=True)
class CompressedWords:
    language: Language
    digest: str  # As `WordList.digest`.
    words: bytes = field(repr=False)
    common: bytes = field(repr=False)

    def lexicon(self, backend: Backend) -> Lexicon:
        words, common = (
            zlib.decompress(data).decode().split() for data in (self.words, self.common)
        )
        return Lexicon(words, backend, self.language, common=common)


def compress_words(lexicon: Lexicon) -> CompressedWords:
    """Return a worker's own words. This is a job for it."""
    words, common = "\n".join(lexicon.words), "\n".join(lexicon.common_words)
    return CompressedWords(lexicon.language, digest_of(words), _compress(words), _compress(common))


def _compress(text: str) -> bytes:
    return zlib.compress(text.encode(), level=1)
