"""The rule sets that a round of Boggle can be played by."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...protocol.boggle.board import MAX_WORD_LENGTH
from ...protocol.boggle.messages import Sharing

# The limits on `Rules.shortest`. No rule set gives points for a word of two letters.
SHORTEST_RANGE = (3, 12)


@dataclass(frozen=True)
class Rules:
    name: str
    description: str
    size: str = "4x4"  # The size that is rolled by default. Any rules can be used on any board.
    seconds: float | None = 180  # None means that the round is untimed.
    shortest: int = 3  # The fewest letters that a word may have.
    points_by_length: tuple[int, ...] = (1, 1, 2, 3, 5, 11)  # From three letters up.
    points_per_further_letter: int = 0
    sharing: Sharing = Sharing.EACH
    has_qu: bool = True
    has_route: bool = False  # Whether the results show the best order to enter the words in.

    def to_stored(self) -> dict[str, Any]:
        """Return the rules as a deal stores them. The keys are part of the stored format."""
        return {
            "name": self.name,
            "description": self.description,
            "size": self.size,
            "seconds": self.seconds,
            "shortest": self.shortest,
            "points_by_length": self.points_by_length,
            "points_per_further_letter": self.points_per_further_letter,
            "sharing": self.sharing,
            "has_qu": self.has_qu,
            "has_route": self.has_route,
        }

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Rules:
        return cls(
            name=stored["name"],
            description=stored["description"],
            size=stored["size"],
            seconds=stored["seconds"],
            shortest=stored["shortest"],
            points_by_length=tuple(stored["points_by_length"]),
            points_per_further_letter=stored["points_per_further_letter"],
            sharing=Sharing(stored["sharing"]),
            has_qu=stored["has_qu"],
            has_route=stored["has_route"],
        )

    @property
    def nominal_seconds(self) -> float:
        """The round's time or, if it is untimed, the time that its rule set usually gives."""
        return self.seconds or RULES[self.name].seconds or 0

    def points(self, word: str) -> int:
        return self.point_table[len(word)]

    @cached_property
    def point_table(self) -> tuple[int, ...]:
        """Return the points for a word of each length, indexed by that length."""
        table = [0, 0, 0, *self.points_by_length]
        while len(table) <= MAX_WORD_LENGTH:
            table.append(table[-1] + self.points_per_further_letter)
        return (0,) * self.shortest + tuple(table[self.shortest :])


STANDARD = Rules("standard", "every word scores for all who find it")
WORD_HUNT = Rules(
    "wordhunt",
    "80 seconds, and long words are worth far more",
    seconds=80,
    points_by_length=(100, 400, 800, 1400, 1800, 2200),
    points_per_further_letter=400,
    has_qu=False,
    has_route=True,
)
# A round code stores an index into this list, so new rule sets must go at its end.
_ALL = (
    STANDARD,
    Rules("classic", "a word that several find scores for nobody", sharing=Sharing.CANCELS),
    Rules("big", "as classic, with more dice", size="5x5", shortest=4, sharing=Sharing.CANCELS),
    Rules(
        "superbig",
        "as classic, with two-letter tiles and blocked faces",
        size="6x6",
        seconds=240,
        shortest=4,
        points_by_length=(1, 1, 2, 3, 5, 11, 18),
        points_per_further_letter=2,
        sharing=Sharing.CANCELS,
    ),
    WORD_HUNT,
    Rules("coop", "you are one team, and each word scores once", sharing=Sharing.TEAM),
)
RULES = {rules.name: rules for rules in _ALL}
