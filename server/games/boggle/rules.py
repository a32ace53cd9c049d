"""The rules of a round."""

from dataclasses import dataclass
from functools import cached_property

from ....protocol.boggle.board import MAX_WORD_LENGTH


@dataclass(frozen=True)
class Rules:
    seconds: float | None  # None is untimed.
    shortest: int
    points_by_length: tuple[int, ...]  # From three letters up.
    points_per_further_letter: int = 0

    def points(self, word: str) -> int:
        return self.point_table[len(word)]

    @cached_property
    def point_table(self) -> tuple[int, ...]:
        """A word's points, indexed by its length."""
        table = [0, 0, 0, *self.points_by_length]
        while len(table) <= MAX_WORD_LENGTH:
            table.append(table[-1] + self.points_per_further_letter)
        return (0,) * self.shortest + tuple(table[self.shortest :])


STANDARD = Rules(seconds=180, shortest=3, points_by_length=(1, 1, 2, 3, 5, 11))
WORD_HUNT = Rules(
    seconds=80,
    shortest=3,
    points_by_length=(100, 400, 800, 1400, 1800, 2200),
    points_per_further_letter=400,
)
