"""A command in a real pseudo-terminal, with pyte to show what is on its screen."""

import os
import select
import subprocess
import termios
import time

import pyte

from . import PATIENCE

ENTER, TAB, CTRL_C, CTRL_D = "\r", "\t", "\x03", "\x04"
ESCAPE, CTRL_R, CTRL_S, CTRL_T, CTRL_X = "\x1b", "\x12", "\x13", "\x14", "\x18"
UP, DOWN, RIGHT, END = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[F"


class Terminal:
    def __init__(self, command, **environment):
        self.screen = pyte.Screen(80, 24)
        self.screen.write_process_input = self.type  # Answers to cursor position requests.
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = os.openpty()
        self.resize(80, 24)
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
        return self.text

    def wait_for_exit(self):
        """The exit code, and what stays in the terminal once any full screen has gone."""
        deadline = time.monotonic() + PATIENCE
        while self._read(0.05) or self.process.poll() is None:
            assert time.monotonic() < deadline, f"it never exited:\n{self.text}"
        return self.process.returncode, self.output.rpartition(b"\x1b[?1049l")[2].decode()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    def _read(self, seconds):
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._master, 65536)
        except OSError:  # The other end has closed.
            return False
        self.output += data
        self._stream.feed(data)
        return bool(data)
