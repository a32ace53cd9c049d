"""Tests sliding blocks through the real commands, sockets and terminals."""

import json

import pytest

from support.processes import assert_refused, run, run_without_kernel
from support.terminal import CTRL_C, CTRL_D, ENTER, RIGHT, TAB

TRAY, GOAL = "2 3\n0 0 0 0\n0 1 1 1\n", "1 0 1 0\n"
CTRL_Z = "\x1a"


@pytest.fixture
def blocks(tmp_path):
    """Return a function that runs a `boggle blocks` subcommand on a tray and a goal."""

    def run_on(subcommand, tray=TRAY, goal=GOAL, *flags, moves=""):
        (tmp_path / "tray").write_bytes(tray if isinstance(tray, bytes) else tray.encode())
        (tmp_path / "goal").write_text(goal)
        return run("boggle", "blocks", subcommand, "tray", "goal", *flags, stdin=moves)

    return run_on


def assert_exits_with(result, code, *phrases):
    """Assert the exit code, and that the only output is one line on stderr with all `phrases`."""
    assert (result.returncode, result.stdout) == (code, ""), result
    [line] = result.stderr.splitlines()
    assert [phrase for phrase in phrases if phrase not in line] == [], line


@pytest.mark.parametrize(
    "tray",
    [
        TRAY,
        "\ufeff2,3\r\n\r\n0\t0\t0\t0\r\n 0, 1, 1, 1",
        TRAY.encode("utf-16"),
        TRAY.replace("\n", "\r"),
    ],
)
def test_encodings_separators_and_line_endings_make_no_difference(blocks, tray):
    result = blocks("solve", tray)
    assert (result.returncode, result.stdout, result.stderr) == (0, "0 0 1 0\n", "")


@pytest.mark.parametrize(
    ("tray", "goal", "why"),
    [
        (TRAY + "\n1 1 1 2\n", GOAL, "tray, line 5: the block overlaps that of line 3"),
        (TRAY + "1 2 1 3\n", GOAL, "tray, line 4: the block is outside the 2x3 tray"),
        (TRAY + "1 2 0 2\n", GOAL, "tray, line 4: the corners are reversed"),
        (TRAY, "2 3\n", "goal, line 1: expected the numbers R1 C1 R2 C2"),
        (TRAY, "-1 0 0 0\n", "goal, line 1: the block is outside"),
        ("257 1\n", GOAL, "tray, line 1: a tray is from 1x1 to 256x256"),
        ("", GOAL, "HEIGHT WIDTH, but found nothing"),
        (b"PK\x03\x04", GOAL, "not a text file"),
    ],
)
def test_a_malformed_file(blocks, tray, goal, why):
    assert_exits_with(blocks("solve", tray, goal), 4, why)


def test_the_other_exit_codes(blocks):
    assert_exits_with(blocks("solve", TRAY, "0 2 0 2\n"), 1, "impossible")
    assert_exits_with(blocks("solve", TRAY, "0 0 0 1\n"), 1, "impossible")
    solved = blocks("solve", TRAY, "0 0 0 0\n")
    assert (solved.returncode, solved.stdout) == (0, "")
    assert_refused(blocks("solve", TRAY, GOAL, "--shortest", "best"), "steps, slides, moves")
    assert_refused(run("boggle", "blocks", "solve", "tray"), "GOAL")
    assert_refused(run("boggle", "blocks", "solve", "lost"), "neither a file nor a shipped")
    assert_exits_with(run("boggle", "blocks", "solve", "tray", "lost"), 3, "no goal file lost")
    assert_exits_with(blocks("check", "2 x\n"), 5, "line 1")
    top, bottom = ("".join(f"{row} {n} {row} {n}\n" for n in range(20)) for row in (0, 39))
    hard = blocks("solve", "40 40\n" + top, bottom, "--shortest", "steps", "--memory-limit", 1)
    assert_exits_with(hard, 7, "memory limit", "may still have")


@pytest.mark.parametrize(
    ("moves", "code", "why"),
    [
        ("0,1,0,2\r\n\n0 0 1 0", 0, "Solved, in 2 slides"),
        ("0 0 1 0\n1 0 0 0\n", 1, "not met"),
        ("0 0 1\n", 4, "line 1: expected"),
        ("0 0 0 2\n", 6, "line 1: 0 0 0 2 is illegal: another block is in the way"),
        ("0 1 0 2\n0 0 1 1\n", 6, "line 2: 0 0 1 1 is illegal: it is not straight"),
        ("1 1 1 2\n", 6, "no block has its top-left cell at 1 1"),
        ("0 0 -1 0\n", 6, "would leave the tray"),
        ("0 0 0 0\n", 6, "goes nowhere"),
    ],
)
def test_the_checker(blocks, moves, code, why):
    assert_exits_with(blocks("check", moves=moves), code, why)


def test_a_solution_passes_the_checker_and_wins_the_race():
    solved = run("boggle", "blocks", "solve", "klotski", "--shortest", "moves", "--stats")
    assert "81 moves" in solved.stderr
    assert run("boggle", "blocks", "check", "klotski", stdin=solved.stdout).returncode == 0
    raced = run(
        "boggle", "blocks", "--puzzle", "klotski", "--name", "ana", stdin=solved.stdout
    ).stdout
    assert "solved in the fewest moves" in raced
    assert "1 perfectly" in run("boggle", "stats", "ana", "--game", "blocks").stdout
    assert "ana: 81 moves in" in run("boggle", "stats", "--round", 1).stdout

    typed = raced.partition("A shortest solution:")[2]
    again = run("boggle", "blocks", "--puzzle", "klotski", "--json", stdin=typed).stdout
    [results] = (each for each in map(json.loads, again.splitlines()) if each["type"] == "results")
    assert results["standings"][0]["score"] == 100


def test_without_the_kernel():
    solved = run_without_kernel("blocks", "solve", "easy-3", "--shortest", "moves", "--stats")
    assert "by A*" in solved.stderr
    assert "13 moves" in solved.stderr


def test_show_animates_on_a_terminal(terminal):
    screen = terminal("boggle", "blocks", "solve", "easy-1", "--show")
    screen.wait_for("move 0 of 8", "╔")
    code, output = screen.wait_for_exit()
    assert code == 0
    assert "move 8 of 8" in output


def test_a_race_between_two_terminals(start_server, terminal):
    address = start_server("--game", "blocks", "--puzzle", "easy-1", "--hints").address
    ana = terminal("boggle-client", address, "--name", "ana")
    ana.wait_for("BLOCKS", "easy-1, 5:00")
    bo = terminal("boggle-client", address, "--name", "bo", LC_ALL="C", PYTHONIOENCODING="ascii")
    bo.wait_for("ana (host)")
    ana.type(ENTER)
    bo.type(ENTER)
    bo.wait_for("0 moves", "+----+")
    ana.wait_for("It can be done in 8.")
    for left in range(8, 0, -1):
        ana.type("?")
        ana.wait_for(f"; {left} move")
        ana.type(ENTER)
    ana.wait_for("Solved in 8 moves!", "Waiting for bo")
    bo.wait_for("best: ana, 8")
    bo.type("?")
    bo.wait_for("Enter makes that move")
    bo.type(ENTER)
    bo.wait_for("1 move\n")
    bo.type(CTRL_Z)
    bo.wait_for("0 moves")
    bo.type(CTRL_D)
    bo.wait_for("Give up this puzzle?")
    bo.type(ENTER)
    ana.wait_for("you win!", "[ana]", "8 hints", "not solved")
    ana.wait_for("[Shortest]", pressing=TAB)
    ana.type(RIGHT + CTRL_C)
    assert "1. ana: 8 moves in" in ana.wait_for_exit()[1]


def test_a_long_search_shows_progress_on_a_terminal(terminal, tmp_path):
    top, bottom = ("".join(f"{row} {n} {row} {n}\n" for n in range(20)) for row in (0, 39))
    (tmp_path / "tray").write_text("40 40\n" + top)
    (tmp_path / "goal").write_text(bottom)
    screen = terminal("boggle", "blocks", "solve", "tray", "goal", "--shortest", "steps")
    screen.wait_for("Searching: ", " states in ")
    screen.type(CTRL_C)
    assert screen.wait_for_exit()[0] == 130
    assert "Searching" not in screen.text


def test_a_drawn_file_is_solved_checked_and_raced(tmp_path):
    (tmp_path / "mine.txt").write_text("XXB\n...\n\n...\n.XX\n")
    solved = run("boggle", "blocks", "solve", "mine.txt").stdout
    assert run("boggle", "blocks", "check", "mine.txt", stdin=solved).returncode == 0
    raced = run("boggle", "blocks", "--puzzle", "mine.txt", stdin="x up\nx dr\n").stdout
    assert "X cannot go up" in raced
    assert "solved in the fewest moves" in raced

    (tmp_path / "mine.txt").write_text("QQ\nQ.\n\n..\n.Q\n")
    assert_exits_with(run("boggle", "blocks", "solve", "mine.txt"), 4, "Q is not a rectangle")
    assert_refused(run("boggle", "blocks", "--puzzle", "mine.txt"), "Q is not a rectangle")


def test_a_script_races_on_two_files_and_gives_up_unasked(tmp_path):
    (tmp_path / "tray").write_text(TRAY)
    (tmp_path / "goal").write_text(GOAL)
    raced = run("boggle", "blocks", "--puzzle", "tray", "goal", stdin="/done\n/quit\n").stdout
    assert "The race is over: not solved. It can be done in 1." in raced
    assert "Give up" not in raced


def test_line_mode_asks_a_person_before_giving_up(terminal):
    screen = terminal("boggle", "blocks", "--puzzle", "easy-1", "--plain")
    screen.wait_for("It can be done in 8")
    screen.type(f"/done{ENTER}no{ENTER}")
    screen.wait_for("Give up this puzzle?", "You play on.")
    screen.type(f"/done{ENTER}yes{ENTER}")
    screen.wait_for("The race is over")
