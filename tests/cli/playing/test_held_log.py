"""No line of the log draws over a full screen."""

import logging
import signal
import time

from netboggle.cli.playing.held_log import held_log

from support.terminal import CTRL_C, ENTER


def test_a_fault_is_printed_afterwards_and_a_warning_is_not(capsys):
    log = logging.getLogger("netboggle.server")
    with held_log(is_full_screen=True):
        log.warning("slow")
        log.error("a turn failed: %s", "why")
        assert capsys.readouterr().err == ""
    assert capsys.readouterr().err == "a turn failed: why\n"


def test_a_stall_in_solo_play_leaves_the_screen_alone(terminal, words):
    screen = terminal("boggle", "-b", "board1.txt", "--words", words, "--time", "60")
    screen.wait_for("YOUR WORDS")
    screen.process.send_signal(signal.SIGSTOP)
    time.sleep(1.3)  # The server reads the real clock to tell that it has stood still.
    screen.process.send_signal(signal.SIGCONT)
    screen.type("friend" + ENTER)
    screen.wait_for("✓ FRIEND")
    screen.type(CTRL_C)
    assert screen.wait_for_exit()[0] == 0
    assert b"stood still" not in screen.output
