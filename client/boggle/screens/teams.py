"""Draws the teams: their progress during a round, and their table after it."""

from ....protocol.messages import Player
from ... import phrases
from ...phrases import team_name
from ...screens.drawing.text import Line, Size, clip, fit, joined, plain, spread, width_of
from ...screens.panes.players import name_cell
from ...view import View
from ..teams import Team
from ..view import BoggleView
from .standings import labelled_points

_NAME_WIDTH = 9
_FIGURES_WIDTH = 28  # All that comes before the players in a row of the table.


def draw_progress(view: View, current: BoggleView, width: int, height: int) -> list[Line]:
    """Draw the teams with the leader first, and the player's teammates under their own team."""
    notes = [view.headline, f"{len(view.watchers)} watching" if view.watchers else ""]
    footer = [plain(f"  {note}", "faint") for note in notes if note]
    teams = sorted(view.teams, key=lambda team: -team["progress"])
    row_count = max(1, height - 1)
    shown = teams[:row_count]
    shown_mine = [team for team in teams[row_count:] if team["team"] == current.team]
    if shown_mine:
        shown[-1:] = shown_mine[:1]

    lines = [spread(plain("  TEAMS", "heading"), plain("words", "faint"), width)]
    my_name = team_name(current.team) if current.team else ""
    for team in shown:
        is_mine = team["team"] == current.team
        count = plain(str(team["progress"]), "me" if is_mine else "")
        lines.append(spread(name_cell(team_name(team["team"]), my_name, width), count, width))
        if is_mine:
            lines += _draw_members(view, current, width, row_count - len(shown) - len(footer))
    return (lines + footer)[:height]


def _draw_members(view: View, current: BoggleView, width: int, height: int) -> list[Line]:
    """Draw a line for each player of this player's team or, if those do not fit, one for all."""

    def progress(player: Player) -> int:
        # The roster comes only once a second, and the player's own count should not lag.
        return len(current.found) if player["name"] == view.name else player["progress"]

    members = [player for player in view.players if player.get("team") == current.team]
    members.sort(key=progress, reverse=True)
    if len(members) <= height:
        return [
            spread(plain(f"    {player['name']}"), plain(str(progress(player)), "faint"), width)
            for player in members
        ]
    others = [player["name"] for player in members if player["name"] != view.name]
    if not others or height <= 0:
        return []
    return _flow([plain(name) for name in others], width - 4, indent=4)[:height]


def draw_heading() -> Line:
    return plain(f" #   {'Team':{_NAME_WIDTH - 2}}{'Round':>7}{'Total':>7}  Players", "faint")


def draw_top_rows(
    teams: list[Team], finished: BoggleView, my_name: str, space: Size, *, is_labelled: bool
) -> list[Line]:
    """Draw a line for each of the best teams. The player's own team is always among them."""
    shown = teams[: space.height]
    mine = [team for team in teams[space.height :] if team.number == finished.team]
    if shown and mine:
        shown[-1] = mine[0]
    return [
        clip(
            _draw_figures(team, finished, is_labelled=is_labelled)
            + joined(_players(team, finished, my_name), plain(", ")),
            space.width,
        )
        for team in shown
    ]


def draw_all_rows(teams: list[Team], finished: BoggleView, my_name: str, width: int) -> list[Line]:
    """Draw every team, on as many lines as its players need."""
    lines = []
    for team in teams:
        figures = _draw_figures(team, finished)
        players = _players(team, finished, my_name)
        if width < 2 * _FIGURES_WIDTH:
            lines += [figures, *_flow(players, width - 5, indent=5)]
            continue
        first, *others = _flow(players, width - _FIGURES_WIDTH, indent=_FIGURES_WIDTH) or [[]]
        lines += [figures + first[1:], *others]
    return lines


def _draw_figures(team: Team, finished: BoggleView, *, is_labelled: bool = False) -> Line:
    style = "me" if team.number == finished.team else ""
    my_team = team_name(finished.team) if finished.team else ""
    name = fit(name_cell(team_name(team.number), my_team, _NAME_WIDTH), _NAME_WIDTH)
    figures = f"{team.score:>7}{team.total:>7}  "
    if is_labelled:
        figures = f"{labelled_points(team.score, team.total, finished)}  "
    return plain(f"{team.rank:>2} ", style) + name + plain(figures, style)


def _players(team: Team, finished: BoggleView, my_name: str) -> list[Line]:
    """Draw each player with the figure by which the teams are ranked."""
    is_match_over = phrases.is_match_over(finished.results)
    return [
        plain(row["name"], "me" if row["name"] == my_name else "")
        + plain(f" {row['total'] if is_match_over else row['score']}", "faint")
        for row in team.players
    ]


def _flow(items: list[Line], width: int, *, indent: int) -> list[Line]:
    """Fill lines with the items, with commas between them. Each line starts with its indent."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of(lines[-1]) + len(", ") + width_of(item) <= indent + width:
            lines[-1] += plain(", ") + item
        else:
            lines.append(plain(" " * indent) + item)
    return lines
