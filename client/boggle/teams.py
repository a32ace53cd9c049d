"""Groups a finished round's players into their teams, and words the teams' results."""

from typing import NamedTuple

from ...protocol.boggle.messages import Results, Standing
from ...protocol.text import counted, listing
from .. import phrases
from ..phrases import team_name


class Team(NamedTuple):
    number: int
    rank: int
    score: int
    total: int
    players: list[Standing]


def ranked_teams(results: Results, standings: list[Standing]) -> list[Team]:
    """Return the teams, ranked by the round's score or, when a match is over, by the total."""
    rows = results.get("teams", [])
    teams = []
    for row in rows:
        rank = row["rank"]
        if phrases.is_match_over(results):
            rank = 1 + sum(other["total"] > row["total"] for other in rows)
        players = [standing for standing in standings if standing.get("team") == row["team"]]
        teams.append(Team(row["team"], rank, row["score"], row["total"], players))
    teams.sort(key=lambda team: team.rank)
    return teams


def winning_team(results: Results, my_team: int | None) -> str:
    """Return which team won the round or, at its end, the match."""
    if phrases.is_match_over(results):
        return _who_wins(results["match"].get("leading_teams", []), my_team, " the match")
    rows = results["teams"]
    if not any(row["score"] for row in rows):
        return "nobody scored"
    return _who_wins([row["team"] for row in rows if row["rank"] == 1], my_team, "")


def team_line(team: Team) -> str:
    points = counted(team.score, "point")
    return f"{team.rank}. {team_name(team.number)}: {points}; {team.total:,} in total"


def _who_wins(winners: list[int], my_team: int | None, suffix: str) -> str:
    if not winners:
        return "the match is over"
    if len(winners) > 1:
        return f"Teams {listing([str(number) for number in winners])} tie{suffix}"
    if winners == [my_team]:
        return f"your {team_name(winners[0])} wins{suffix}!"
    return f"{team_name(winners[0])} wins{suffix}"
