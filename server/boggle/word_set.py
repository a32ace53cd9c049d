"""The words of one board, in a form whose every use is quick, even for a quarter of a million."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from random import Random

from ...protocol.alphabet import A_TO_Z, Alphabet

_WORDS_IN_A_BLOCK = 32
_BLOCKS_IN_A_BATCH = 64


class WordSet:
    """Words in their language's alphabetical order.

    They are kept in blocks, each of which is one string. A list of all the words would take too
    long to unpickle when it comes from the worker.
    """

    def __init__(self, words: list[str], alphabet: Alphabet = A_TO_Z) -> None:
        self.alphabet = alphabet
        words = alphabet.sorted(words)
        starts = range(0, len(words), _WORDS_IN_A_BLOCK)
        # Each word has a space on both sides, so that it can be sought as a part of the string.
        self._blocks = [f" {' '.join(words[at : at + _WORDS_IN_A_BLOCK])} " for at in starts]
        self._first_keys = list(map(alphabet.sort_key, words[::_WORDS_IN_A_BLOCK]))

        lengths = list(map(len, words))
        counts = Counter(lengths)
        self.count_by_length = [counts[length] for length in range(max(counts, default=0) + 1)]
        # The words' indexes, longest word first. Those of any least length are then a prefix of it.
        by_length = sorted(range(len(words)), key=lengths.__getitem__, reverse=True)
        self._longest_first = array("I", by_length)

    def __len__(self) -> int:
        return len(self._longest_first)

    def __iter__(self) -> Iterator[str]:
        for block in self._blocks:
            yield from block.split()

    def __contains__(self, word: str) -> bool:
        block = bisect_right(self._first_keys, self.alphabet.sort_key(word)) - 1
        return block >= 0 and " " not in word and f" {word} " in self._blocks[block]

    def count(self, shortest: int) -> int:
        """Return how many of the words have at least `shortest` letters."""
        return sum(self.count_by_length[shortest:])

    def longest(self, count: int) -> list[str]:
        return [self._word_at(index) for index in self._longest_first[:count]]

    def sample(self, random: Random, size: int, shortest: int) -> list[str]:
        """Return up to `size` different words that are long enough, in a random order."""
        count = self.count(shortest)
        if len(self._blocks) <= _BLOCKS_IN_A_BATCH:
            # A stored round's bots plan again from its seed, so keep to the order that they had.
            return random.sample([word for word in self if len(word) >= shortest], min(size, count))
        places = random.sample(range(count), min(size, count))
        return [self._word_at(self._longest_first[place]) for place in places]

    def starting_with(self, prefix: str, limit: int) -> list[str]:
        """Return the first words that start with `prefix`, up to `limit` of them."""
        key = self.alphabet.sort_key(prefix)
        first = max(0, bisect_right(self._first_keys, key) - 1)
        nearby = " ".join(self._blocks[first : first + 2 + limit // _WORDS_IN_A_BLOCK]).split()
        start = bisect_left(nearby, key, key=self.alphabet.sort_key)
        return [word for word in nearby[start : start + limit] if word.startswith(prefix)]

    def batches(self) -> Iterator[list[str]]:
        """Yield all the words in order, as many at a time as suit one step."""
        for start in range(0, len(self._blocks), _BLOCKS_IN_A_BATCH):
            yield " ".join(self._blocks[start : start + _BLOCKS_IN_A_BATCH]).split()

    def _word_at(self, index: int) -> str:
        block, place = divmod(index, _WORDS_IN_A_BLOCK)
        return self._blocks[block].split()[place]
