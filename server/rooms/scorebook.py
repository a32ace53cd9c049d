"""What a match remembers of its rounds, for the summary at its end."""

from __future__ import annotations

from collections.abc import Container, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Any, TypeVar

from ...protocol.messages import MatchRow, MatchSummary
from ..game.awards import Award, Feat, Feats, Rule
from ..store.journal import StoredState
from ..store.records import ranks
from . import match_awards

# Each round's scores are kept for only this many leaders, since they are in every snapshot.
MAX_LISTED = 100
# In a cooperative match, the score that everyone shares is kept as that of a team with this number.
EVERYONE = 0

Value = TypeVar("Value")
Scores = list[int | None]  # One for each round. None is a round that was missed, or is not known.


@dataclass
class Scorebook:
    scores: dict[str, Scores] = field(default_factory=dict)
    team_scores: dict[int, Scores] = field(default_factory=dict)
    teams: dict[str, int] = field(default_factory=dict)  # Each player's team in the latest round.
    earlier_feats: Feats = field(default_factory=dict)
    latest_feats: Feats = field(default_factory=dict)  # Kept apart, as a round can be amended.

    def begin_entry(self, still_here: Container[str], teams: Mapping[str, int]) -> None:
        """Make way for another round, and forget those who have gone."""
        self.scores = {name: row for name, row in self.scores.items() if name in still_here}
        self.teams = dict(teams)
        self.earlier_feats = {
            award: {name: feat for name, feat in by_player.items() if name in still_here}
            for award, by_player in self._all_feats().items()
        }
        self.latest_feats = {}

    def enter_scores(
        self,
        number: int,
        scores: Mapping[str, int],
        team_scores: Mapping[int, int],
        totals: Mapping[str, int],
    ) -> None:
        """Set the scores of round `number`, which is the latest. `totals` include them."""
        self.scores = {
            name: _ending_in(self.scores.get(name, []), number, scores.get(name))
            for name in _leaders(totals)
        }
        for team, score in team_scores.items():
            self.team_scores[team] = _ending_in(self.team_scores.get(team, []), number, score)

    def amend_scores(self, changes: Mapping[str, int], team_changes: Mapping[int, int]) -> None:
        """Add these points to the scores of the latest round."""
        if EVERYONE in self.team_scores:
            team_changes = {EVERYONE: max(changes.values(), default=0)}
        for name in changes.keys() & self.scores.keys():
            self.scores[name] = _with_last_changed(self.scores[name], changes[name])
        for team in team_changes.keys() & self.team_scores.keys():
            self.team_scores[team] = _with_last_changed(self.team_scores[team], team_changes[team])

    def forget(self, name: str) -> None:
        for by_name in self._tables_by_name():
            by_name.pop(name, None)

    def rename(self, old_name: str, new_name: str) -> None:
        for by_name in self._tables_by_name():
            move_key(by_name, old_name, new_name)

    def _tables_by_name(self) -> list[dict[str, Any]]:
        return [self.scores, self.teams, *self.earlier_feats.values(), *self.latest_feats.values()]

    def summary(self, totals: Mapping[str, int], team_totals: Mapping[int, int]) -> MatchSummary:
        players = []
        for name, rank in ranks({name: (totals[name],) for name in self.scores}).items():
            row = MatchRow(name=name, rank=rank, total=totals[name], scores=self.scores[name])
            if name in self.teams:
                row["team"] = self.teams[name]
            players.append(row)
        awards = match_awards.game_awards(self._all_feats(), len(totals))
        summary = MatchSummary(players=players, player_count=len(totals), awards=awards)

        if shared := self.team_scores.get(EVERYONE):
            # The sum is short only if the match began before its rounds were kept.
            total = max([_sum(shared), *totals.values()])
            summary["together"] = MatchRow(name="Together", rank=1, total=total, scores=shared)
            return summary
        if team_totals:
            summary["teams"] = self._team_rows(team_totals)
        rivals = summary.get("teams", players)
        is_complete = bool(team_totals) or len(players) == len(totals)
        # A comeback can be told only if every rival's every score is known.
        is_known = is_complete and all(_sum(row["scores"]) == row["total"] for row in rivals)
        if is_known and (comeback := match_awards.best_comeback(rivals)):
            awards.append(comeback)
        return summary

    def _team_rows(self, team_totals: Mapping[int, int]) -> list[MatchRow]:
        team_ranks = ranks({team: (total,) for team, total in sorted(team_totals.items())})
        return [
            MatchRow(
                name=f"Team {team}",
                team=team,
                rank=rank,
                total=team_totals[team],
                scores=self.team_scores[team],
            )
            for team, rank in team_ranks.items()
        ]

    def _all_feats(self) -> Feats:
        return match_awards.combined(self.earlier_feats, self.latest_feats)

    def to_stored(self) -> StoredState:
        """Return this as a room's snapshot stores it. The keys are part of the format."""
        return {
            "scores": dict(self.scores),
            "team_scores": list(self.team_scores.items()),
            "teams": dict(self.teams),
            "earlier_feats": _stored_feats(self.earlier_feats),
            "latest_feats": _stored_feats(self.latest_feats),
        }

    @classmethod
    def from_stored(cls, stored: StoredState) -> Scorebook:
        return cls(
            scores=stored.get("scores", {}),
            team_scores=dict(stored.get("team_scores", [])),
            teams=stored.get("teams", {}),
            earlier_feats=_read_feats(stored.get("earlier_feats", [])),
            latest_feats=_read_feats(stored.get("latest_feats", [])),
        )


def move_key(by_name: dict[str, Value], old_name: str, new_name: str) -> None:
    value = by_name.pop(old_name, None)
    by_name.pop(new_name, None)  # Anything under that name was somebody else's.
    if value is not None:
        by_name[new_name] = value


def with_new_name(summary: MatchSummary, old_name: str, new_name: str) -> MatchSummary:
    """Return the summary of a match that is over, with one of its players renamed."""
    players = [
        row | {"name": new_name} if row["name"] == old_name else row for row in summary["players"]
    ]
    awards = deepcopy(summary["awards"])
    for award in awards:
        for winner in award["winners"]:
            if winner["name"] == old_name:
                winner["name"] = new_name
    return summary | {"players": players, "awards": awards}


def _leaders(totals: Mapping[str, int]) -> list[str]:
    return nlargest(MAX_LISTED, totals, key=totals.__getitem__)


def _ending_in(scores: Scores, number: int, score: int | None) -> Scores:
    """Return the scores of `number` rounds, of which the last is `score`."""
    earlier = scores[: number - 1]
    return [*earlier, *[None] * (number - 1 - len(earlier)), score]


def _with_last_changed(scores: Scores, change: int) -> Scores:
    return [*scores[:-1], (scores[-1] or 0) + change]


def _sum(scores: Scores) -> int:
    return sum(score or 0 for score in scores)


def _stored_feats(feats: Feats) -> list[StoredState]:
    return [{**award._asdict(), "feats": dict(by_player)} for award, by_player in feats.items()]


def _read_feats(stored: list[StoredState]) -> Feats:
    return {
        Award(each["title"], Rule(each["rule"]), each["unit"]): {
            name: Feat(*feat) for name, feat in each["feats"].items()
        }
        for each in stored
    }
