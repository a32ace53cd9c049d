"""The table of how everyone did."""

from ....protocol.boggle.messages import Standing
from ...screens.players import name_cell
from ...screens.text import Line, fit, plain
from ...view import View
from .. import wording

_WITH_UNIQUE_FROM = 70


def heading(width: int) -> Line:
    figures = ("Round", "Total", "Words", "Unique")
    return _row("#", plain("  Player", "faint"), figures, "Best word", "faint", width)


def standing_row(standing: Standing, view: View, width: int) -> Line:
    name = standing["name"]
    player = next((player for player in view.players if player["name"] == name), None)
    status = "" if view.unlisted else "left"
    if player:
        status = {None: player["status"], "ghost": ""}.get(player.get("bot"), "bot")
    notes = [status] * (status in ("ready", "offline", "left", "bot"))
    notes += wording.standing_notes(standing)
    cell = name_cell(name, view.name, _name_width(width), f"({', '.join(notes)})" * bool(notes))
    unique = len(standing.get("unique", ()))
    figures = (standing["score"], standing["total"], standing["found_count"], unique)
    best, style = (standing["best_word"] or "").upper(), "me" if name == view.name else ""
    return _row(str(standing["rank"]), cell, figures, best, style, width)


def _name_width(width: int) -> int:
    return max(12, min(30, width - 48))


def _row(
    rank: str, name: Line, figures: tuple[object, ...], best: str, style: str, width: int
) -> Line:
    shown = figures if width >= _WITH_UNIQUE_FROM else figures[:-1]
    rest = "".join(f"{figure:>7}" for figure in shown) + f"  {best}"
    return plain(f"{rank:>2} ", style) + fit(name, _name_width(width)) + plain(rest, style)
