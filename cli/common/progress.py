"""A line on standard error that shows how a long job is going."""

import shutil
import sys


class Progress:
    """On a terminal the line is redrawn in place. A log gets a new line, far less often."""

    def __init__(self) -> None:
        self._in_place = sys.stderr.isatty()
        self._due = 0.0

    def show(self, text: str, now: float) -> None:
        if now < self._due:
            return
        self._due = now + (0.2 if self._in_place else 5)
        if self._in_place:
            self._redraw(text[: shutil.get_terminal_size().columns - 1])
        else:
            print(text, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._in_place:
            self._redraw("")

    def _redraw(self, text: str) -> None:
        print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)
