"""Draws the table of how everyone did."""

from ....protocol.boggle.messages import Standing
from ...phrases import is_shown_as_bot, team_name
from ...round_view import RoundView
from ...screens.drawing.text import Line, fit, plain
from ...screens.panes.players import name_cell
from ...view import View
from .. import wording

_MIN_WIDTH_FOR_UNIQUE = 70
_MIN_NAME_WIDTH = 12
_MAX_NAME_WIDTH = 30
_OTHER_COLUMNS_WIDTH = 48
_LABELS_WIDTH = 6


def draw_heading(width: int) -> Line:
    figures = ("Round", "Total", "Words", "Unique")
    return _draw_columns("#", plain("  Player", "faint"), figures, "Best word", "faint", width)


def draw_row(standing: Standing, view: View, width: int, *, is_labelled: bool = False) -> Line:
    """Draw a player's row. A labelled row names its figures, and so needs no heading."""
    name = standing["name"]
    notes = wording.standing_notes(standing)
    if "team" in standing:
        notes.insert(0, team_name(standing["team"]))
    if status := _status_note(name, view):
        notes.insert(0, status)
    note = f"({', '.join(notes)})" if notes else ""

    unique_count = len(standing.get("unique", ()))
    figures = (standing["score"], standing["total"], standing["found_count"], unique_count)
    best_word = view.alphabet.upper(standing["best_word"] or "")
    style = "me" if name == view.name_in_round else ""
    if is_labelled:
        name_width = _name_width(width - _LABELS_WIDTH)
        cell = fit(name_cell(name, view.name_in_round, name_width, note), name_width)
        rest = labelled_points(standing["score"], standing["total"], view.round)
        rest += (
            f" {standing['found_count']:>3} {'word ' if standing['found_count'] == 1 else 'words'}"
        )
        return plain(f"{standing['rank']:>2} ", style) + cell + plain(f"{rest}  {best_word}", style)
    cell = name_cell(name, view.name_in_round, _name_width(width), note)
    return _draw_columns(str(standing["rank"]), cell, figures, best_word, style, width)


def labelled_points(score: int, total: int, finished: RoundView | None) -> str:
    points = f"{score:>7} {'pt ' if score == 1 else 'pts'}"
    # After the first round, each total would only repeat the score.
    is_first_round = finished is not None and finished.number == 1
    return points if is_first_round else f"{points}{total:>7} in all"


def _status_note(name: str, view: View) -> str:
    """Return "ready", "offline", "left" or "bot", or "" if there is nothing to note."""
    player = next((player for player in view.players if player["name"] == name), None)
    if player is None:
        return "" if view.unlisted_count else "left"  # In a crowd, they may only be unlisted.
    if "bot" in player:
        return "bot" if is_shown_as_bot(player) else ""
    return player["status"] if player["status"] in ("ready", "offline") else ""


def _name_width(width: int) -> int:
    return max(_MIN_NAME_WIDTH, min(_MAX_NAME_WIDTH, width - _OTHER_COLUMNS_WIDTH))


def _draw_columns(
    rank: str, name: Line, figures: tuple[object, ...], best_word: str, style: str, width: int
) -> Line:
    if width < _MIN_WIDTH_FOR_UNIQUE:
        figures = figures[:-1]
    rest = "".join(f"{figure:>7}" for figure in figures) + f"  {best_word}"
    return plain(f"{rank:>2} ", style) + fit(name, _name_width(width)) + plain(rest, style)
