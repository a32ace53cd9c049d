"""What sets a daily round, a ghost race, practice or a solo clock apart from an ordinary round."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class SoloSpec:
    kind: str
    title: str
    daily: str | None = None  # The name of the daily board, if it is one.
    # For each ghost's name, the words that it will find, each with its seconds into the round.
    ghosts: Mapping[str, Sequence[tuple[float, str]]] = field(default_factory=dict)
    planted: Sequence[str] = ()  # The words that a practice board was made to hold.
    is_private: bool = False  # Whether its board comes from a round in a locked room.

    def to_stored(self) -> dict[str, Any]:
        """Return it as a round stores it. The keys are part of the stored format."""
        return {
            "kind": self.kind,
            "title": self.title,
            "daily": self.daily,
            "ghosts": self.ghosts,
            "planted": self.planted,
            "private": self.is_private,
        }

    @classmethod
    def in_setup(cls, setup: Mapping[str, Any]) -> SoloSpec | None:
        """Return what a stored round had, or None if it was an ordinary round."""
        stored = setup["occasion"]
        if not stored:
            return None
        return cls(
            kind=stored["kind"],
            title=stored["title"],
            daily=stored["daily"],
            ghosts=stored["ghosts"],
            planted=stored["planted"],
            is_private=stored.get("private", False),  # Versions 1 and 2 of the database lack it.
        )
