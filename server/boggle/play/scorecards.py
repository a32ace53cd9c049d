"""Keeps each player's words, and computes the scores from them."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from ....protocol.boggle.messages import Sharing
from ....protocol.boggle.scoring import handicapped_score
from ....protocol.messages import Id
from .handicap import Handicap


@dataclass(slots=True)
class Scorecard:
    """What one player has done in a round."""

    handicap: Handicap
    shortest: int
    found: dict[str, int] = field(default_factory=dict)  # Points by word, in the order found.
    points: int = 0  # For the words that count under the sharing rule, before any handicap.
    common_count: int = 0
    hint_count: int = 0
    hinted: dict[str, int] = field(default_factory=dict)  # The number of hints given, by word.
    # These two recognise a guess that is sent again. The first holds the id of the guess that found
    # each word, and the second holds a hash of the id and word of each refused guess.
    guess_ids: dict[str, Id] = field(default_factory=dict)
    refused: "array[int]" = field(default_factory=lambda: array("q"))

    def score_with(self, extra_points: int) -> int:
        """Return the score that the player would have with some more points, or fewer."""
        return handicapped_score([(self.points + extra_points, self.handicap.factor)])


class Scorecards(dict[str, Scorecard]):
    """The scorecards of a round, by player."""

    __slots__ = ("finders", "found_by_length", "sharing")

    def __init__(self, sharing: Sharing) -> None:
        self.sharing = sharing
        # This lists the players who found each word, in the order that they did.
        self.finders: Mapping[str, list[str]] = defaultdict(list)
        self.found_by_length: Counter[int] = Counter()  # Each word counts once.

    def record(self, player: str, word: str, points: int, *, is_common: bool) -> None:
        """Note that a player has found a word, and keep every player's points up to date."""
        scorecard = self[player]
        scorecard.found[word] = points
        if is_common:
            scorecard.common_count += 1
        finders = self.finders[word]
        if not finders:
            self.found_by_length[len(word)] += 1
        if not finders or self.sharing is Sharing.EACH:
            scorecard.points += points
        elif len(finders) == 1 and self.sharing is Sharing.CANCELS:
            first = self[finders[0]]
            first.points -= first.found[word]
        finders.append(player)

    def record_hint(self, player: str, word: str) -> None:
        scorecard = self[player]
        scorecard.hinted[word] = scorecard.hinted.get(word, 0) + 1
        scorecard.hint_count += 1

    def count_taken(self, player: str) -> int:
        """Return how many of a player's words need no more finding, by them or by their team."""
        scorecard = self[player]
        if self.sharing is not Sharing.TEAM:
            return len(scorecard.found)
        counts = self.found_by_length.items()
        return sum(count for length, count in counts if length >= scorecard.shortest)

    def scores(self) -> dict[str, int]:
        """Return each player's score. In a team, every player gets the team's total."""
        if self.sharing is Sharing.TEAM:
            shares = [(card.points, card.handicap.factor) for card in self.values()]
            return dict.fromkeys(self, handicapped_score(shares))
        return {player: card.score_with(0) for player, card in self.items()}
