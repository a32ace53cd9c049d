"""The server's log: a line an event, on standard error, which the server never waits for."""

import logging
import os
import queue
import threading
from contextlib import suppress

from ...protocol.text import printable

_MOST_LINES_WAITING = 50_000
_CLOSE_SECONDS = 2
_STDERR = 2


class Log(logging.Handler):
    """A terminal that is paused, or a pipe that is not read, would block a plain handler."""

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() >= _MOST_LINES_WAITING:
            self._dropped += 1
            return
        if self._dropped:
            self._lines.put(f"{self._dropped:,} lines were dropped, since the log was not read")
            self._dropped = 0
        self._lines.put(printable(" | ".join(self.format(record).splitlines())))

    def close(self) -> None:
        self._lines.put(None)
        self._writer.join(_CLOSE_SECONDS)
        super().close()

    def _write(self) -> None:
        # Not sys.stderr: Python aborts at exit if a daemon thread holds that object's lock.
        while (line := self._lines.get()) is not None:
            with suppress(OSError):
                os.write(_STDERR, f"{line}\n".encode())
