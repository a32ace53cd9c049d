"""Draws the whole scoreboard. It is a function from the view and a size to lines."""

from .. import phrases
from ..boggle import wording
from ..boggle.view import BoggleView
from ..joining import CLOSED_NOTE, Joining, is_closed
from ..screens.drawing.text import Line, Size, clip, plain, title_line, to_height, width_of, wrapped
from ..view import View
from . import scores
from .match import draw_match, match_to_show
from .play import draw_play
from .results import draw_results
from .status import is_in_round
from .waiting import draw_waiting

_MIN_SIZE = Size(30, 10)
_MIN_HEIGHT_FOR_GAPS = 30


def draw_scoreboard(view: View, joining: Joining, size: Size, now: float) -> list[Line]:
    """Return exactly the size's height of lines, none of them wider than it."""
    if not size.is_at_least(_MIN_SIZE):
        return to_height([clip(plain("Enlarge this window."), size.width)], size.height)
    width = size.width - 2  # There is a margin on each side.
    match = None if is_in_round(view) else match_to_show(view, now)
    top = [_draw_title(view, width, shows_match=match is not None)]
    if size.height >= _MIN_HEIGHT_FOR_GAPS:
        top.append([])
    footer = _draw_footer(view, joining, width)
    space = Size(width, size.height - len(top) - len(footer))

    if is_in_round(view):
        body = draw_play(view, space, now)
    elif match:
        body = draw_match(match, space)
    elif view.results:
        body = draw_results(view, space)
    else:
        body = draw_waiting(view, joining, space)
    lines = top + to_height(body, space.height) + footer
    return [plain(" ") + clip(line, width) for line in lines]


def _draw_title(view: View, width: int, *, shows_match: bool) -> Line:
    current = view.round
    parts = [phrases.room_name(view)]
    if shows_match:
        parts.append("match results")
    elif current and (view.round_in_play or not view.is_paused):
        parts.append(phrases.round_name(current))
        if isinstance(current, BoggleView):
            parts += [wording.language_name(current), wording.rules_line(current)]
            if current.lesson:
                parts.append(
                    f"lesson board {current.lesson['board']} of {current.lesson['boards']}"
                )
    right = "" if is_in_round(view) else scores.readiness(view)
    game = current.game if current else view.game.name
    return title_line(game, map(plain, parts), plain(right, "fresh"), width)


def _draw_footer(view: View, joining: Joining, width: int) -> list[Line]:
    """Draw how to join, unless the page itself says it, or else that the server is away."""
    if view.outage:
        return [plain(f"{phrases.sentence(view.outage['message'])}. Reconnecting.", "urgent")]
    if not is_in_round(view) and not view.results:
        return []
    if is_closed(view):
        return [plain(CLOSED_NOTE)]
    commands = joining.commands(view)
    if not commands:
        return []
    line = [("", "Join: "), ("key", commands[0].text)]
    if joining.needs_password(view):
        line += plain("  (password needed)")
    if width_of(line) <= width:
        return [line]
    return wrapped("".join(text for _, text in line), width, max_lines=2)
