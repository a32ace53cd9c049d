"""Keeps each player's words, and computes the scores from them."""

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
    """What one player has done in a round."""

    handicap: Handicap
    shortest: int
    found: dict[str, int] = field(default_factory=dict)  # Points by word, in the order found.
    hinted: dict[str, int] = field(default_factory=dict)  # The number of hints given, by word.
    # These two recognise a guess that is sent again. The first holds the id of the guess that found
    # each word, and the second holds a hash of the id and word of each refused guess.
    guess_ids: dict[str, Id] = field(default_factory=dict)
    refused: "array[int]" = field(default_factory=lambda: array("q"))


class Scorecards(dict[str, Scorecard]):
    """The scorecards of a round, by player."""

    __slots__ = ("finders", "sharing")

    def __init__(self, sharing: Sharing) -> None:
        self.sharing = sharing
        # This lists the players who found each word, in the order that they did.
        self.finders: Mapping[str, list[str]] = defaultdict(list)

    def record(self, player: str, word: str, points: int) -> None:
        self[player].found[word] = points
        self.finders[word].append(player)

    def scores(self) -> dict[str, int]:
        """Return each player's score. In a team, every player gets the team's total."""
        earned = {player: self.earned(player) for player in self}
        if self.sharing is Sharing.TEAM:
            return dict.fromkeys(self, round_half_up(sum(earned.values())))
        return {player: round_half_up(points) for player, points in earned.items()}

    def earned(self, player: str) -> float:
        """Return the player's own points, with the handicap applied but not yet rounded."""
        scorecard = self[player]
        counted = (points for word, points in scorecard.found.items() if self._counts(word, player))
        return sum(counted) * scorecard.handicap.factor

    def _counts(self, word: str, player: str) -> bool:
        """Return whether a word that `player` found scores for them under the sharing rule."""
        finders = self.finders[word]
        if self.sharing is Sharing.CANCELS:
            return len(finders) == 1
        return self.sharing is Sharing.EACH or finders[0] == player


def round_half_up(points: float) -> int:
    """Round to the nearest integer. A half goes up, even if floating-point error lowered it."""
    return floor(round(points, 6) + 0.5)
