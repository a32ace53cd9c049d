"""Makes boards to order: by rolling, and if luck is not enough, by nudging the nearest miss.

Every choice comes from `Chance` and from counts that all backends agree on, so a seed gives the
same boards everywhere. The clock decides only when to give up.
"""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from sys import maxsize

from ....protocol.text import counted
from ...dictionary.lexicon import Lexicon
from ...errors import InputError
from ..rules import Rules
from ..solving.bulk_scoring import score_boards
from ..solving.solver import solve
from .constraints import BoardConstraints, Difficulty
from .dice import StableRandom
from .difficulty import LARGEST_GRADED, common_count, common_range
from .roll import Planted, Roll, faces_of, match_dice, plant_wildcards, plant_word
from .unused_tiles import unused_tiles

PATIENCE_SECONDS = 4.0
LONGEST_QUOTED = 40  # Of a hidden word, in a refusal.

# Honest rolls come first, this many dice in all, so that an easy order gets an ordinary board.
_DICE_ROLLED_FIRST = 1_600
# For each tile, how many nudges may fail in a row before starting over.
_NUDGES_PER_TILE = 60
_LONG_WORDS_TRIED = 30


class ConstraintError(InputError):
    """The order cannot be met, or was not met in time."""


@dataclass(frozen=True)
class _Miss:
    """A condition that a board fails."""

    distance: float
    wanted: str
    got: str
    places: tuple[int, ...] = ()  # Those to blame, if some are.


class Generator:
    def __init__(self, lexicon: Lexicon, order: BoardConstraints, rules: Rules) -> None:
        self._lexicon, self._order, self._rules, self._shape = lexicon, order, rules, order.shape
        self._refuse_the_impossible()
        self._long_words = self._choose_long_words()
        self._common_range = None
        if order.difficulty is not Difficulty.ANY and order.shape.size <= LARGEST_GRADED:
            wanted = common_range(lexicon, order.shape, order.wildcards, rules, order.difficulty)
            if wanted[0]:
                self._common_range = wanted
            elif not order.hidden_words and not self._long_words:
                # The dice seldom spell anything on this list, so see that they spell something.
                self._long_words = self._fitting(lexicon.common_words, rules.shortest)

    def make(
        self,
        chance: StableRandom,
        seconds: float = PATIENCE_SECONDS,
        clock: Callable[[], float] = time.process_time,
    ) -> list[str]:
        """The faces of a board that meets the order, place by place."""
        deadline = clock() + seconds
        nearest: list[_Miss] = []
        for roll, misses in self._attempts(chance):
            if roll and not misses:
                return roll.faces[: self._shape.size]
            nearest = min(nearest or misses, misses, key=_distance)
            if clock() > deadline:
                break
        worst = max(nearest, key=lambda miss: miss.distance)
        raise ConstraintError(
            f"in {seconds:g} s, found no {self._shape.name} board with {worst.wanted}; {worst.got}"
        )

    def _attempts(self, chance: StableRandom) -> Iterator[tuple[Roll | None, list[_Miss]]]:
        while True:
            rolls = []
            for _ in range(max(1, _DICE_ROLLED_FIRST // self._shape.size)):
                planted = self._plant(chance)
                if isinstance(planted, _Miss):
                    yield None, [planted]
                else:
                    roll = Roll.of(self._shape, planted, chance)
                    rolls.append((roll, self._misses(roll)))
                    yield rolls[-1]
            if rolls:
                yield from self._climb(*min(rolls, key=lambda roll: _distance(roll[1])), chance)

    def _climb(
        self, roll: Roll, misses: list[_Miss], chance: StableRandom
    ) -> Iterator[tuple[Roll, list[_Miss]]]:
        failures, loose = 0, set(roll.loose)
        while loose and failures < _NUDGES_PER_TILE * self._shape.size:
            blamed = [place for miss in misses for place in miss.places if place in loose]
            if blamed and failures % 4 < 3:
                nudged = roll.nudged(blamed, chance)
            else:
                # One die makes little odds to a large board, so start with many and get finer.
                count = max(1, self._shape.size // 50 >> failures)
                nudged = roll.nudged([chance.pick(roll.loose) for _ in range(count)], chance)
            after = self._misses(nudged)
            yield nudged, after
            failures = 0 if _distance(after) < _distance(misses) else failures + 1
            if _distance(after) <= _distance(misses):
                roll, misses = nudged, after

    def _plant(self, chance: StableRandom) -> Planted | _Miss:
        order, shape = self._order, self._shape
        planted: Planted = {}
        for word in order.hidden_words:
            if not (more := plant_word(word, shape, planted, chance)):
                return _Miss(
                    maxsize, f"room for {word[:LONGEST_QUOTED].upper()}", "try a larger size"
                )
            planted = more
        if self._long_words:
            if not (more := self._plant_long_word(planted, chance)):
                wanted = f"room for a word of {order.long_word} letters"
                return _Miss(maxsize, wanted, "try a larger size")
            planted = more
        complete = plant_wildcards(order.wildcards, shape, planted, chance)
        if complete is None:
            return _Miss(maxsize, "room for the wildcards", "none can stand for Qu")
        return complete

    def _plant_long_word(self, before: Planted, chance: StableRandom) -> Planted | None:
        """One that the dice can really spell, if that turns up."""
        fallback = None
        for _ in range(_LONG_WORDS_TRIED):
            if planted := plant_word(chance.pick(self._long_words), self._shape, before, chance):
                if len(match_dice(planted, self._shape.dice)) == len(planted):
                    return planted
                fallback = planted
        return fallback

    def _misses(self, roll: Roll) -> list[_Miss]:
        order, lexicon, rules = self._order, self._lexicon, self._rules
        text, misses = self._shape.text(roll.faces), list[_Miss]()
        if order.min_words or order.max_words is not None:
            try:
                [tally] = score_boards(lexicon.fastest, [text], rules)
            except InputError as error:
                raise ConstraintError(f"cannot count a rolled board's words: {error}") from None
            most = maxsize if order.max_words is None else order.max_words
            misses += _outside(tally.words, order.min_words, most, "word", "")
        if self._common_range:
            count, why = common_count(lexicon, text, rules), f" (difficulty {order.difficulty})"
            misses += _outside(count, *self._common_range, "common word", why)
        return self._unused(roll) if order.use_every_tile and not misses else misses

    def _unused(self, roll: Roll) -> list[_Miss]:
        board = self._shape.board(roll.faces)
        unused = set(unused_tiles(board, solve(self._lexicon.fastest, board, self._rules.shortest)))
        if not unused:
            return []
        cells = self._shape.board("x" * self._shape.size).tiles
        places = tuple(place for place, cell in enumerate(cells) if cell in unused)
        got = f"the nearest left {len(places)} unused"
        return [_Miss(len(places) / self._shape.size, "every tile in some word", got, places)]

    def _refuse_the_impossible(self) -> None:
        order, words = self._order, self._lexicon.words
        tiles = f"a {self._shape.name} board has {counted(self._shape.size, 'tile')}"
        if order.wildcards > self._shape.size:
            raise ConstraintError(f"cannot place {order.wildcards} wildcards: {tiles}")
        if order.max_words is not None and order.min_words > order.max_words:
            raise ConstraintError(
                f"no board has at least {order.min_words:,} and at most {order.max_words:,} words"
            )
        if order.min_words > len(words):
            raise ConstraintError(
                f"no board has at least {order.min_words:,} words: the word list has {len(words):,}"
            )
        for word in order.hidden_words:
            index = bisect_left(words, word)
            if len(faces_of(word, self._shape)) > self._shape.size:
                fault = f"it is too long; {tiles}"
            elif len(word) < self._rules.shortest:
                fault = f"a word has at least {self._rules.shortest} letters"
            elif words[index : index + 1] != [word]:
                fault = "it is not in the word list, or is blocked, so nobody could score it"
            else:
                continue
            raise ConstraintError(f"cannot hide {word[:LONGEST_QUOTED].upper()}: {fault}")

    def _choose_long_words(self) -> list[str]:
        """The shortest that are long enough, and common ones if there are any."""
        if self._order.long_word <= max(map(len, self._order.hidden_words), default=0):
            return []
        least = max(self._order.long_word, self._rules.shortest)
        for words in (self._lexicon.common_words, self._lexicon.words):
            if fitting := self._fitting(words, least):
                length = min(map(len, fitting))
                return [word for word in fitting if len(word) == length]
        raise ConstraintError(f"no word of {least} letters or more fits a {self._shape.name} board")

    def _fitting(self, words: list[str], least: int) -> list[str]:
        has_qu, size = self._shape.has_qu, self._shape.size
        return [w for w in words if least <= len(w) <= size + has_qu * w.count("qu")]


def _outside(count: int, least: int, most: int, noun: str, why: str) -> list[_Miss]:
    if least <= count <= most:
        return []
    bound, limit = ("at least", least) if count < least else ("at most", most)
    # Any miss of a count is further off than any of the tiles, which are checked after it.
    distance = 1 + abs(count - limit) / max(1, limit)
    return [_Miss(distance, f"{bound} {counted(limit, noun)}{why}", f"the nearest had {count:,}")]


def _distance(misses: list[_Miss]) -> float:
    return sum(miss.distance for miss in misses)
