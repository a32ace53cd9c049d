"""Keeps each player's words, and computes the scores from them."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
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
    team: int = 0  # From 1, if the round is played in teams.
    is_bot: bool = False
    found: dict[str, int] = field(default_factory=dict)  # Points by word, in the order found.
    points: int = 0  # For the words that count under the sharing rule, before any handicap.
    common_count: int = 0
    hint_count: int = 0
    hinted: dict[str, int] = field(default_factory=dict)  # The number of hints given, by word.
    tried: set[str] = field(default_factory=set)  # Guesses on the board but not in the dictionary.
    # These two recognise a guess that is sent again. The first holds the id of the guess that found
    # each word, and the second holds a hash of the id and word of each refused guess.
    guess_ids: dict[str, Id] = field(default_factory=dict)
    refused: "array[int]" = field(default_factory=lambda: array("q"))

    @property
    def level_points(self) -> int:
        """The points of all the words, before any cancelling, handicap or teammate's find."""
        return sum(self.found.values())

    def score_with(self, extra_points: int) -> int:
        """Return the score that the player would have with some more points, or fewer."""
        return handicapped_score([(self.points + extra_points, self.handicap.factor)])


class Scorecards(dict[str, Scorecard]):
    """The scorecards of a round, by player.

    In teams, a word scores only for the team's first finder, and the sharing rule applies between
    teams. Either every player has a team, or none has.
    """

    __slots__ = ("finders", "found_by_length", "sharing", "team_finds")

    def __init__(self, sharing: Sharing) -> None:
        self.sharing = sharing
        # This lists the players who found each word, in the order that they did.
        self.finders: Mapping[str, list[str]] = defaultdict(list)
        self.found_by_length: Counter[int] = Counter()  # Each word counts once.
        self.team_finds: dict[int, dict[str, str]] = {}  # For each team, each word's first finder.

    @property
    def is_cooperative(self) -> bool:
        """Whether all the players work together, for one score."""
        return self.sharing is Sharing.TEAM and not self.team_finds

    def add(self, player: str, scorecard: Scorecard) -> None:
        self[player] = scorecard
        if scorecard.team:
            self.team_finds.setdefault(scorecard.team, {})

    def record(self, player: str, word: str, points: int, *, is_common: bool) -> None:
        """Note that a player has found a word, and keep every player's points up to date."""
        scorecard = self[player]
        scorecard.found[word] = points
        if is_common:
            scorecard.common_count += 1
        finders = self.finders[word]
        if not finders:
            self.found_by_length[len(word)] += 1
            scorecard.points += points
        elif self.teammate_with(player, word) is None:
            self._score_contested(scorecard, word, points)
        finders.append(player)
        if scorecard.team:
            self.team_finds[scorecard.team].setdefault(word, player)

    def _score_contested(self, scorecard: Scorecard, word: str, points: int) -> None:
        """Score a word that a rival has found already."""
        if self.sharing is not Sharing.CANCELS:
            scorecard.points += points
            return
        rivals = self.claimants(word)
        if len(rivals) == 1:
            self[rivals[0]].points -= self[rivals[0]].found[word]

    def record_hint(self, player: str, word: str) -> None:
        scorecard = self[player]
        scorecard.hinted[word] = scorecard.hinted.get(word, 0) + 1
        scorecard.hint_count += 1

    def claimants(self, word: str) -> list[str]:
        """Return the players who found a word, but only the first from each team."""
        if self.team_finds:
            return [finds[word] for finds in self.team_finds.values() if word in finds]
        return self.finders.get(word, [])

    def teammate_with(self, player: str, word: str) -> str | None:
        """Return who found a word before this player, on their team or in a cooperative round."""
        first = None
        if self.team_finds:
            first = self.team_finds[self[player].team].get(word)
        elif self.sharing is Sharing.TEAM and self.finders.get(word):
            first = self.finders[word][0]
        return None if first == player else first

    def best_word(self, player: str) -> str | None:
        """Return the longest of the words that scored for a player."""
        scored = (word for word in self[player].found if self._has_scored(player, word))
        return max(scored, key=len, default=None)

    def _has_scored(self, player: str, word: str) -> bool:
        if self.teammate_with(player, word):
            return False
        return self.sharing is not Sharing.CANCELS or len(self.claimants(word)) == 1

    def taken(self, player: str) -> Collection[str]:
        """Return the words that the player's side has found."""
        if self.team_finds:
            return self.team_finds[self[player].team]
        return self.finders if self.is_cooperative else self[player].found

    def count_taken(self, player: str) -> int:
        """Return how many of a player's words need no more finding."""
        scorecard = self[player]
        if not self.is_cooperative:
            return len(scorecard.found)
        counts = self.found_by_length.items()
        return sum(count for length, count in counts if length >= scorecard.shortest)

    def scores(self) -> dict[str, int]:
        """Return each player's score. In a cooperative round, every player gets the total."""
        if self.is_cooperative:
            shares = [(card.points, card.handicap.factor) for card in self.values()]
            return dict.fromkeys(self, handicapped_score(shares))
        return {player: card.score_with(0) for player, card in self.items()}
