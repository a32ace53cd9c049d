"""Draws a player's level and their moments, during a round and after it."""

from ....protocol.text import counted
from ...screens.drawing.text import DOT, Line, flowed, joined, plain, width_of
from ...state import ClientState
from .. import levels, moments
from ..levels import LevelProgress
from ..view import BoggleView

STAR = "★"  # This marks a cheer, and follows a hidden word in any list.

_MAX_PROGRESS_WIDTH = 36
_USUAL_BAR_WIDTH = 6
_MIN_BAR_WIDTH = 3
_LEVEL_STYLE = "good heading lit"


def draw_progress(state: ClientState, current: BoggleView, width: int) -> list[Line]:
    """Draw the level, the way to the next, and what else there is to find or to be proud of."""
    lines = []
    if level := current.level:
        lines.append(draw_badge(level) + plain(" ") + _draw_steps(level))
        lines.append(_draw_way_to_next(level, min(width, _MAX_PROGRESS_WIDTH)))
    if hidden := moments.hidden_progress(current):
        has_all = len(current.hidden_found) >= current.hidden_count
        lines.append(plain(f"{STAR} {hidden}", "good heading" if has_all else "mark"))
    if practice := moments.practice_progress(current):
        has_all = len(current.practice_found) >= current.practice_count
        lines.append(plain(f"{STAR} {practice}", "good heading" if has_all else "mark"))
    if moments.word_that_beat_best(state, current):
        lines.append(plain(f"{STAR} {moments.PERSONAL_BEST}", "good heading"))
    elif best := moments.unbeaten_best(state, current):
        lines.append(draw_best(best))
    return lines


def draw_level_result(level: LevelProgress, width: int) -> Line:
    """Draw the level that the player reached, with as much about it as fits."""
    start = draw_badge(level) + plain(" ") + _draw_steps(level) + plain(" ")
    next_step = plain(levels.next_step(level))
    line = start + joined([plain(levels.place(level)), next_step], DOT)
    return line if width_of(line) <= width else start + next_step


def draw_best(best: int) -> Line:
    return plain("Best to beat: ", "faint") + plain(f"{best:,}")


def draw_badge(level: LevelProgress) -> Line:
    return plain(f" {level.name.upper()} ", _LEVEL_STYLE)


def draw_cheers(state: ClientState, current: BoggleView, word: str) -> list[Line]:
    """Draw each cheer for a word that the player has found."""
    cheers = [_draw_cheer(text) for text in moments.cheers_for_word(state, current, word)]
    if text := moments.level_cheer(current, word):
        cheers.append(plain(f" ↑ {text} ", _LEVEL_STYLE))
    return cheers


def draw_moments(shown: list[moments.Moment], width: int) -> list[Line]:
    """Draw a finished round's moments, as many on a line as fit."""
    parts = [
        _draw_cheer(moment.text) if moment.is_cheer else plain(moment.text, "mark")
        for moment in shown
    ]
    return flowed(parts, width)


def _draw_cheer(text: str) -> Line:
    return plain(f" {STAR} {text} ", "mark lit")


def _draw_steps(level: LevelProgress) -> Line:
    return [("good", "●" * level.number), ("faint", "○" * (level.count - level.number))]


def _draw_way_to_next(level: LevelProgress, width: int) -> Line:
    if not level.next_name:
        return plain("The top level!", "good")
    goal = f" to {level.next_name}"
    points = counted(level.points_to_next, "pt")
    # The bar's length must not change with the number beside it, or it would seem to move.
    length = width - len(f" {level.step_points:,} pts{goal}")
    if length < _USUAL_BAR_WIDTH:  # The unit gives way to the bar.
        points = f"{level.points_to_next:,}"
        length += len(" pts")
    if length < _MIN_BAR_WIDTH:
        return plain(points + goal)
    filled = int(length * (1 - level.points_to_next / level.step_points))
    return [("good", "━" * filled), ("faint", "─" * (length - filled)), ("", f" {points}{goal}")]
