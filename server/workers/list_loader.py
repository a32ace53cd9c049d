"""Reads or builds a language's word list, away from the event loop."""

import asyncio
import logging
from contextlib import aclosing

from ..dictionary import Backend
from ..dictionary.compressed_words import CompressedWords, compress_words
from ..dictionary.usual_words import UsualWords
from .process import DictionaryWorker

_MAX_SECONDS = 600

log = logging.getLogger(__name__)


class ListLoader:
    """Each list has a process of its own, which has a low priority and then gives its memory back.

    One list is built at a time, since that takes a lot of memory. One more may be read from the
    cache meanwhile, so that it does not wait for the build.
    """

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._build_lock = asyncio.Lock()
        self._read_lock = asyncio.Lock()

    async def load(self, words: UsualWords) -> CompressedWords:
        if await asyncio.to_thread(words.is_built):
            lock = self._read_lock
        else:
            log.info("building the %s word list", words.language.name)
            lock = self._build_lock
        async with lock, aclosing(DictionaryWorker(self._backend, words, _MAX_SECONDS)) as worker:
            return await worker.run(compress_words)
