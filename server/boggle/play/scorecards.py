"""Each player's sheet of words, and what the sheets score together."""

from array import array
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import floor

from ....protocol.boggle.messages import Sharing
from ....protocol.messages import Id
from .handicap import Handicap


@dataclass(slots=True)
class Scorecard:
    handicap: Handicap
    shortest: int
    found: dict[str, int] = field(default_factory=dict)  # With their points, in the order found.
    hinted: dict[str, int] = field(default_factory=dict)  # With the number of hints for each.
    # What it takes to know a guess that is sent again: by word, the id of the one that found it,
    # and a hash of the id and word of each that was refused.
    guess_ids: dict[str, Id] = field(default_factory=dict)
    refused: "array[int]" = field(default_factory=lambda: array("q"))


class Scorecards(dict[str, Scorecard]):
    """By player."""

    __slots__ = ("finders", "sharing")

    def __init__(self, sharing: Sharing) -> None:
        self.sharing = sharing
        self.finders: Mapping[str, list[str]] = defaultdict(list)  # By word, the quickest first.

    def record(self, player: str, word: str, points: int) -> None:
        self[player].found[word] = points
        self.finders[word].append(player)

    def scores(self) -> dict[str, int]:
        earned = {player: self.earned(player) for player in self}
        if self.sharing is Sharing.TEAM:
            return dict.fromkeys(self, whole(sum(earned.values())))
        return {player: whole(points) for player, points in earned.items()}

    def earned(self, player: str) -> float:
        scorecard = self[player]
        counted = (points for word, points in scorecard.found.items() if self._counts(word, player))
        return sum(counted) * scorecard.handicap.factor

    def _counts(self, word: str, player: str) -> bool:
        finders = self.finders[word]
        if self.sharing is Sharing.CANCELS:
            return len(finders) == 1
        return self.sharing is Sharing.EACH or finders[0] == player


def whole(points: float) -> int:
    """Halves go up, as at school."""
    return floor(round(points, 6) + 0.5)
