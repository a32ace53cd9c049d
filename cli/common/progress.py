"""Shows the progress of a long job on standard error."""

import shutil
import sys

from .streams import is_terminal

_TERMINAL_INTERVAL_SECONDS = 0.2
_LOG_INTERVAL_SECONDS = 5
_CTRL_C_COLUMNS = len("^C")  # A terminal echoes this after the text.


class Progress:
    """A progress line. A terminal has it redrawn in place, and a log gets new lines, less often."""

    def __init__(self) -> None:
        self._in_place = is_terminal(sys.stderr)
        self._next_update_at = 0.0
        self._used_columns = 0

    def show(self, text: str, now: float) -> None:
        """Show `text`, unless the last update was too recent."""
        if now < self._next_update_at:
            return
        if self._in_place:
            self._next_update_at = now + _TERMINAL_INTERVAL_SECONDS
            self._redraw(text[: shutil.get_terminal_size().columns - _CTRL_C_COLUMNS - 1])
        else:
            self._next_update_at = now + _LOG_INTERVAL_SECONDS
            print(text, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._in_place:
            self._redraw("")

    def _redraw(self, text: str) -> None:
        # Spaces erase the old text, because a Windows console may print an escape code as it is.
        spaces = " " * self._used_columns
        # The width is noted first, since Ctrl-C can come as soon as the text is seen.
        self._used_columns = max(self._used_columns, len(text) + _CTRL_C_COLUMNS)
        print(f"\r{spaces}\r{text}", end="", file=sys.stderr, flush=True)
