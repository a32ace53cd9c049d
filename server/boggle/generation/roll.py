"""Dice in a tray: rolling them, setting some to spell a word, and nudging the rest."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ....protocol.boggle.board import WILDCARD
from .dice import Die, Shape, StableRandom

# The faces that an order has fixed, by place.
Planted = dict[int, str]

_STEPS_PER_PLANTING = 2_000


@dataclass(frozen=True)
class Roll:
    """The dice in their places. Any that the shape has no room for come last, as spares."""

    dice: list[Die]
    faces: list[str]
    loose: list[int]  # The places that are not planted.

    @classmethod
    def of(cls, shape: Shape, planted: Planted, chance: StableRandom) -> Roll:
        """A planted face is on a die that has it, if the set allows, and else on any."""
        shaken = chance.shuffled(shape.dice)
        matched = match_dice(planted, shaken)
        spare = (die for index, die in enumerate(shaken) if index not in matched)
        chosen = {place: shaken[index] for index, place in matched.items()}
        dice = [chosen.get(place) or next(spare) for place in range(len(shaken))]
        faces = [planted.get(place) or chance.pick(die) for place, die in enumerate(dice)]
        return cls(dice, faces, [place for place in range(len(dice)) if place not in planted])

    def nudged(self, places: Iterable[int], chance: StableRandom) -> Roll:
        """Roll the die at each of `places` again, or swap it with another."""
        dice, faces = self.dice.copy(), self.faces.copy()
        for place in places:
            if chance.pick((True, False)):
                faces[place] = chance.pick(dice[place])
            else:
                other = chance.pick(self.loose)
                dice[place], dice[other] = dice[other], dice[place]
                faces[place], faces[other] = faces[other], faces[place]
        return Roll(dice, faces, self.loose)


def match_dice(planted: Planted, dice: Sequence[Die]) -> dict[int, int]:
    """Give as many planted places as can be a die of their own. The keys are indices of `dice`."""
    matched: dict[int, int] = {}

    def find_die(place: int, tried: set[int]) -> bool:
        able = [index for index, die in enumerate(dice) if planted[place] in die]
        for index in sorted(able, key=matched.__contains__):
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


def faces_of(word: str, shape: Shape) -> list[str]:
    return [tile.capitalize() for tile in re.findall("qu|." if shape.has_qu else ".", word)]


def plant_word(word: str, shape: Shape, planted: Planted, chance: StableRandom) -> Planted | None:
    """`planted` with `word` along a random path, which may share tiles. None if none was found."""
    faces, path = faces_of(word, shape), list[int]()
    steps_left = _STEPS_PER_PLANTING

    def extend(choices: Iterable[int]) -> bool:
        nonlocal steps_left
        if len(path) == len(faces):
            return True
        face = faces[len(path)]
        for place in chance.shuffled(choices):
            if steps_left > 0 and place not in path and planted.get(place, face) == face:
                steps_left -= 1
                path.append(place)
                if extend(shape.neighbours[place]):
                    return True
                path.pop()
        return False

    return planted | dict(zip(path, faces, strict=True)) if extend(range(shape.size)) else None


def plant_wildcards(
    count: int, shape: Shape, planted: Planted, chance: StableRandom
) -> Planted | None:
    """They cover a planted letter only when nothing else is left, and never a Qu."""
    if not count:
        return planted
    places = [p for p in chance.shuffled(range(shape.size)) if len(planted.get(p, "")) < 2]
    places.sort(key=planted.__contains__)
    return planted | dict.fromkeys(places[:count], WILDCARD) if count <= len(places) else None
