"""A round's clock."""

from ...protocol.text import clock
from ..round_view import RoundView
from ..view import BELL_AT_SECONDS, View
from .text import Line, plain


def clock_face(view: View, current: RoundView, now: float) -> Line:
    left = current.seconds_left(now)
    if left is None:
        return plain("untimed", "clock")
    if left > BELL_AT_SECONDS:
        return plain(clock(left), "heading clock")
    return plain(clock(left), "urgent lit" if view.bell and int(left) % 2 else "urgent")


def clock_bar(view: View, current: RoundView, width: int, now: float) -> Line:
    [(style, text)] = clock_face(view, current, now)
    length = width - len(text) - 1
    left, total = current.seconds_left(now), current.seconds
    filled = min(length, round(length * left / total)) if left and total else 0
    return [(style, f"{text} " + "━" * filled), ("faint", "─" * (length - filled))]
