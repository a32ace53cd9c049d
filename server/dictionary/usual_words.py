"""Names a language's usual word list, so that a worker can read it for itself."""

from dataclasses import dataclass

from ..language import Language
from . import Backend
from .lexicon import Lexicon
from .wordlist import SENSITIVE_WORDS, WordList, read_word_list


@dataclass(frozen=True)
class UsualWords:
    """It holds no words, so it is far quicker to hand to a worker than a `WordList` is."""

    language: Language
    allows_crude: bool = False
    blocks_sensitive: bool = False

    def read(self) -> WordList:
        """Return the words, which may first have to be built. Raises InputError."""
        blocked = [SENSITIVE_WORDS] if self.blocks_sensitive else []
        return read_word_list(
            blocked=blocked, allow_crude=self.allows_crude, language=self.language
        )

    def is_built(self) -> bool:
        """Return whether `read` has nothing to build."""
        from . import built  # English starts without this code.

        return self.language.sources.file is not None or built.is_cached(self.language)

    def lexicon(self, backend: Backend) -> Lexicon:
        return self.read().lexicon(backend)
