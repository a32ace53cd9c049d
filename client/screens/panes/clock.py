"""Draws a round's clock."""

import math

from ....protocol.text import clock
from ...round_view import RoundView
from ...view import BELL_AT_SECONDS, View
from ..drawing.text import Line, key_hints, plain, width_of

_MIN_WIDTH_FOR_PAUSE_KEY = 40


def clock_face(view: View, current: RoundView, now: float) -> Line:
    """Draw the time left. In the last seconds it blinks, unless the bell is off."""
    seconds_left = current.seconds_left(now)
    if seconds_left is None:
        return plain(current.countdown or "untimed", "clock")
    if seconds_left > BELL_AT_SECONDS:
        style = "heading clock"
    elif view.is_bell_on and int(seconds_left) % 2 == 1:
        style = "urgent lit"
    else:
        style = "urgent"
    return plain(clock(seconds_left), style)


def clock_bar(view: View, current: RoundView, width: int, now: float) -> Line:
    """Draw the time left, a bar that shrinks with it, and the key that stops it."""
    [(style, text)] = clock_face(view, current, now)
    hint: Line = []
    if view.can_pause and width >= _MIN_WIDTH_FOR_PAUSE_KEY:
        hint = plain(" ") + key_hints([("Ctrl-P", "pause")], width)
    length = width - len(text) - 1 - width_of(hint)
    seconds_left = current.seconds_left(now)
    filled = 0
    if seconds_left and current.time_limit:
        # The bar moves only when the digits do, so that the page changes once a second.
        filled = min(length, round(length * math.ceil(seconds_left) / current.time_limit))
    return [(style, f"{text} " + "━" * filled), ("faint", "─" * (length - filled)), *hint]
