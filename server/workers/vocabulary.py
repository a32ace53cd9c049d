"""All that a server has of one language's words."""

import asyncio
import logging
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from ...protocol.alphabet import Alphabet
from ..dictionary.censor import Censor
from ..dictionary.glossary import Glossary
from ..dictionary.lexicon import Lexicon
from ..dictionary.usual_words import UsualWords
from ..dictionary.wordlist import WordList
from ..errors import InputError, in_one_line
from .list_loader import ListLoader
from .pool import WorkerPool
from .process import WordSource

log = logging.getLogger(__name__)


class Vocabulary(ABC):
    """Each `async` method may have to load the words first, and raises InputError if it cannot."""

    def __init__(self, glossary: Glossary, censor: Censor) -> None:
        self.glossary = glossary
        self.censor = censor

    @property
    def is_loaded(self) -> bool:
        return True

    @abstractmethod
    async def workers(self) -> WorkerPool: ...

    @abstractmethod
    async def has_word(self, word: str) -> bool: ...

    @abstractmethod
    async def digest(self) -> str:
        """Return what tells this list of words from any other."""

    async def aclose(self) -> None:  # noqa: B027
        """End any processes."""


class HeldVocabulary(Vocabulary):
    """A list that the server's process holds as text: that of its own language, or of English."""

    def __init__(self, word_list: WordList, pool: WorkerPool, *, allows_crude: bool) -> None:
        alphabet = word_list.language.alphabet
        super().__init__(
            Glossary(word_list.meanings, word_list.blocked, alphabet),
            Censor(word_list.blocked, alphabet, objects_to_rude_words=not allows_crude),
        )
        self.word_list = word_list
        self.pool = pool

    async def workers(self) -> WorkerPool:
        return self.pool

    async def has_word(self, word: str) -> bool:
        return self.word_list.has_word(word)

    async def digest(self) -> str:
        return self.word_list.digest

    async def aclose(self) -> None:
        await self.pool.aclose()


class _Loaded(NamedTuple):
    pool: WorkerPool
    digest: str


class BuiltVocabulary(Vocabulary):
    """A list that only workers unpack, since to do so would stall the event loop.

    It is loaded once, and each worker is handed a copy. If workers read the cache instead, then
    each would build the list again wherever the cache is lost or cannot be written.
    """

    def __init__(
        self, words: UsualWords, loader: ListLoader, make_pool: Callable[[WordSource], WorkerPool]
    ) -> None:
        alphabet = words.language.alphabet
        censor = Censor(
            alphabet=alphabet,
            objects_to_rude_words=not words.allows_crude,
            objects_to_sensitive_words=words.blocks_sensitive,
        )
        super().__init__(Glossary({}, alphabet=alphabet), censor)
        self._words = words
        self._loader = loader
        self._make_pool = make_pool
        self._loading: asyncio.Task[None] | None = None
        self._loaded: _Loaded | None = None

    @property
    def is_loaded(self) -> bool:
        return self._loaded is not None

    async def workers(self) -> WorkerPool:
        return (await self._wait_until_loaded()).pool

    async def has_word(self, word: str) -> bool:
        return await (await self.workers()).run(None, _has_word, word)

    async def digest(self) -> str:
        return (await self._wait_until_loaded()).digest

    async def aclose(self) -> None:
        if loading := self._loading:
            loading.cancel()
            await asyncio.gather(loading, return_exceptions=True)
        if self._loaded:
            await self._loaded.pool.aclose()

    async def _wait_until_loaded(self) -> _Loaded:
        if self._loading is None:
            self._loading = asyncio.create_task(self._load())
        # It is shielded because other rooms may be waiting for it too.
        await asyncio.shield(self._loading)
        if self._loaded is None:
            name = self._words.language.name
            raise InputError(f"{name} could not be loaded; the server's log says why")
        return self._loaded

    async def _load(self) -> None:
        try:
            words = await self._loader.load(self._words)
        except Exception as fault:
            log.error("%s could not be loaded: %s", self._words.language.name, in_one_line(fault))
            self._loading = None  # The next caller tries again.
        else:
            self._loaded = _Loaded(self._make_pool(words), words.digest)


class MissingVocabulary(Vocabulary):
    """Stands in for a language that a stored room or round has, and this server lacks."""

    def __init__(self, alphabet: Alphabet, *, allows_crude: bool) -> None:
        censor = Censor(alphabet=alphabet, objects_to_rude_words=not allows_crude)
        super().__init__(Glossary({}, alphabet=alphabet), censor)
        self._why = f"this server no longer has {alphabet.name}; the host can set another language"

    async def workers(self) -> WorkerPool:
        raise InputError(self._why)

    async def has_word(self, word: str) -> bool:
        raise InputError(self._why)

    async def digest(self) -> str:
        raise InputError(self._why)


def _has_word(lexicon: Lexicon, word: str) -> bool:
    index = bisect_left(lexicon.words, word)
    return lexicon.words[index : index + 1] == [word]
