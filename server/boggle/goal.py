"""The words that count for one player."""

from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator
from random import Random

from ...protocol.framing import ListPacker, Message
from ..steps import Steps
from .rules import Rules
from .word_set import WordSet


class Goal:
    """Those of a board's words that are long enough. A handicap may leave out the short ones.

    It shares the board's sets of words, so making one costs the same on any board. The few
    `extra` words count too, but are not common, and are never sampled or searched.
    """

    def __init__(
        self,
        words: WordSet,
        common: WordSet,
        rules: Rules,
        shortest: int,
        extra: Iterable[str] = (),
    ) -> None:
        self._words = words
        self._common = common
        self._alphabet = words.alphabet
        self._rules = rules
        self.shortest = shortest
        self._extra = self._long_enough(self._alphabet.sorted(extra))
        self.count = words.count(shortest) + len(self._extra)
        self.common_count = common.count(shortest)
        self._result_fields: Message | None = None

    @property
    def possible_by_length(self) -> list[int]:
        """The number of words of each length, from 0 to the longest."""
        if not self.count:
            return [0]
        counts = [0] * self.shortest + self._words.count_by_length[self.shortest :]
        for word in self._extra:
            counts += [0] * (len(word) + 1 - len(counts))
            counts[len(word)] += 1
        return counts

    def is_common(self, word: str) -> bool:
        return word in self._common

    def common_words(self) -> list[str]:
        """Return the common words in order. Ask only if `common_count` is small."""
        if self.common_count == len(self._common):
            return list(self._common)
        return self._alphabet.sorted(self._common.longest(self.common_count))

    def sample(self, random: Random, size: int, *, common_only: bool = False) -> list[str]:
        """Return up to `size` different words, in a random order."""
        words = self._common if common_only else self._words
        return words.sample(random, size, self.shortest)

    def starting_with(self, prefix: str, limit: int) -> list[str]:
        """Return the words among the board's first `limit` that start with `prefix`."""
        return self._long_enough(self._words.starting_with(prefix, limit))

    def batches(self) -> Iterator[list[str]]:
        """Yield all the words in order, as many at a time as suit one step."""
        extra, sort_key = self._extra, self._alphabet.sort_key
        for batch in self._words.batches():
            words = self._long_enough(batch)
            split = bisect_right(extra, sort_key(batch[-1]), key=sort_key)
            for word in extra[:split]:
                insort(words, word, key=sort_key)
            yield words
            extra = extra[split:]
        yield extra

    def result_fields(self) -> Steps[Message]:
        """Return the lists of words in `results`. They are encoded once, for all players."""
        if self._result_fields is None:
            words, points, common = ListPacker(), ListPacker(), ListPacker()
            for batch in self.batches():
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
