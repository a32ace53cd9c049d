"""The vocabulary of each of a server's languages, and the bounds on their workers."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from ...protocol.alphabet import ENGLISH, Alphabet
from ..dictionary import Backend
from ..dictionary.available import AvailableLanguages
from ..dictionary.usual_words import UsualWords
from ..dictionary.wordlist import WordList
from ..language import Language, english
from ..limits import Limits
from .list_loader import ListLoader
from .meter import Meter
from .pool import SharedSlots, WorkerPool
from .process import WordSource
from .slots import WorkerSlots
from .vocabulary import BuiltVocabulary, HeldVocabulary, MissingVocabulary, Vocabulary

# These are for all the languages but the server's own, together.
_USUAL_WORKERS = 3
_METERED_WORKERS = 2
_IDLE_SECONDS = 600


class Vocabularies:
    """The host's lists belong to the server's own language. Any other has its usual list."""

    def __init__(
        self,
        word_list: WordList,
        languages: AvailableLanguages,
        backend: Backend,
        limits: Limits,
        *,
        allows_crude: bool = False,
        blocks_sensitive: bool = False,
    ) -> None:
        self.languages = languages
        self._backend = backend
        self._allows_crude = allows_crude
        self._blocks_sensitive = blocks_sensitive
        self._meter = Meter(limits)
        self._slots = SharedSlots(
            WorkerSlots(_USUAL_WORKERS, _IDLE_SECONDS), WorkerSlots(_METERED_WORKERS, _IDLE_SECONDS)
        )
        self._loader = ListLoader(backend)

        self.own = self.english = self._held(word_list, slots=None)
        if not word_list.language.is_english:
            # Scrabble judges plays on the event loop, so English is always held.
            self.english = self._held(self._usual_words(english()).read(), self._slots)
        self._by_code: dict[str, Vocabulary] = {
            ENGLISH: self.english,
            word_list.language.code: self.own,
        }

    def of(self, alphabet: Alphabet) -> Vocabulary:
        """Return the vocabulary of a room or a round. Its words are loaded when they are needed."""
        language = self.languages.matching(alphabet)
        if language is None:
            return MissingVocabulary(alphabet, allows_crude=self._allows_crude)
        if language.code not in self._by_code:
            make_pool = partial(WorkerPool, self._backend, meter=self._meter, slots=self._slots)
            vocabulary = BuiltVocabulary(self._usual_words(language), self._loader, make_pool)
            # A past round is restored on a thread, which may have got here first.
            self._by_code.setdefault(language.code, vocabulary)
        return self._by_code[language.code]

    def mask(self, text: str, alphabets: Collection[Alphabet]) -> str:
        """Return chat without the rude words of these languages, or any that the host blocked."""
        for alphabet in alphabets:
            text = self.of(alphabet).censor.mask(text)
        own = self.own.censor
        if own.words and own.alphabet not in alphabets:
            # Otherwise a pupil could get round a block list by changing the room's language.
            text = replace(own, objects_to_rude_words=False).mask(text)
        return text

    async def aclose(self) -> None:
        for vocabulary in list(self._by_code.values()):
            await vocabulary.aclose()
        await self._meter.wait_for_job()

    def _usual_words(self, language: Language) -> UsualWords:
        return UsualWords(language, self._allows_crude, self._blocks_sensitive)

    def _held(self, word_list: WordList, slots: SharedSlots | None) -> HeldVocabulary:
        # A copy lacks any `words` that were split from the text, which take ten times the memory.
        word_list = replace(word_list)
        source: WordSource = replace(word_list, meanings={}, blocked=frozenset())
        if word_list.is_shipped:
            source = UsualWords(word_list.language)
        pool = WorkerPool(self._backend, source, self._meter, slots)
        return HeldVocabulary(word_list, pool, allows_crude=self._allows_crude)
