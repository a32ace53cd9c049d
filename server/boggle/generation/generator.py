"""Generates boards that meet constraints.

It rolls the dice a number of times. If no roll is good enough, it improves the closest one by hill
climbing, and starts again when that stalls.

Every choice comes from `StableRandom` and from counts that all backends agree on, so a seed gives
the same boards everywhere. The clock decides only when to give up.
"""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from sys import maxsize

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.board import WILDCARD
from ....protocol.text import counted
from ...dictionary.labels import without_sensitive
from ...dictionary.lexicon import Lexicon
from ...errors import InputError
from ..rules import Rules
from ..solving.bulk_scoring import score_boards
from ..solving.solver import solve
from .constraints import BoardConstraints, Difficulty
from .dice import StableRandom
from .difficulty import MAX_TILES_WITH_DIFFICULTY, common_count, common_range
from .roll import Planted, Roll, match_dice, plant_wildcards, plant_word
from .unused_tiles import unused_tiles

TIME_LIMIT_SECONDS = 4.0
_LONGEST_QUOTED = 40  # An error message shows this many letters of a hidden word.

# This many dice are rolled before any climbing, so that easy constraints get an ordinary board.
_DICE_ROLLED_FIRST = 1_600
# A climb ends when this many changes in a row, for each tile, have brought no improvement.
_FAILURES_PER_TILE = 60
# When certain tiles are at fault, one change in this many still goes to tiles chosen at random.
_RANDOM_CHANGE_PERIOD = 4
# A random change starts with one die for each this many tiles.
_TILES_PER_CHANGED_DIE = 50
_LONG_WORDS_TRIED = 30


class ConstraintError(InputError):
    """The constraints cannot be met, or were not met in time."""


@dataclass(frozen=True)
class _Violation:
    """A constraint that a board fails."""

    distance: float  # How far the board is from meeting it.
    wanted: str  # This and `detail` are parts of the error message.
    detail: str
    places: tuple[int, ...] = ()  # The tiles that are at fault, if they are known.


class Generator:
    """A source of boards for one set of constraints."""

    def __init__(self, lexicon: Lexicon, constraints: BoardConstraints, rules: Rules) -> None:
        """Raise ConstraintError if it is clear at once that no board meets the constraints."""
        self._lexicon = lexicon
        self._constraints = constraints
        self._rules = rules
        self._shape = shape = constraints.shape
        self._check_feasible()
        self._long_words = self._choose_long_words()
        self._common_range = None
        difficulty = constraints.difficulty
        if difficulty is not Difficulty.ANY and shape.size <= MAX_TILES_WITH_DIFFICULTY:
            least, most = common_range(lexicon, shape, constraints.wildcards, rules, difficulty)
            if least > 0:
                self._common_range = (least, most)
            elif not constraints.hidden_words and not self._long_words:
                # The dice seldom spell a word of this list, so plant one on every board.
                self._long_words = self._words_that_fit(lexicon.common_words, rules.shortest)

    def make(
        self,
        random: StableRandom,
        seconds: float = TIME_LIMIT_SECONDS,
        clock: Callable[[], float] = time.process_time,
    ) -> list[str]:
        """Return the faces of a board that meets the constraints, in reading order.

        Raise ConstraintError if none is found within `seconds`.
        """
        deadline = clock() + seconds
        closest: list[_Violation] = []
        for roll, violations in self._attempts(random):
            if roll and not violations:
                return roll.faces[: self._shape.size]
            if not closest or _distance(violations) < _distance(closest):
                closest = violations
            if clock() > deadline:
                break
        worst = max(closest, key=lambda violation: violation.distance)
        raise ConstraintError(
            f"in {seconds:g} s, found no {self._shape.name} board with {worst.wanted}; "
            f"{worst.detail}"
        )

    def _attempts(self, random: StableRandom) -> Iterator[tuple[Roll | None, list[_Violation]]]:
        """Yield rolls with their violations, without end. The roll is None if planting failed."""
        while True:
            attempts = []
            for _ in range(max(1, _DICE_ROLLED_FIRST // self._shape.size)):
                planted = self._plant(random)
                if isinstance(planted, _Violation):
                    yield None, [planted]
                else:
                    roll = Roll.of(self._shape, planted, random)
                    violations = self._violations(roll)
                    attempts.append((roll, violations))
                    yield roll, violations
            if attempts:
                roll, violations = min(attempts, key=lambda attempt: _distance(attempt[1]))
                yield from self._climb(roll, violations, random)

    def _climb(
        self, roll: Roll, violations: list[_Violation], random: StableRandom
    ) -> Iterator[tuple[Roll, list[_Violation]]]:
        """Yield small changes to `roll`, and go on from each one that is no worse."""
        free_places = set(roll.free_places)
        failures = 0
        while free_places and failures < _FAILURES_PER_TILE * self._shape.size:
            at_fault = [
                place
                for violation in violations
                for place in violation.places
                if place in free_places
            ]
            if at_fault and (failures + 1) % _RANDOM_CHANGE_PERIOD != 0:
                places = at_fault
            else:
                # One die matters little on a large board, so start with many, and halve the
                # number after each failure.
                count = max(1, (self._shape.size // _TILES_PER_CHANGED_DIE) >> failures)
                places = [random.pick(roll.free_places) for _ in range(count)]
            new_roll = roll.changed(places, random)
            new_violations = self._violations(new_roll)
            yield new_roll, new_violations
            distance, new_distance = _distance(violations), _distance(new_violations)
            failures = 0 if new_distance < distance else failures + 1
            if new_distance <= distance:
                roll, violations = new_roll, new_violations

    def _plant(self, random: StableRandom) -> Planted | _Violation:
        """Place the hidden words, the long word and the wildcards, or say which did not fit."""
        constraints, shape = self._constraints, self._shape
        planted: Planted = {}
        for word in constraints.hidden_words:
            with_word = plant_word(word, shape, planted, random)
            if not with_word:
                wanted = f"room for {quoted_word(word, shape.language.alphabet)}"
                return _Violation(maxsize, wanted, "try a larger size")
            planted = with_word
        if self._long_words:
            with_word = self._plant_long_word(planted, random)
            if not with_word:
                wanted = f"room for a word of {constraints.long_word} letters"
                return _Violation(maxsize, wanted, "try a larger size")
            planted = with_word
        with_wildcards = plant_wildcards(constraints.wildcards, shape, planted, random)
        if with_wildcards is None:
            pairs = " or ".join(sorted({face for face in planted.values() if len(face) > 1}))
            return _Violation(maxsize, "room for the wildcards", f"none can stand for {pairs}")
        return with_wildcards

    def _plant_long_word(self, planted: Planted, random: StableRandom) -> Planted | None:
        """Return `planted` with a long word added, if possible one that the real dice can spell."""
        fallback = None
        for _ in range(_LONG_WORDS_TRIED):
            with_word = plant_word(random.pick(self._long_words), self._shape, planted, random)
            if with_word:
                if len(match_dice(with_word, self._shape.dice)) == len(with_word):
                    return with_word
                fallback = with_word
        return fallback

    def _violations(self, roll: Roll) -> list[_Violation]:
        constraints, lexicon, rules = self._constraints, self._lexicon, self._rules
        text = self._shape.text(roll.faces)
        violations: list[_Violation] = []
        if constraints.min_words or constraints.max_words is not None:
            try:
                [tally] = score_boards(lexicon.fastest, [text], rules, language=lexicon.language)
            except InputError as error:
                raise ConstraintError(f"cannot count a rolled board's words: {error}") from None
            most = maxsize if constraints.max_words is None else constraints.max_words
            violations += _check_count(tally.words, constraints.min_words, most, "word")
        if self._common_range:
            count = common_count(lexicon, text, rules)
            note = f" (difficulty {constraints.difficulty})"
            violations += _check_count(count, *self._common_range, "common word", note)
        if constraints.use_every_tile and not violations:
            return self._check_every_tile_is_used(roll)
        return violations

    def _check_every_tile_is_used(self, roll: Roll) -> list[_Violation]:
        board = self._shape.board(roll.faces)
        found = solve(self._lexicon.fastest, board, self._rules.shortest)
        unused = set(unused_tiles(board, found))
        if not unused:
            return []
        # A blank face is a hole in `board` but still has a place, so count places on a full board.
        cells = self._shape.board(WILDCARD * self._shape.size).tiles
        places = tuple(place for place, cell in enumerate(cells) if cell in unused)
        distance = len(places) / self._shape.size
        detail = f"the nearest left {len(places)} unused"
        return [_Violation(distance, "every tile in some word", detail, places)]

    def _check_feasible(self) -> None:
        constraints, words = self._constraints, self._lexicon.words
        least, most = constraints.min_words, constraints.max_words
        size_note = f"a {self._shape.name} board has {counted(self._shape.size, 'tile')}"
        if constraints.wildcards > self._shape.size:
            raise ConstraintError(f"cannot place {constraints.wildcards} wildcards: {size_note}")
        if most is not None and least > most:
            raise ConstraintError(f"no board has at least {least:,} and at most {most:,} words")
        if least > len(words):
            raise ConstraintError(
                f"no board has at least {least:,} words: the word list has {len(words):,}"
            )
        for word in constraints.hidden_words:
            index = bisect_left(words, word)
            if not self._shape.has_room_for(word):
                problem = f"it is too long; {size_note}"
            elif len(word) < self._rules.shortest:
                problem = f"a word has at least {self._rules.shortest} letters"
            elif index == len(words) or words[index] != word:
                problem = "it is not in the word list, or is blocked, so nobody could score it"
            else:
                continue
            quoted = quoted_word(word, self._shape.language.alphabet)
            raise ConstraintError(f"cannot hide {quoted}: {problem}")

    def _choose_long_words(self) -> list[str]:
        """Return the words that may be planted to meet `long_word`, or none if it is already met.

        They are the shortest words that are long enough, and common ones if there are any.
        """
        if self._constraints.long_word <= max(map(len, self._constraints.hidden_words), default=0):
            return []
        least = max(self._constraints.long_word, self._rules.shortest)
        alphabet = self._shape.language.alphabet
        for words in (self._lexicon.common_words, self._lexicon.words):
            if fitting := without_sensitive(self._words_that_fit(words, least), alphabet):
                length = min(map(len, fitting))
                return [word for word in fitting if len(word) == length]
        raise ConstraintError(f"no word of {least} letters or more fits a {self._shape.name} board")

    def _words_that_fit(self, words: list[str], least: int) -> list[str]:
        """Return the words of at least `least` letters that the board has enough tiles for."""
        return [word for word in words if len(word) >= least and self._shape.has_room_for(word)]


def _check_count(count: int, least: int, most: int, noun: str, note: str = "") -> list[_Violation]:
    """Return one violation if `count` is outside its limits, and otherwise none."""
    if least <= count <= most:
        return []
    bound, limit = ("at least", least) if count < least else ("at most", most)
    # Unused tiles are checked only once the counts are right, and their distance is at most 1.
    # Starting from 1 makes a wrong count always the worse violation.
    distance = 1 + abs(count - limit) / max(1, limit)
    wanted = f"{bound} {counted(limit, noun)}{note}"
    return [_Violation(distance, wanted, f"the nearest had {count:,}")]


def _distance(violations: list[_Violation]) -> float:
    return sum(violation.distance for violation in violations)


def quoted_word(word: str, alphabet: Alphabet) -> str:
    """Return a hidden word as a `ConstraintError` names it."""
    return alphabet.upper(word[:_LONGEST_QUOTED])
