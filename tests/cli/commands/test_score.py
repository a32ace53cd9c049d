"""Tests `boggle score` by running the real command."""

import subprocess
from pathlib import Path

import pytest

from support import BOARD1, PATIENCE
from support.processes import assert_refused, command, run, run_without_kernel

BOARDS = {
    BOARD1: "24 9",
    "frooyiesldntaere": "24 9",
    "Qu I T F": "2 2",
    "QUI/..T": "1 1",
    "QITS": "0 0",
    "R*D/": "1 1",
    "RID...." + "/......." * 6: "1 1",
}
TEXT = "".join(f"{board}\n" for board in BOARDS)
SCORES = "".join(f"{score}\n" for score in BOARDS.values())


@pytest.mark.parametrize("backend", ["simple", "dlb", "packed"])
def test_a_line_for_each_board(words, backend):
    assert run("boggle", "score", "-d", backend, "--words", words, stdin=TEXT).stdout == SCORES


def test_without_the_kernel(words):
    result = run_without_kernel("score", "--words", words, "-d", "packed", stdin=TEXT)
    assert result.stdout == SCORES
    assert "packed needs the C kernel" in result.stderr
    assert "pure Python" in run_without_kernel("--version").stdout


def test_the_qu_flag(words):
    assert run("boggle", "score", "--qu", "--words", words, stdin="QITS").stdout == "1 1\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_as_windows_saves_it(words, encoding):
    Path("boards").write_bytes(f"# mine\n\n{TEXT}".replace("\n", "\r\n").encode(encoding))
    assert run("boggle", "score", "boards", "--words", words).stdout == SCORES


def test_threads_keep_the_order_and_a_bad_line_is_reported_by_number(words):
    many = f"{BOARD1}\n" * 5000
    Path("boards").write_text((many + TEXT) * 4 + "\nABC\n" + many)
    result = run("boggle", "score", "boards", "--jobs", 3, "--words", words)
    assert (result.returncode, result.stdout) == (2, ("24 9\n" * 5000 + SCORES) * 4)
    [line] = result.stderr.splitlines()
    assert "boards, line 20030: it has 3 tiles" in line


def test_each_answer_comes_without_waiting_for_more_input(words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    line = command("boggle", "score", "--jobs", 2, "--words", words)
    with subprocess.Popen(line, encoding="utf-8", bufsize=1, **pipes) as process:
        for board, score in BOARDS.items():
            print(board, file=process.stdin)
            assert process.stdout.readline() == f"{score}\n"
        print("?", file=process.stdin)
        assert process.wait(PATIENCE) == 2
        assert len(process.stderr.readlines()) == 1


def test_refusals(words):
    assert_refused(run("boggle", "score", "none.txt"), "no file none.txt")
    assert_refused(run("boggle", "score", "--jobs", 0), "--jobs")
    endless = run("boggle", "score", "--words", words, stdin="a" * 2_000_000)
    assert_refused(endless, "line 1", "bytes long")
