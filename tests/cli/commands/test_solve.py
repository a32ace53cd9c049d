"""Tests `boggle solve` by running the real command."""

import json
import subprocess
from pathlib import Path

import pytest

from support import BOARD1, ON_BOARD1
from support.markers import needs_shell
from support.processes import assert_refused, command, run
from support.terminal import ENTER


@pytest.fixture
def solve(words):
    return lambda *arguments, **options: run(
        "boggle", "solve", "--words", words, *arguments, **options
    )


def test_the_word_flags_together():
    Path("table.csv").write_text("English,Spanish\ncat,gato\ncats,gatos\n")
    Path("more").write_text("1. act\n")
    Path("extra").write_text("1\nscat/S\n")
    Path("block").write_text("cats 2\n")
    flags = ("--words", "table.csv", "--words", "more", "--add-words", "extra", "--block", "block")
    assert_refused(run("boggle", "solve", "CA/TS", *flags), "table.csv", "--column")
    result = run("boggle", "solve", "CA/TS", *flags, "--column", "English", "--allow-crude")
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["act", "cat", "scat", "3"]
    assert result.stderr == "extra: read as a Hunspell list, whose endings are not expanded\n"


def test_words_with_their_points(solve):
    lines = solve(BOARD1).stdout.splitlines()
    assert [line.split() for line in lines[1:3]] == [["friend", "3"], ["friendly", "11"]]
    assert lines[-1] == "9 words, 24 points"


def test_json_counts_qu_as_two_letters(solve):
    assert json.loads(solve("QI/XT", "--qu", "--json").stdout) == {
        "count": 1,
        "points": 1,
        "words": [{"word": "quit", "points": 1, "path": [[0, 0], [0, 1], [1, 1]]}],
    }


@pytest.mark.parametrize(
    ("order", "first"),
    [("alpha", ON_BOARD1), ("length", ["friendly", "friend", "frost"]), ("points", ["friendly"])],
)
def test_sorting(solve, order, first):
    assert solve(BOARD1, "--sort", order).stdout.split()[::2][: len(first)] == first


def test_steps_number_the_tiles_and_name_the_wildcards_letter(solve):
    assert solve("Qu*/.T", "--steps").stdout.splitlines()[:3] == [
        "quit (1 point, * = I)",
        "  Qu *  |  1   2=I",
        "  .  T  |  .   3",
    ]


def test_steps_on_a_large_board_show_only_the_words_part(solve):
    lines = solve("X" * 20 + "FIT/", "--steps").stdout.splitlines()
    assert lines[:2] == ["fit (1 point, shown from row 1, column 21)", "  F  I  T  |  1  2  3"]


def test_flags_work_in_any_order(solve, words):
    reordered = run("boggle", "-d", "dlb", "solve", BOARD1, "--words", words)
    assert reordered.stdout == solve(BOARD1).stdout != ""


def test_output_to_a_file(solve):
    assert solve(BOARD1, "-o", "out.txt").stdout == ""
    assert Path("out.txt").read_text() == solve(BOARD1).stdout


def test_a_failure_leaves_the_output_file_alone(solve):
    Path("out.txt").write_text("AB\nCD")
    assert_refused(solve("AB/C", "-o", "out.txt"), "row 2")
    assert_refused(solve("out.txt", "-o", "out.txt"), "would overwrite")
    assert Path("out.txt").read_text() == "AB\nCD"


def test_a_board_from_a_pipe(solve):
    assert solve(stdin=BOARD1.replace("/", "\n")).stdout.endswith("9 words, 24 points\n")


def test_asking_row_by_row_survives_a_typo(terminal, words):
    screen = terminal("boggle", "solve", "--words", words)
    screen.wait_for("Row 1:")
    screen.type(ENTER.join(["froo", "yie", "yies", "ldnt", "aere", "", ""]))
    code, output = screen.wait_for_exit()
    assert code == 0
    assert "row 2 has 3 tiles, but row 1 has 4" in output
    assert "9 words, 24 points" in output


def test_notes_go_to_standard_error(solve, words):
    words.write_text("rid\no'clock\n")
    result = solve(BOARD1, "--json")
    assert json.loads(result.stdout)["count"] == 1
    assert "skipped 1 line" in result.stderr


def test_a_closed_pipe_is_no_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command("boggle", "solve", "board2.txt", "--steps"), **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["board.txt"], "no board file board.txt"),
        (["new\nline\x1b.txt"], "no board file new line.txt"),
        ([BOARD1, "-o", "nowhere/out.txt"], "no folder nowhere"),
        ([BOARD1, "--sort", "best"], "not one of alpha, length, points"),
        ([], "no tiles"),
    ],
)
def test_bad_input(solve, arguments, cause):
    assert_refused(solve(*arguments), cause)


@pytest.mark.parametrize("board", [["FROO", "YIES", "LDNT", "AERE"], ["-b", "board1"]])
def test_other_ways_to_give_the_board(words, board):
    result = run("boggle", "solve", *board, "--words", words)
    assert "9 words" in result.stdout


@needs_shell
def test_a_closed_standard_input_is_an_empty_one():
    shell = ["sh", "-c", '"$@" <&-', "sh", *command("boggle", "solve")]
    assert_refused(subprocess.run(shell, capture_output=True, encoding="utf-8"), "no tiles")
