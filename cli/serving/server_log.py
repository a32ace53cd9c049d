"""Writes the server's log to standard error, one line for each event, without blocking."""

import logging
import os
import queue
import threading
from contextlib import suppress

from ...protocol.text import printable

_MAX_LINES_WAITING = 50_000
_CLOSE_SECONDS = 2
_STDERR = 2


class NonBlockingLogHandler(logging.Handler):
    """A logging handler that writes from its own thread, and drops lines if too many are waiting.

    A paused terminal, or a pipe that nobody reads, would block an ordinary handler.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() >= _MAX_LINES_WAITING:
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
        # This avoids sys.stderr, because Python aborts at exit if a daemon thread holds its lock.
        while (line := self._lines.get()) is not None:
            with suppress(OSError):
                os.write(_STDERR, f"{line}\n".encode())
