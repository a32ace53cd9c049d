"""The rules of a round, and the dice that it is dealt from."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isqrt
from random import Random

from ....protocol.boggle.board import Board

Die = tuple[str, ...]


def _dice(text: str) -> tuple[Die, ...]:
    return tuple(tuple("Qu" if face == "Q" else face for face in die) for die in text.split())


@dataclass(frozen=True)
class Rules:
    dice: tuple[Die, ...]
    seconds: float | None  # None is untimed.
    shortest: int
    points_by_length: Mapping[int, int]  # A longer word scores as the longest length here.

    def points(self, word: str) -> int:
        table = self.points_by_length
        return table[min(len(word), max(table))]

    def roll(self, random: Random) -> Board:
        """Shake the dice into a square."""
        faces = [random.choice(die) for die in random.sample(self.dice, len(self.dice))]
        side = isqrt(len(faces))
        return Board(faces[start : start + side] for start in range(0, len(faces), side))


STANDARD = Rules(
    dice=_dice("""
        AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY
        DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQU HLNNRZ
    """),
    seconds=180,
    shortest=3,
    points_by_length={3: 1, 4: 1, 5: 2, 6: 3, 7: 5, 8: 11},
)
