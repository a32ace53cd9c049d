"""Chooses what the scoreboard says of the players: who is here, their counts, and who won."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...protocol.boggle.messages import Sharing
from ...protocol.framing import Message
from ...protocol.messages import Player
from ...protocol.text import counted, listing
from .. import phrases
from ..boggle.view import BoggleView
from ..match import FinishedMatch
from ..phrases import team_name
from ..scrabble.view import ScrabbleView
from ..view import View


class Row(NamedTuple):
    """A player, or a team."""

    name: str
    figure: str = ""
    mark: str = ""  # It goes before the name: a rank, or a sign that the player is ready.
    team: int | None = None
    is_team: bool = False
    is_leading: bool = False
    is_away: bool = False


class Group(NamedTuple):
    team: Row | None  # None for the players who are in no team.
    players: list[Row]


@dataclass(frozen=True)
class Scores:
    title: str
    groups: list[Group]
    unlisted_count: int  # The players of a crowded room whom the server did not name.

    @property
    def player_count(self) -> int:
        return self.unlisted_count + sum(len(group.players) for group in self.groups)


class Outcome(NamedTuple):
    headline: str
    detail: str = ""


def arrivals(view: View) -> Scores:
    """Return who has come, in the order of their coming."""
    players = [
        Row(
            player["name"],
            mark="✓" if player["status"] == "ready" else " ",
            team=player.get("team"),
            is_away=player["status"] == "offline",
        )
        for player in view.players
    ]
    teams = [_team_row(team["team"]) for team in sorted(view.teams, key=lambda team: team["team"])]
    count = len(players) + view.unlisted_count
    title = f"{count:,} here" if count else "Nobody is here yet"
    return Scores(title, _grouped(teams, players), view.unlisted_count)


def readiness(view: View) -> str:
    """Return how many are ready for the next round, or "" if nobody is."""
    people = [player for player in view.players if "bot" not in player]
    ready_count = sum(1 for player in people if player["status"] == "ready")
    if not ready_count or view.unlisted_count:
        return ""
    return f"{ready_count} of {len(people)} ready"


def progress(view: View) -> Scores:
    """Return everyone's count in the running round, with the leaders first."""
    title = f"{view.game.progress_noun}s".capitalize()
    if isinstance(view.round_in_play, ScrabbleView):
        return Scores(title, [Group(None, _scrabble_rows(view.round_in_play))], 0)

    ranked = sorted(view.players, key=_progress_rank)
    players = [_progress_row(player) for player in ranked]
    teams = [
        _team_row(team["team"], f"{team['progress']:,}")
        for team in sorted(view.teams, key=lambda team: team["team"])
    ]
    return Scores(title, _grouped(teams, players), view.unlisted_count)


def _progress_rank(player: Player) -> tuple[int, int]:
    # A note, such as "solved", means that a player has finished, and then fewer moves are better.
    if "note" in player:
        return 0, player["progress"]
    return 1, -player["progress"]


def _progress_row(player: Player) -> Row:
    is_in_round = player["status"] not in ("waiting", "ready")
    return Row(
        player["name"],
        f"{player['progress']:,}" if is_in_round else "-",
        mark="✓" if "note" in player else "",
        team=player.get("team"),
        is_away=player["status"] == "offline",
    )


def _scrabble_rows(current: ScrabbleView) -> list[Row]:
    """Return the players in their order of play. The roster has only one row for each terminal."""
    rows = []
    for number, player in enumerate(current.players):
        is_mover = number == current.mover
        mark = ">" if is_mover else ""
        rows.append(Row(player["name"], str(player["score"]), mark, is_leading=is_mover))
    return rows


def standings(results: Message) -> Scores:
    """Return everyone's score in the round or, when a match is over, their total."""
    key = "total" if phrases.is_match_over(results) else "score"
    teams = [
        _team_row(row["team"], f"{row[key]:,}", str(rank))
        for rank, row in _ranked(results.get("teams", []), key)
    ]
    players = [
        Row(
            row["name"],
            f"{row[key]:,}",
            mark="" if teams else str(rank),
            team=row.get("team"),
            is_leading=rank == 1 and row[key] > 0 and not teams,
        )
        for rank, row in _ranked(results.get("standings", []), key)
    ]
    unlisted_count = max(0, results.get("player_count", 0) - len(players))
    title = "Points in the match" if key == "total" else "Points"
    return Scores(title, _grouped(teams, players), unlisted_count)


def match_totals(match: FinishedMatch) -> Scores:
    teams = [_team_row(row["team"], f"{row['total']:,}", str(row["rank"])) for row in match.teams]
    has_places = bool(match.winners) and not teams
    players = [
        Row(
            row["name"],
            f"{row['total']:,}",
            mark=str(row["rank"]) if has_places else "",
            team=row.get("team"),
            is_leading=has_places and row["rank"] == 1,
        )
        for row in match.players
    ]
    return Scores("Points in the match", _grouped(teams, players), match.unlisted_count)


def _ranked(rows: Sequence[Message], key: str) -> list[tuple[int, Message]]:
    """Return each row with its rank, the best first. The server's ranks are for the round."""
    if key == "score":
        return [(row["rank"], row) for row in rows]
    by_total = sorted(rows, key=lambda row: -row["total"])
    totals = [row["total"] for row in by_total]
    return [(totals.index(row["total"]) + 1, row) for row in by_total]


def outcome(view: View) -> Outcome:
    """Return who won the round and who leads the match, or at its end, who won both."""
    results = view.results
    assert results
    shares_words = isinstance(view.round, BoggleView) and view.round.sharing == Sharing.TEAM
    if shares_words and not results.get("teams"):
        score = max((row["score"] for row in results.get("standings", [])), default=0)
        return Outcome(f"{counted(score, 'point')} together")

    rows = results.get("teams") or results.get("standings", [])
    winners = [_name_of(row) for row in rows if row["rank"] == 1]
    # Someone whose opponent resigns can win with no points.
    if len(winners) == len(rows) and not any(row["score"] for row in rows):
        winners = []
    match = results.get("match") or {}
    leaders = [team_name(team) for team in match.get("leading_teams", [])]
    leaders = leaders or match.get("leaders", [])
    if not any(row["total"] for row in rows):
        leaders = []

    if phrases.is_match_over(results) and leaders:
        last_round = f"Last round: {_wins(winners)}." if match["rounds"] != 1 else ""
        return Outcome(f"{_wins(leaders)}!", f"The match is over. {last_round}".rstrip())
    headline = f"{_wins(winners)}!" if winners else "Nobody scored"
    if not leaders or all(row["total"] == row["score"] for row in rows):
        return Outcome(headline)
    verb = "leads" if len(leaders) == 1 else "lead"
    best_total = counted(max(row["total"] for row in rows), "point")
    return Outcome(headline, f"{listing(leaders)} {verb} the match, with {best_total}.")


def _wins(winners: list[str]) -> str:
    return phrases.who_wins(winners, my_name="") if winners else "nobody scored"


def _name_of(row: Message) -> str:
    return str(row["name"]) if "name" in row else team_name(row["team"])


def _team_row(team: int, figure: str = "", mark: str = "") -> Row:
    return Row(team_name(team), figure, mark, team, is_team=True)


def _grouped(teams: list[Row], players: list[Row]) -> list[Group]:
    groups = [Group(team, [row for row in players if row.team == team.team]) for team in teams]
    numbers = {team.team for team in teams}
    if others := [row._replace(team=None) for row in players if row.team not in numbers]:
        groups.append(Group(None, others))
    return groups
