"""The words that count for one player."""

from random import Random

from ...protocol.framing import ListPacker, Message
from ..steps import Steps
from .rules import Rules
from .word_set import WordSet


class Goal:
    """Those of a board's words that are long enough. A handicap may leave out the short ones.

    It shares the board's sets of words, so making one costs the same on any board.
    """

    def __init__(self, words: WordSet, common: WordSet, rules: Rules, shortest: int) -> None:
        self._words = words
        self._common = common
        self._rules = rules
        self.shortest = shortest
        self.count = words.count(shortest)
        self.common_count = common.count(shortest)
        self._result_fields: Message | None = None

    @property
    def possible_by_length(self) -> list[int]:
        """The number of words of each length, from 0 to the longest."""
        if not self.count:
            return [0]
        return [0] * self.shortest + self._words.count_by_length[self.shortest :]

    def is_common(self, word: str) -> bool:
        return word in self._common

    def common_words(self) -> list[str]:
        """Return the common words in order. Ask only if `common_count` is small."""
        if self.common_count == len(self._common):
            return list(self._common)
        return sorted(self._common.longest(self.common_count))

    def sample(self, random: Random, size: int, *, common_only: bool = False) -> list[str]:
        """Return up to `size` different words, in a random order."""
        words = self._common if common_only else self._words
        return words.sample(random, size, self.shortest)

    def starting_with(self, prefix: str, limit: int) -> list[str]:
        """Return the words among the board's first `limit` that start with `prefix`."""
        return self._long_enough(self._words.starting_with(prefix, limit))

    def result_fields(self) -> Steps[Message]:
        """Return the lists of words in `results`. They are encoded once, for all players."""
        if self._result_fields is None:
            words, points, common = ListPacker(), ListPacker(), ListPacker()
            for batch in map(self._long_enough, self._words.batches()):
                words.extend(batch)
                points.extend([self._rules.point_table[len(word)] for word in batch])
                yield
            for batch in map(self._long_enough, self._common.batches()):
                common.extend(batch)
                yield
            self._result_fields = {
                "words": words.packed(),
                "word_points": points.packed(),
                "common": common.packed(),
            }
        return self._result_fields

    def _long_enough(self, words: list[str]) -> list[str]:
        return [word for word in words if len(word) >= self.shortest]
