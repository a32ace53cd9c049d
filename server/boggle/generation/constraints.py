"""The conditions that a host can set for a rolled board."""

from dataclasses import dataclass
from enum import StrEnum

from .dice import Shape

_USUAL_SHAPE = Shape.parse("4x4")


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    ANY = "any"


@dataclass(frozen=True)
class BoardConstraints:
    shape: Shape = _USUAL_SHAPE
    wildcards: int = 0
    min_words: int = 0
    max_words: int | None = None
    hidden_words: tuple[str, ...] = ()
    long_word: int = 0  # Some word has at least this many letters.
    use_every_tile: bool = False
    difficulty: Difficulty = Difficulty.ANY

    @property
    def can_fail(self) -> bool:
        """Return whether generation might fail. A shape and a difficulty alone always succeed."""
        return self != BoardConstraints(self.shape, difficulty=self.difficulty)
