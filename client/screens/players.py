"""Lists of players that fit the room they are given, and always show the player's own row."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ...protocol.messages import Player
from ..view import View
from .text import Line, clip, plain, spread, width_of

Row = TypeVar("Row")


def with_mine(rows: Sequence[Row], is_mine: Callable[[Row], bool], most: int) -> list[Row]:
    """The first `most` rows, the last of them giving way to the player's own if need be."""
    shown = list(rows[: max(0, most)])
    if shown and not any(map(is_mine, shown)):
        shown[-1] = next(filter(is_mine, rows), shown[-1])
    return shown


def name_cell(name: str, me: str, width: int, note: str = "") -> Line:
    """A name, marked if it is the player's own. It is the name that gives way, not the note."""
    suffix = plain(f" {note}", "faint") if note else []
    line = [("key", "> "), ("me", name)] if name == me else plain(f"  {name}")
    return clip(line, width - width_of(suffix)) + suffix


def player_rows(
    players: Sequence[Player], view: View, height: int, draw: Callable[[Player], Line]
) -> list[Line]:
    count = len(players) + view.unlisted
    most = height if count <= height or height == 1 else height - 1
    rows = [draw(player) for player in with_mine(players, lambda p: p["name"] == view.name, most)]
    if len(rows) < min(height, count):
        rows.append(plain(f"  and {count - len(rows):,} more", "faint"))
    return rows


def progress_pane(view: View, mine: int, width: int, height: int) -> list[Line]:
    def progress(player: Player) -> int:
        """The roster comes only once a second, and a player's own count should not lag."""
        return mine if player["name"] == view.name else player["progress"]

    def draw(player: Player) -> Line:
        note = f"({player['status']})" if player["status"] in ("done", "offline") else ""
        note = "(bot)" if player.get("bot", "ghost") != "ghost" else note
        note = f"({player['note']})" if "note" in player else note
        count = plain(str(progress(player)), "me" if player["name"] == view.name else "")
        name = name_cell(player["name"], view.name, width - width_of(count) - 1, note)
        return spread(name, count, width)

    in_round = [player for player in view.players if player["status"] not in ("waiting", "ready")]
    # Of those who have reached an end, the one that took least leads.
    leaders = sorted(in_round, key=lambda p: (0, progress(p)) if "note" in p else (1, -progress(p)))
    heading = spread(
        plain("  PLAYERS", "heading"), plain(f"{view.game.progress_noun}s", "faint"), width
    )
    notes = [view.headline, view.watchers and f"{len(view.watchers)} watching"]
    foot = [plain(f"  {note}", "faint") for note in notes if note]
    return [heading, *player_rows(leaders, view, height - 1 - len(foot), draw), *foot]
