"""Rolls dice onto a board, with some faces planted in advance to spell a word."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ....protocol.boggle.board import WILDCARD
from ...language import Die
from .dice import Shape, StableRandom

# The faces that are fixed before the roll, by place.
Planted = dict[int, str]

_STEPS_PER_PLANTING = 2_000


@dataclass(frozen=True)
class Roll:
    """The dice in their places. Any that the shape has no room for come last, as spares."""

    dice: list[Die]
    faces: list[str]
    free_places: list[int]  # The places that are not planted.

    @classmethod
    def of(cls, shape: Shape, planted: Planted, random: StableRandom) -> Roll:
        """Roll the shape's dice around the planted faces.

        A planted place gets a die that has its face if the set allows, and otherwise any die.
        """
        shuffled = random.shuffled(shape.dice)
        matched = match_dice(planted, shuffled)
        unmatched = (die for index, die in enumerate(shuffled) if index not in matched)
        die_by_place = {place: shuffled[index] for index, place in matched.items()}
        dice = [die_by_place.get(place) or next(unmatched) for place in range(len(shuffled))]
        faces = [planted.get(place) or random.pick(die) for place, die in enumerate(dice)]
        return cls(dice, faces, [place for place in range(len(dice)) if place not in planted])

    def changed(self, places: Iterable[int], random: StableRandom) -> Roll:
        """Return a copy with the die at each of `places` rolled again or swapped with another."""
        dice, faces = self.dice.copy(), self.faces.copy()
        for place in places:
            if random.pick((True, False)):
                faces[place] = random.pick(dice[place])
            else:
                other = random.pick(self.free_places)
                dice[place], dice[other] = dice[other], dice[place]
                faces[place], faces[other] = faces[other], faces[place]
        return Roll(dice, faces, self.free_places)


def match_dice(planted: Planted, dice: Sequence[Die]) -> dict[int, int]:
    """Match as many planted places as possible to separate dice that have their faces.

    Return the place for each matched index into `dice`. This is maximum bipartite matching, by
    augmenting paths.
    """
    matched: dict[int, int] = {}

    def find_die(place: int, tried: set[int]) -> bool:
        candidates = [index for index, die in enumerate(dice) if planted[place] in die]
        # Dice that are still unmatched are tried first.
        for index in sorted(candidates, key=matched.__contains__):
            if index not in tried:
                tried.add(index)
                if index not in matched or find_die(matched[index], tried):
                    matched[index] = place
                    return True
        return False

    for place, face in planted.items():
        if face != WILDCARD:
            find_die(place, set())
    return matched


def plant_word(word: str, shape: Shape, planted: Planted, random: StableRandom) -> Planted | None:
    """Return `planted` with `word` added along a random path, or None if no path was found.

    The path may share tiles with what is already planted.
    """
    faces = shape.faces_of(word)
    path: list[int] = []
    steps_left = _STEPS_PER_PLANTING

    def extend(choices: Iterable[int]) -> bool:
        nonlocal steps_left
        if len(path) == len(faces):
            return True
        face = faces[len(path)]
        for place in random.shuffled(choices):
            if steps_left > 0 and place not in path and planted.get(place, face) == face:
                steps_left -= 1
                path.append(place)
                if extend(shape.neighbours[place]):
                    return True
                path.pop()
        return False

    if not extend(range(shape.size)):
        return None
    return planted | dict(zip(path, faces, strict=True))


def plant_wildcards(
    count: int, shape: Shape, planted: Planted, random: StableRandom
) -> Planted | None:
    """Return `planted` with `count` wildcards added, or None if there is no room for them.

    A wildcard replaces a planted letter only when no free place is left, and never replaces a
    two-letter tile.
    """
    if not count:
        return planted
    shuffled = random.shuffled(range(shape.size))
    free = [place for place in shuffled if place not in planted]
    single_letters = [place for place in shuffled if place in planted and len(planted[place]) == 1]
    places = free + single_letters
    if count > len(places):
        return None
    return planted | dict.fromkeys(places[:count], WILDCARD)
