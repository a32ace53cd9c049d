"""Runs a command in tmux. Unlike pyte, it does not measure text with prompt_toolkit's library."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from . import PATIENCE


class Tmux:
    def __init__(self, command):
        # A socket's path must be short, and pytest's folders are not.
        self._folder = tempfile.TemporaryDirectory()
        self._run("-f", os.devnull, "new-session", "-d", "-x", "80", "-y", "24", *command)

    @property
    def text(self):
        return self._run("capture-pane", "-p")

    @property
    def cursor_column(self):
        return int(self._run("display-message", "-p", "#{cursor_x}"))

    def type(self, keys):
        self._run("send-keys", "-H", *(f"{byte:x}" for byte in keys.encode()))

    def wait_until(self, is_ready):
        """Return the screen's text, once `is_ready` accepts it and it is not being drawn."""
        deadline = time.monotonic() + PATIENCE
        previous, text = None, self.text
        while text != previous or not is_ready(text):
            assert time.monotonic() < deadline, f"the screen stayed like this:\n{text}"
            time.sleep(0.02)
            previous, text = text, self.text
        return text

    def wait_for(self, *phrases):
        return self.wait_until(lambda text: all(phrase in text for phrase in phrases))

    def close(self):
        self._run("kill-server")
        self._folder.cleanup()

    def _run(self, *arguments):
        return subprocess.check_output(
            ["tmux", "-u", "-S", Path(self._folder.name, "socket"), *arguments],
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            encoding="utf-8",
            timeout=PATIENCE,
        )
