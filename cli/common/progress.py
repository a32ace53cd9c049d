"""Shows the progress of a long job on standard error."""

import shutil
import sys

_TERMINAL_INTERVAL_SECONDS = 0.2
_LOG_INTERVAL_SECONDS = 5
_ERASE_TO_END_OF_LINE = "\x1b[K"


class Progress:
    """A progress line. A terminal has it redrawn in place, and a log gets new lines, less often."""

    def __init__(self) -> None:
        self._in_place = sys.stderr.isatty()
        self._next_update_at = 0.0

    def show(self, text: str, now: float) -> None:
        """Show `text`, unless the last update was too recent."""
        if now < self._next_update_at:
            return
        if self._in_place:
            self._next_update_at = now + _TERMINAL_INTERVAL_SECONDS
            self._redraw(text[: shutil.get_terminal_size().columns - 1])
        else:
            self._next_update_at = now + _LOG_INTERVAL_SECONDS
            print(text, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._in_place:
            self._redraw("")

    def _redraw(self, text: str) -> None:
        print(f"\r{text}{_ERASE_TO_END_OF_LINE}", end="", file=sys.stderr, flush=True)
