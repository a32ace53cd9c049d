"""How far a room has come in its lesson, and the boards that are planned for it."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from ..generation.constraints import BoardConstraints
from .placement import Placement


@dataclass(frozen=True)
class Plan:
    grid_name: str  # What the placements were made for, from `name_of_grid`.
    placements: tuple[Placement, ...]  # One for each board to come, in order.

    def is_for(self, words: Collection[str], constraints: BoardConstraints) -> bool:
        """Return whether it places exactly these words, on boards of this kind."""
        placed = {word for placement in self.placements for word in placement.paths}
        return self.grid_name == name_of_grid(constraints) and placed == set(words)


@dataclass(frozen=True)
class Progress:
    """It counts only boards that were played, not one that has been dealt ahead."""

    lesson_id: str
    dealt: frozenset[str] = frozenset()  # The words that have had their board, this time round.
    boards_dealt: int = 0
    plan: Plan = Plan("", ())

    @cached_property
    def stored(self) -> str:
        """The progress as a room's snapshot stores it. The keys are part of the format."""
        return json.dumps(
            {
                "lesson": self.lesson_id,
                "dealt": sorted(self.dealt),
                "boards_dealt": self.boards_dealt,
                "grid": self.plan.grid_name,
                "plan": [
                    {"paths": placement.paths, "wildcards": placement.wildcards}
                    for placement in self.plan.placements
                ],
            },
            separators=(",", ":"),
        )

    @classmethod
    def from_stored(cls, text: str) -> Progress:
        stored = json.loads(text)
        placements = tuple(Placement(each["paths"], each["wildcards"]) for each in stored["plan"])
        plan = Plan(stored["grid"], placements)
        return cls(stored["lesson"], frozenset(stored["dealt"]), stored["boards_dealt"], plan)


def name_of_grid(constraints: BoardConstraints) -> str:
    """Return a name for all that a placement depends on, such as "4x4 qu 0"."""
    shape = constraints.shape
    return f"{shape.name} {'qu' if shape.has_qu else 'q'} {constraints.wildcards}"
