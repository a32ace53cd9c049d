"""Draws lists of players that fit their space, and always show the player's own row."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from ....protocol.messages import Player
from ...phrases import by_team, is_shown_as_bot, team_name
from ...view import View
from ..drawing.text import Line, Size, clip, joined, plain, spread, width_of

RowT = TypeVar("RowT", bound=Mapping[str, object])  # A roster's player, or a row of the results.


def top_rows_with_mine(rows: Sequence[RowT], my_name: str, max_count: int) -> list[RowT]:
    """Return the first rows. If the player's own is not among them, it replaces the last."""
    shown = list(rows[: max(0, max_count)])
    if not shown or any(row["name"] == my_name for row in shown):
        return shown
    for row in rows:
        if row["name"] == my_name:
            return [*shown[:-1], row]
    return shown


def name_cell(name: str, my_name: str, width: int, note: str = "") -> Line:
    """Draw a name, marked if it is the player's own. The name is clipped to leave the note room."""
    suffix = plain(f" {note}", "faint") if note else []
    line = [("key", "> "), ("me", name)] if name == my_name else plain(f"  {name}")
    return clip(line, width - width_of(suffix)) + suffix


def player_rows(
    players: Sequence[Player], view: View, height: int, draw_player: Callable[[Player], Line]
) -> list[Line]:
    """Draw as many players as fit. If some do not, the last line counts them."""
    total = len(players) + view.unlisted_count
    max_count = height if total <= height or height == 1 else height - 1
    rows = [draw_player(player) for player in top_rows_with_mine(players, view.name, max_count)]
    if len(rows) < min(height, total):
        rows.append(plain(f"  and {total - len(rows):,} more", "faint"))
    return rows


def team_rows(view: View, space: Size, draw_player: Callable[[Player], Line]) -> list[Line]:
    """Draw each team, and then its players: a line each or, if that does not fit, run together."""
    groups = by_team(view.players, view.teams)
    has_line_each = len(view.teams) + len(view.players) <= space.height
    lines: list[Line] = []
    for index, (team, members) in enumerate(groups):
        heading = plain(team_name(team["team"]) if team else "No team", "heading")
        ready_count = sum(player["status"] == "ready" for player in members)
        if has_line_each:
            lines += [heading] if team else []
            lines += map(draw_player, members)
            continue
        # The teams that are still to come share the lines that are left.
        height = (space.height - len(lines)) // (len(groups) - index)
        heading += plain(f" {ready_count}/{len(members)} ready", "faint")
        lines += _draw_crowded_team(heading, members, view.name, Size(space.width, height))
    return lines


def _draw_crowded_team(
    heading: Line, members: list[Player], my_name: str, space: Size
) -> list[Line]:
    """Draw the heading and as many names as fit, with the player's own first."""

    def draw_name(player: Player) -> Line:
        name = player["name"]
        mark = plain("✓", "good") if player["status"] == "ready" else []
        return (plain(f"> {name}", "me") if name == my_name else plain(name)) + mark

    names = [
        draw_name(player) for player in sorted(members, key=lambda row: row["name"] != my_name)
    ]
    comma = plain(", ")
    if space.height <= 1:
        return [clip(heading + plain("  ") + joined(names, comma), space.width)]
    lines: list[Line] = []
    for name in names:
        fits = lines and width_of(lines[-1] + comma + name) <= space.width
        if fits or len(lines) == space.height - 1:
            lines[-1] += comma + name
        else:
            lines.append(plain("  ") + name)
    return [heading, *(clip(line, space.width) for line in lines)]


def progress_pane(view: View, my_progress: int, width: int, height: int) -> list[Line]:
    """Draw the players of the round, with the leader first."""

    def progress(player: Player) -> int:
        # The roster comes only once a second, and the player's own count should not lag.
        return my_progress if player["name"] == view.name else player["progress"]

    def rank_key(player: Player) -> tuple[int, int]:
        # A note, such as "solved", means that a player has finished. Those come first, and
        # among them the one who needed the fewest moves leads.
        if "note" in player:
            return 0, progress(player)
        return 1, -progress(player)

    def draw_player(player: Player) -> Line:
        count = plain(str(progress(player)), "me" if player["name"] == view.name else "")
        name_width = width - width_of(count) - 1
        name = name_cell(player["name"], view.name, name_width, _progress_note(player))
        return spread(name, count, width)

    unit = plain(f"{view.game.progress_noun}s", "faint")
    heading = spread(plain("  PLAYERS", "heading"), unit, width)
    footer = []
    if view.headline:
        footer.append(plain(f"  {view.headline}", "faint"))
    if view.watchers:
        footer.append(plain(f"  {len(view.watchers)} watching", "faint"))

    in_round = [player for player in view.players if player["status"] not in ("waiting", "ready")]
    in_round.sort(key=rank_key)
    rows = player_rows(in_round, view, height - 1 - len(footer), draw_player)
    return [heading, *rows, *footer]


def _progress_note(player: Player) -> str:
    if "note" in player:
        return f"({player['note']})"
    if is_shown_as_bot(player):
        return "(bot)"
    if player["status"] in ("done", "offline"):
        return f"({player['status']})"
    return ""
