"""A match is a series of rounds whose scores add up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import NotRequired, TypedDict

from ...protocol.messages import MatchState, TeamStanding
from ..game.awards import Feats
from ..store.journal import StoredState
from ..store.records import Side, ranks
from .scorebook import EVERYONE, Scorebook, Value, move_key, with_new_name
from .settings import RoomSettings


class MatchStanding(TypedDict):
    """How a match stood after one of its rounds. The keys are part of the stored format."""

    number: int  # The round's number in the match, from 1.
    totals: dict[str, int]
    match: MatchState
    teams: NotRequired[list[TeamStanding]]  # The best in that round first.


@dataclass
class Match:
    rules_name: str
    rounds: int | None  # None for a match that never ends.
    rounds_started: int = 0
    totals: Counter[str] = field(default_factory=Counter)
    team_count: int = 0
    team_totals: Counter[int] = field(default_factory=Counter)
    scorebook: Scorebook = field(default_factory=Scorebook)  # An endless match leaves it empty.

    @classmethod
    def for_settings(cls, settings: RoomSettings) -> Match:
        return cls(settings.game.rules_name, settings.rounds, team_count=settings.team_count)

    @property
    def is_endless(self) -> bool:
        return self.rounds is None

    @property
    def is_on_last_round(self) -> bool:
        return self.rounds is not None and self.rounds_started >= self.rounds

    def suits(self, settings: RoomSettings) -> bool:
        """Return whether these settings have the match's rules, length and number of teams."""
        return (
            settings.game.rules_name == self.rules_name
            and settings.rounds == self.rounds
            and settings.team_count == self.team_count
        )

    def continues_with(self, settings: RoomSettings) -> bool:
        """Return whether a round with these settings belongs to this match."""
        return self.suits(settings) and not self.is_on_last_round

    def start_round(self) -> int:
        """Count a new round, and return its number."""
        self.rounds_started += 1
        return self.rounds_started

    def take_back_round(self) -> None:
        """Stop counting the round in play, which will not be finished in this match."""
        self.rounds_started -= 1

    def add_round(
        self,
        scores: Mapping[str, int],
        teams: Mapping[str, int],
        still_here: Container[str],
        feats: Feats,
        *,
        is_cooperative: bool,
    ) -> MatchStanding:
        """Add a round's scores to the totals, and forget the totals of those who have gone.

        `teams` has each player's team in that round. A team keeps the points of those who go.
        """
        kept = {name: total for name, total in self.totals.items() if name in still_here}
        self.totals = Counter(kept)
        self.totals.update(scores)
        # A team that had no player in this round is still listed if it has played before.
        team_scores = Counter(dict.fromkeys(self.team_totals, 0))
        team_scores.update(sum_by_team(scores, teams))
        self.team_totals.update(team_scores)
        if not self.is_endless:
            self.scorebook.begin_entry(still_here, teams)
            self.scorebook.latest_feats = feats
            shared = {EVERYONE: max(scores.values(), default=0)} if is_cooperative else team_scores
            self.scorebook.enter_scores(self.rounds_started, scores, shared, self.totals)
        return self._standing({name: self.totals[name] for name in scores}, team_scores)

    def amend_round(
        self,
        standing: MatchStanding,
        changes: Mapping[str, int],
        teams: Mapping[str, int],
        new_names: Mapping[str, str],
    ) -> MatchStanding:
        """Change the scores of the latest round, which gave this `standing`.

        `new_names` has the present name of each player who has been renamed since.
        """
        present_changes = self._by_present_name(changes, new_names)
        self.totals.update(present_changes)
        team_changes = sum_by_team(changes, teams)
        self.team_totals.update(team_changes)
        self.scorebook.amend_scores(present_changes, team_changes)
        team_scores = {
            row["team"]: row["score"] + team_changes[row["team"]]
            for row in standing.get("teams", [])
        }
        totals = {name: total + changes[name] for name, total in standing["totals"].items()}
        return self._standing(totals, team_scores)

    def amend_feats(
        self, standing: MatchStanding, feats: Feats, new_names: Mapping[str, str]
    ) -> MatchStanding:
        """Replace the feats of the latest round. The other arguments are as in `amend_round`."""
        self.scorebook.latest_feats = {
            award: self._by_present_name(by_player, new_names) for award, by_player in feats.items()
        }
        return standing | {"match": self._state()}

    def _by_present_name(
        self, by_name: Mapping[str, Value], new_names: Mapping[str, str]
    ) -> dict[str, Value]:
        renamed = {new_names.get(name, name): value for name, value in by_name.items()}
        return {name: value for name, value in renamed.items() if name in self.totals}

    def forget(self, name: str) -> None:
        self.totals.pop(name, None)
        self.scorebook.forget(name)

    def rename(self, old_name: str, new_name: str) -> None:
        move_key(self.totals, old_name, new_name)
        self.scorebook.rename(old_name, new_name)

    def _state(self) -> MatchState:
        state = MatchState(
            rounds=self.rounds, over=self.is_on_last_round, leaders=_highest(self.totals)
        )
        if self.team_totals:
            state["leading_teams"] = sorted(_highest(self.team_totals))
        if self.is_on_last_round and self.scorebook.scores:
            state["summary"] = self.scorebook.summary(self.totals, self.team_totals)
        return state

    def _standing(self, totals: dict[str, int], team_scores: Mapping[int, int]) -> MatchStanding:
        standing = MatchStanding(number=self.rounds_started, totals=totals, match=self._state())
        if team_scores:
            standing["teams"] = team_standings(team_scores, self.team_totals)
        return standing

    def to_stored(self) -> StoredState:
        """Return the match as a room's snapshot stores it. The keys are part of the format."""
        return {
            "rules_name": self.rules_name,
            "rounds": self.rounds,
            "started": self.rounds_started,
            "totals": dict(self.totals),
            "teams": self.team_count,
            "team_totals": list(self.team_totals.items()),
            "scorebook": self.scorebook.to_stored(),
        }

    @classmethod
    def from_stored(cls, stored: StoredState) -> Match:
        return cls(
            rules_name=stored["rules_name"],
            rounds=stored["rounds"],
            rounds_started=stored["started"],
            totals=Counter(stored["totals"]),
            team_count=stored.get("teams", 0),
            team_totals=Counter(dict(stored.get("team_totals", []))),
            scorebook=Scorebook.from_stored(stored.get("scorebook", {})),
        )


def renamed_in_summary(standing: MatchStanding, old_name: str, new_name: str) -> MatchStanding:
    """Return the standing with a player's new name in its summary, if it ended a match."""
    state = standing["match"]
    if "summary" not in state:
        return standing
    summary = with_new_name(state["summary"], old_name, new_name)
    return standing | {"match": state | {"summary": summary}}


def team_standings(scores: Mapping[int, int], totals: Mapping[int, int]) -> list[TeamStanding]:
    """Return a row for each team, with the best in this round first."""
    team_ranks = ranks({team: (score,) for team, score in sorted(scores.items())})
    return [
        TeamStanding(team=team, rank=rank, score=scores[team], total=totals[team])
        for team, rank in team_ranks.items()
    ]


def sum_by_team(points: Mapping[str, int], teams: Mapping[str, int]) -> Counter[int]:
    sums = Counter[int]()
    for name, team in teams.items():
        sums[team] += points[name]
    return sums


def _highest(totals: Mapping[Side, int]) -> list[Side]:
    """Return the players or teams that share the highest total."""
    highest = max(totals.values(), default=0)
    return [side for side, total in totals.items() if total == highest]
