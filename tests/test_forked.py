"""A forked command behaves like one that is started from the beginning."""

import os
import signal
import subprocess

import pytest

from support import BOARD1, PATIENCE
from support.forked import ForkedProcess
from support.markers import needs_fork
from support.processes import command

pytestmark = needs_fork


@pytest.mark.parametrize("board", [BOARD1, "AB/C"])
def test_the_output_and_the_exit_code_are_the_same(words, board):
    line = command("boggle", "solve", "--words", words.name)
    fresh = subprocess.run(
        line, input=board, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    forked = ForkedProcess(line, os.environ)
    assert forked.communicate(board) == (fresh.stdout, fresh.stderr)
    assert forked.returncode == fresh.returncode


def test_a_command_that_is_late_is_killed():
    line = command("boggle-server", "--host", "127.0.0.1", "--port", 0)
    forked = ForkedProcess(line, os.environ)
    with pytest.raises(TimeoutError):
        forked.communicate(timeout=0.01)
    assert forked.returncode == -signal.SIGKILL
