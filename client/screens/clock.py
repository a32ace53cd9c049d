"""Draws a round's clock."""

from ...protocol.text import clock
from ..round_view import RoundView
from ..view import BELL_AT_SECONDS, View
from .text import Line, plain


def clock_face(view: View, current: RoundView, now: float) -> Line:
    """Draw the time left. In the last seconds it blinks, unless the bell is off."""
    seconds_left = current.seconds_left(now)
    if seconds_left is None:
        return plain("untimed", "clock")
    if seconds_left > BELL_AT_SECONDS:
        style = "heading clock"
    elif view.is_bell_on and int(seconds_left) % 2 == 1:
        style = "urgent lit"
    else:
        style = "urgent"
    return plain(clock(seconds_left), style)


def clock_bar(view: View, current: RoundView, width: int, now: float) -> Line:
    """Draw the time left, and then a bar that shrinks with it."""
    [(style, text)] = clock_face(view, current, now)
    length = width - len(text) - 1
    seconds_left = current.seconds_left(now)
    filled = 0
    if seconds_left and current.time_limit:
        filled = min(length, round(length * seconds_left / current.time_limit))
    return [(style, f"{text} " + "━" * filled), ("faint", "─" * (length - filled))]
