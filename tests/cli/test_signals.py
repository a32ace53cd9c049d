"""A signal that ends a command leaves the terminal as it was, and loses no round."""

import json
import signal
import subprocess
import sys

import pytest

from support import PATIENCE
from support.markers import needs_signals
from support.processes import run
from support.terminal import ENTER

# Each mode is switched on by the first sequence, and off by the second.
MODES = {
    "full screen": (b"\x1b[?1049h", b"\x1b[?1049l"),
    "mouse": (b"\x1b[?1000h", b"\x1b[?1000l"),
    "bracketed paste": (b"\x1b[?2004h", b"\x1b[?2004l"),
    "hidden cursor": (b"\x1b[?25l", b"\x1b[?25h"),
    "no wrapping": (b"\x1b[?7l", b"\x1b[?7h"),
}


def end_with(number, screen):
    """Send a signal, check that it ends the command cleanly, and return the text that is left."""
    screen.process.send_signal(number)
    code, left_behind = screen.wait_for_exit()
    output = screen.output
    left_on = [name for name, (on, off) in MODES.items() if output.rfind(on) > output.rfind(off)]
    assert (code, left_on, screen.modes) == (-number, [], screen.modes_at_start)
    assert "Traceback" not in left_behind
    return left_behind


@pytest.mark.parametrize("how", ["SIGTERM", "a closed window"])
def test_a_solo_round_goes_into_the_history(terminal, words, how):
    screen = terminal("boggle", "-b", "board1.txt", "--words", words, "--name", "ana")
    screen.wait_for("YOUR WORDS")
    screen.type("friend" + ENTER)
    screen.wait_for("✓ FRIEND")
    if how == "SIGTERM":
        assert "Your words: friend" in end_with(signal.SIGTERM, screen)
    else:
        screen.hang_up()
        screen.process.wait(PATIENCE)
    [past] = json.loads(run("boggle", "stats", "ana", "--json").stdout)["history"]
    assert past["score"] == 3


def test_a_game_of_scrabble_can_be_continued(terminal, words):
    screen = terminal("boggle", "scrabble", "--players", "ana,bo", "--words", words)
    screen.wait_for("Enter shows their tiles")
    screen.type(ENTER + "pass" + ENTER)
    screen.wait_for("It is bo's turn")
    end_with(signal.SIGHUP, screen)
    assert "ana passed" in run("boggle", "scrabble", "--load", "--words", words).stdout


def test_a_race(terminal):
    screen = terminal("boggle", "blocks", "--puzzle", "easy-1")
    screen.wait_for("0 moves")
    end_with(signal.SIGUSR1, screen)


@pytest.mark.parametrize("how", ["SIGTERM", "a closed window"])
def test_a_client_keeps_its_seat(start_server, terminal, connect, how):
    server = start_server("--time", 0)
    screen = terminal("boggle-client", server.address, "--name", "ana")
    screen.wait_for("YOUR WORDS", pressing=ENTER)
    other = connect(server)
    other.hello("bo")
    other.expect("round")
    screen.wait_for("PLAYERS")
    if how == "SIGTERM":
        end_with(signal.SIGTERM, screen)
    else:
        screen.hang_up()
    statuses = {"ana": "playing"}
    while statuses.get("ana") == "playing":
        statuses = {row["name"]: row["status"] for row in other.expect("roster")["players"]}
    assert statuses.get("ana") == "offline"


def test_the_animation(terminal):
    screen = terminal("boggle", "blocks", "solve", "klotski", "--show")
    screen.wait_for("move ")
    end_with(signal.SIGTERM, screen)


def test_a_password_prompt(terminal):
    screen = terminal("boggle-server", "--host", "127.0.0.1", "--port", 0, "--ask-password")
    screen.wait_for("Password for the server:")
    assert screen.modes != screen.modes_at_start
    end_with(signal.SIGHUP, screen)


def run_python(body):
    imports = "import signal, time\nfrom netboggle.cli.common import signals\n"
    line = [sys.executable, "-u", "-c", imports + body]
    result = subprocess.run(line, capture_output=True, encoding="utf-8", timeout=PATIENCE)
    return result.returncode, result.stdout.split()


@needs_signals
def test_later_signals_wait_and_an_ignored_one_stays_ignored():
    body = """
signal.signal(signal.SIGHUP, signal.SIG_IGN)
with signals.deferred():
    with signals.deferred(lambda: print("asked")):
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGUSR2):
            signal.raise_signal(number)
    print("stored")
print("survived")
"""
    assert run_python(body) == (-signal.SIGTERM, ["asked", "stored"])


def test_a_clean_up_that_hangs_is_cut_short():
    body = """
signals._CLEAN_UP_SECONDS = 0
with signals.deferred():
    signal.raise_signal(signal.SIGTERM)
    time.sleep(3600)
"""
    assert run_python(body) == (128 + signal.SIGTERM, [])
