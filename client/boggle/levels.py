"""Follows a player up a round's levels, and says where they stand."""

from ...protocol.boggle.messages import Level
from ...protocol.text import counted


class LevelProgress:
    def __init__(self, levels: list[Level], points: int) -> None:
        self._levels = levels  # There is at least one, and the lowest comes first.
        self.points = points

    @property
    def count(self) -> int:
        return len(self._levels)

    @property
    def number(self) -> int:
        """Return the place of the player's level, where the lowest is 1."""
        return 1 + sum(level["points"] <= self.points for level in self._levels[1:])

    @property
    def name(self) -> str:
        return self._levels[self.number - 1]["name"]

    @property
    def next_name(self) -> str:
        """Return the name of the next level, or "" at the top."""
        return self._levels[self.number]["name"] if self.number < self.count else ""

    @property
    def points_to_next(self) -> int:
        return self._levels[self.number]["points"] - self.points if self.next_name else 0

    @property
    def step_points(self) -> int:
        """Return the points between this level and the next."""
        gained = max(0, self.points - self._levels[self.number - 1]["points"])
        return max(1, gained + self.points_to_next)


def place(level: LevelProgress) -> str:
    return f"level {level.number} of {level.count}"


def next_step(level: LevelProgress) -> str:
    """Return what the next level needs."""
    if not level.next_name:
        return "nothing is higher"
    return f"{counted(level.points_to_next, 'more point')} for {level.next_name}"


def sentence(level: LevelProgress) -> str:
    return f"{level.name}, {place(level)}: {next_step(level)}."
