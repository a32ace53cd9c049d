"""Runs a command in a real pseudo-terminal, with pyte to show what is on its screen."""

import os
import select
import subprocess
import time

import pyte

from . import PATIENCE
from .platforms import IS_WINDOWS

if not IS_WINDOWS:  # There, the tests use only the names of the keys.
    import termios

ENTER = "\r"
TAB = "\t"
ESCAPE = "\x1b"
CTRL_C = "\x03"
CTRL_D = "\x04"
CTRL_R = "\x12"
CTRL_S = "\x13"
CTRL_T = "\x14"
CTRL_X = "\x18"
UP = "\x1b[A"
DOWN = "\x1b[B"
RIGHT = "\x1b[C"
END = "\x1b[F"

_LEAVE_FULL_SCREEN = b"\x1b[?1049l"
_MOST_PIECES_OF_A_PAGE = 8


class Terminal:
    def __init__(self, command, **environment):
        self.screen = pyte.Screen(80, 24)
        self.screen.write_process_input = self.type  # This answers cursor position requests.
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = os.openpty()
        self.resize(80, 24)
        self.modes_at_start = self.modes
        self.process = subprocess.Popen(
            command,
            env={**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **environment},
            preexec_fn=lambda: os.login_tty(slave),
        )
        os.close(slave)

    @property
    def text(self):
        cells = self.screen.buffer
        rows = range(self.screen.lines)
        return "\n".join(
            "".join(cells[y][x].data for x in range(self.screen.columns)).rstrip() for y in rows
        )

    @property
    def modes(self):
        """The terminal's settings, such as whether it echoes."""
        return termios.tcgetattr(self._master)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def paste(self, text):
        self.type(f"\x1b[200~{text}\x1b[201~")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        termios.tcsetwinsize(self._master, (rows, columns))

    def wait_for(self, *phrases, pressing=""):
        """Wait until all of `phrases` show. `pressing` is typed whenever the screen is still."""
        deadline = time.monotonic() + PATIENCE
        while not all(phrase in self.text for phrase in phrases):
            assert time.monotonic() < deadline, f"{phrases} never showed:\n{self.text}"
            if not self._read(0.2):
                self.type(pressing)
        # A page arrives in pieces, and the caller may look at the rest of it.
        for _piece in range(_MOST_PIECES_OF_A_PAGE):
            if not self._read(0.03):
                break
        return self.text

    def wait_for_exit(self):
        """Return the exit code, and what stays in the terminal after any full screen has gone."""
        deadline = time.monotonic() + PATIENCE
        while self._read(0.05) or self.process.poll() is None:
            assert time.monotonic() < deadline, f"it never exited:\n{self.text}"
        _, _, left_behind = self.output.rpartition(_LEAVE_FULL_SCREEN)
        return self.process.returncode, left_behind.decode()

    def hang_up(self):
        """Close the terminal's window."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def _read(self, seconds):
        """Show the output that comes within `seconds`, and return whether there was any."""
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._master, 65536)
        except OSError:  # The other end has closed.
            return False
        self.output += data
        self._stream.feed(data)
        return bool(data)
