"""The part of a lesson that one board holds."""

from dataclasses import dataclass
from typing import Self

from ...store.records import Fact


@dataclass(frozen=True)
class LessonPart:
    """It is stored with its round, so the names of its fields are part of the format."""

    # The lesson's words that can be spelled on the board, each with the teacher's meaning or "".
    words: dict[str, str]
    board: int  # Which of the lesson's boards this is, from 1.
    boards: int

    @classmethod
    def in_setup(cls, setup: Fact) -> Self | None:
        """Return the part that a stored round had, if it had one."""
        return cls(**setup["lesson"]) if "lesson" in setup else None
