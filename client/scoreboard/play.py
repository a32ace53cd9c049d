"""Draws the scoreboard during a round: the board, and beside it the clock and everyone's counts."""

from ...protocol.text import clock
from ..blocks.screens.tray import draw_tray
from ..blocks.view import RaceView
from ..boggle.view import BoggleView
from ..round_view import RoundView
from ..scrabble.screens.board import Marks, draw_board
from ..scrabble.view import ScrabbleView
from ..screens.drawing.lettering import MIN_LINES, large_text
from ..screens.drawing.placing import block_width, centred, in_middle
from ..screens.drawing.text import Line, Size, beside, plain, wrapped
from ..view import BELL_AT_SECONDS, View
from . import scores
from .dice import draw_dice
from .status import progress_notes, seconds_left
from .table import MIN_COLUMN_WIDTH, draw_table, height_needed

_GAP = 2
_MIN_PANEL_SHARE = 0.36
_MAX_PANEL_SHARE = 0.48
_CLEAR_COLUMN_WIDTH = 15  # Names are clipped further only if some would otherwise be left out.
_COLUMN_WIDTHS = (24, 16)  # Names are clipped before the clock gets small.
_CLOCK_SHARE = 0.3  # Of the height.


def draw_play(view: View, space: Size, now: float) -> list[Line]:
    progress = scores.progress(view)
    # During a pause the picture is only measured, so that nothing else moves when it is hidden.
    picture = _largest_picture(view, progress, space)
    picture_width = block_width(picture) or space.width // 2
    panel = Size(space.width - picture_width - _GAP, space.height)
    picture_space = Size(picture_width, space.height)
    if view.is_paused:
        picture = large_text("PAUSED", picture_space, "wild") or [plain("PAUSED", "wild")]
    return beside(
        (in_middle(picture, picture_space), picture_width + _GAP),
        (_draw_panel(view, progress, panel, now), panel.width),
    )


def _largest_picture(view: View, progress: scores.Scores, space: Size) -> list[Line]:
    """Draw the largest board that leaves space for every player, or else for as many as it can."""
    if view.round_in_play is None:
        return []
    picture_width = space.width - _min_panel_width(view, progress, space) - _GAP
    return _draw_picture(view.round_in_play, Size(picture_width, space.height))


def _min_panel_width(view: View, progress: scores.Scores, space: Size) -> int:
    table_height = space.height - MIN_LINES - 1 - len(progress_notes(view))
    max_width = int(space.width * _MAX_PANEL_SHARE)
    for column_width in (_CLEAR_COLUMN_WIDTH, MIN_COLUMN_WIDTH):
        for width in range(int(space.width * _MIN_PANEL_SHARE), max_width + 1):
            if height_needed(progress, width, column_width) <= table_height:
                return width
    return max_width


def _draw_picture(current: RoundView, space: Size) -> list[Line]:
    match current:
        case BoggleView():
            return draw_dice(current.board, space)
        case ScrabbleView():
            return draw_board(current.board, current.layout, Marks(), space).lines
        case RaceView():
            return draw_tray(current.puzzle, current.blocks, space).lines
    return []


def _draw_panel(view: View, progress: scores.Scores, space: Size, now: float) -> list[Line]:
    width = space.width
    notes = [
        centred([line], width)[0]
        for note in progress_notes(view)
        for line in wrapped(note, width, "fresh", max_lines=2)
    ]
    free_height = space.height - len(notes)
    clock_height = _clock_height(progress, Size(width, free_height))
    top = _draw_clock(view, Size(width, clock_height), now) + notes
    table = draw_table(progress, Size(width, space.height - len(top)))
    if top and len(top) + len(table) < space.height:
        top.append([])
    return top + table


def _clock_height(progress: scores.Scores, space: Size) -> int:
    """Return the height that the clock and its bar can have, above the players."""
    good_height = max(MIN_LINES + 1, round(space.height * _CLOCK_SHARE))
    for column_width in _COLUMN_WIDTHS:
        spare = space.height - height_needed(progress, space.width, column_width)
        if spare >= good_height:
            return min(spare, space.height // 2)
    spare = space.height - height_needed(progress, space.width)
    return max(MIN_LINES + 1, min(spare, good_height))


def _draw_clock(view: View, space: Size, now: float) -> list[Line]:
    """Draw the time left, over a bar that shrinks with it. An untimed round has neither."""
    seconds = seconds_left(view, now)
    if seconds is None:
        return []
    style = "urgent" if seconds <= BELL_AT_SECONDS else "key"
    text = clock(seconds)
    digits = large_text(text, Size(space.width, space.height - 1), style) or [plain(text, style)]
    time_limit = view.round_in_play.time_limit if view.round_in_play else None
    filled = min(space.width, round(space.width * seconds / time_limit)) if time_limit else 0
    bar = [(style, "━" * filled), ("faint", "─" * (space.width - filled))]
    return [*centred(digits, space.width), bar]
