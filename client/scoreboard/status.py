"""What the scoreboard says about the round that is being played. None of it names a word."""

import math

from ...protocol.text import counted
from ..boggle.view import BoggleView
from ..phrases import sentence
from ..view import View


def is_in_round(view: View) -> bool:
    """Return whether a round is on. A scoreboard that came during a pause has not been sent it."""
    return view.is_paused or view.round_in_play is not None


def seconds_left(view: View, now: float) -> int | None:
    """Return the whole seconds on the clock, or None if there is no clock."""
    seconds = None
    if view.pause:
        seconds = view.pause["seconds_left"]
    elif view.round_in_play:
        seconds = view.round_in_play.seconds_left(now)
    return None if seconds is None else math.ceil(seconds)


def progress_notes(view: View) -> list[str]:
    """Return how the room as a whole is doing, such as how many lesson words it has found."""
    if view.headline:
        return [sentence(view.headline)]
    current = view.round_in_play
    if isinstance(current, BoggleView) and current.lesson:
        return [f"{counted(current.lesson['count'], 'lesson word')} to find"]
    return []
